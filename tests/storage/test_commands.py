"""`ttt history`, `export`, `stats` and `replay`."""

import csv
import io
import json
import subprocess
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
    ttt_json,
)
from ttt_tui.match import Player


def test_history_lists_newest_first():
    store(played("14253"), played("44", CONNECT4))
    games = [json.loads(line) for line in ttt("history", "--json").stdout.splitlines()]
    assert [(g["game"], g["moves"], g["first"], g["winner"]) for g in games] == [
        ("connect4", "44", "X", None),
        ("tictactoe", "14253", "X", "X"),
    ]
    assert ttt_json("history", "--limit", 1) == games[0]
    assert games[1]["id"][:8] in ttt("history").stdout


def test_export_keeps_a_formula_as_text_and_replaces_only_when_forced(home, tmp_path):
    store(played("43", CONNECT4, (Player("=1+1", "X"), Player('Zoë, "B"', "O"))))
    rows = list(csv.DictReader(io.StringIO(ttt("export").stdout)))
    assert [(r["ply"], r["player"], r["row"], r["col"]) for r in rows] == [
        ("1", "X", "5", "3"),
        ("2", "O", "5", "2"),
    ]
    assert (rows[0]["x_name"], rows[0]["o_name"]) == ("'=1+1", 'Zoë, "B"')
    (file := tmp_path / "moves").write_text("precious")
    assert ttt("export", "--output", file).returncode == 2
    assert file.read_text() == "precious"
    assert ttt("export", "--output", file, "--force", "--format", "JSONL").returncode == 0
    assert json.loads(file.read_text("utf-8").splitlines()[0])["x_name"] == "=1+1"
    assert ttt("export", "--output", home / "history.db", "--force").returncode == 2
    assert "cannot be written" in ttt("export", "--output", tmp_path / "no" / "folder").stderr


def test_an_analysed_export_judges_every_move():
    store(played("5"), played("12593"))
    rows = list(csv.DictReader(io.StringIO(ttt("export", "--analyse").stdout)))
    assert [(row["ply"], row["move"], row["result"]) for row in rows] == [
        ("1", "5", "draw"),
        *zip("12345", "12593", ["draw", "loss", "win", "loss", "draw"], strict=True),
    ]
    assert (rows[2]["label"], rows[2]["best"]) == ("losing_move", "5")


@pytest.mark.parametrize("command", ["export", "history --json", "history --limit 5000", "stats"])
def test_a_closed_pipe_ends_quietly(command):
    store(*(played("14253") for _ in range(1000)))
    with subprocess.Popen([*TTT, *command.split()], stdout=-1, stderr=-1) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_record_counts_only_the_persons_own_games_from_the_start():
    win, draw, loss = (
        played(moves, players=AGAINST_COMPUTER) for moves in ("14253", "159287364", "142596")
    )
    helped = replace(played("14253", players=AGAINST_COMPUTER), assisted=True)
    from_a_position = replace(played("14253", players=AGAINST_COMPUTER), start_ply=2)
    store(win, draw, loss, helped, from_a_position, played("52134"), played("14253"))
    ttt("arena", "hard", "hard", "--games", 2, "--record")
    stats = ttt_json("stats")["tictactoe"]
    assert stats["record"] == [
        {"opponent": "hard", "assisted": False, "wins": 1, "draws": 1, "losses": 1},
        {"opponent": "hard", "assisted": True, "wins": 1, "draws": 0, "losses": 0},
    ]
    assert stats["streaks"] == {"current_wins": 0, "longest_wins": 1, "longest_unbeaten": 2}
    assert stats["first_player"] == {"wins": 3, "draws": 3, "losses": 1}
    assert stats["lengths"] == {"5": 3, "6": 1, "9": 3}
    assert "hard, with help" in ttt("stats").stdout


def test_replay_needs_a_prefix_that_fits_one_game():
    store(*(replace(played("5"), id=UUID(int=n)) for n in (1, 2)))
    assert "Several games" in ttt("replay", "0").stderr
    assert "No stored game" in ttt("replay", "%").stderr
