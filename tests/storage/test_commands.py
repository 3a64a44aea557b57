"""`ttt history`, `export`, `stats` and `replay`."""

import csv
import io
import json
import subprocess
import tracemalloc
from dataclasses import replace
from uuid import UUID

import pytest

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    TTT,
    played,
    store,
    ttt,
)
from tests.storage.helpers import copy_the_games, printed, reading, refusal, run
from ttt_tui.match import Player
from ttt_tui.progress.ratings import RATED_GAMES
from ttt_tui.progress.stats import statistics


def test_history_lists_newest_first(capfd):
    store(played("14253"), played("44", CONNECT4))
    games = [json.loads(line) for line in printed(capfd, "history", "--json").splitlines()]
    assert [(g["game"], g["moves"], g["first"], g["winner"]) for g in games] == [
        ("connect4", "44", "X", None),
        ("tictactoe", "14253", "X", "X"),
    ]
    assert json.loads(printed(capfd, "history", "--json", "--limit", 1)) == games[0]
    assert games[1]["id"][:8] in printed(capfd, "history")


def test_export_keeps_a_formula_as_text_and_replaces_only_when_forced(home, tmp_path, capfd):
    store(played("43", CONNECT4, (Player("=1+1", "X"), Player('Zoë, "B"', "O"))))
    rows = list(csv.DictReader(io.StringIO(printed(capfd, "export"))))
    assert [(r["ply"], r["player"], r["row"], r["col"]) for r in rows] == [
        ("1", "X", "5", "3"),
        ("2", "O", "5", "2"),
    ]
    assert (rows[0]["x_name"], rows[0]["o_name"]) == ("'=1+1", 'Zoë, "B"')
    (file := tmp_path / "moves").write_text("precious")
    assert ttt("export", "--output", file).returncode == 2
    assert file.read_text() == "precious"
    run("export", "--output", file, "--force", "--format", "JSONL")
    assert json.loads(file.read_text("utf-8").splitlines()[0])["x_name"] == "=1+1"
    assert "history.db" in refusal("export", "--output", home / "history.db", "--force")
    assert "cannot be written" in refusal("export", "--output", tmp_path / "no" / "folder")


def test_an_analysed_export_judges_every_move(capfd):
    store(played("5"), played("12593"))
    rows = list(csv.DictReader(io.StringIO(printed(capfd, "export", "--analyse"))))
    assert [(row["ply"], row["move"], row["result"]) for row in rows] == [
        ("1", "5", "draw"),
        *zip("12345", "12593", ["draw", "loss", "win", "loss", "draw"], strict=True),
    ]
    assert (rows[2]["label"], rows[2]["best"]) == ("losing_move", "5")


@pytest.mark.parametrize("command", ["export", "history --json", "history --limit 5000"])
def test_a_closed_pipe_ends_quietly(command):
    store(*(played("14253") for _ in range(300)))
    with subprocess.Popen([*TTT, *command.split()], stdout=-1, stderr=-1) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_record_counts_only_the_persons_own_games_from_the_start(capfd):
    win, draw, loss = (
        played(moves, players=AGAINST_COMPUTER) for moves in ("14253", "159287364", "142596")
    )
    helped = replace(played("14253", players=AGAINST_COMPUTER), assisted=True)
    from_a_position = replace(played("14253", players=AGAINST_COMPUTER), start_ply=2)
    store(win, draw, loss, helped, from_a_position, played("52134"), played("14253"))
    run("arena", "hard", "hard", "--games", 2, "--record")
    stats = json.loads(printed(capfd, "stats", "--json"))["tictactoe"]
    assert stats["record"] == [
        {"opponent": "hard", "assisted": False, "wins": 1, "draws": 1, "losses": 1},
        {"opponent": "hard", "assisted": True, "wins": 1, "draws": 0, "losses": 0},
    ]
    assert stats["streaks"] == {"current_wins": 0, "longest_wins": 1, "longest_unbeaten": 2}
    assert stats["first_player"] == {"wins": 3, "draws": 3, "losses": 1}
    assert stats["lengths"] == {"5": 3, "6": 1, "9": 3}
    assert "Level 5 Perfect, with help" in printed(capfd, "stats")


def test_replay_needs_a_prefix_that_fits_one_game():
    store(*(replace(played("5"), id=UUID(int=n)) for n in (1, 2)))
    assert "Several games" in refusal("replay", "0")
    assert "No stored game" in refusal("replay", "%")


def test_statistics_take_the_same_memory_however_many_games_there_are():
    def peak():
        with reading() as session:
            tracemalloc.start()
            statistics(session)
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return most

    store(played("14253", players=AGAINST_COMPUTER))
    copy_the_games(doublings=RATED_GAMES.bit_length())  # The rating reads no more than these.
    few = min(peak(), peak())
    copy_the_games(doublings=3)
    assert peak() < few + 100_000
