"""Plays each game on an installed `ttt`, from outside the checkout: `python -m … PATH`."""

import json
import os
import subprocess
import sys
from contextlib import chdir
from tempfile import TemporaryDirectory

from tests.helpers import PATIENCE, sql
from tests.terminal import Terminal

OPENINGS = [
    ("tictactoe", "hard", "51", "9"),
    ("connect4", "hard", "4433", "2"),
    ("ultimate", "normal", "5551", "9"),
]


def play(ttt, game, opponent, start, key):
    def replied(_):
        return sql(f"SELECT move_count - start_ply FROM games WHERE game_type = '{game}'") == [(2,)]

    with Terminal([ttt, "--game", game, "--difficulty", opponent, "--from", start]) as terminal:
        terminal.wait_for("Your turn", PATIENCE)
        terminal.press(key)
        terminal.wait_for(replied, PATIENCE)
        terminal.press("q")
        assert terminal.exit_code(PATIENCE) == 0
        assert "error" not in terminal.text()


def stored_games(ttt):
    lines = subprocess.check_output([ttt, "history", "--json"]).splitlines()
    return [json.loads(line)["game"] for line in lines]


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["TTT_HOME"] = folder
        assert stored_games(sys.argv[1]) == []
        for opening in OPENINGS:
            play(sys.argv[1], *opening)
        assert stored_games(sys.argv[1]) == ["ultimate", "connect4", "tictactoe"]
