"""`ttt analyze` and `ttt move`, run as real processes."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from tests.games.known import ULTIMATE_WIN
from tests.helpers import TTT, ttt, ttt_json


def test_analyze_gives_the_documented_json():
    keys = ("move", "result", "plies", "chance")
    options = [
        ("3", "loss", 2, 0),
        ("6", "loss", 2, 0),
        ("7", "win", 1, 1),
        ("8", "draw", 5, 0.5),
        ("9", "loss", 2, 0),
    ]
    assert ttt_json("analyze", "1", "2,4-5") == {
        "game": "tictactoe",
        "moves": "1245",
        "outcome": None,
        "result": "win",
        "plies": 1,
        "chance": 1,
        "best": ["7"],
        "idea": "win",
        "why": "The bottom-left corner wins now. It completes a line.",
        "options": [dict(zip(keys, each, strict=True)) for each in options],
    }


@pytest.mark.parametrize(
    ("moves", "outcome"), [("124365897", "first"), ("142596", "second"), ("159287364", "draw")]
)
def test_analyze_reports_a_finished_position(moves, outcome):
    answer = ttt_json("analyze", moves)
    keys = ("outcome", "result", "plies", "best", "options")
    assert [answer[key] for key in keys] == [outcome, None, None, [], []]


def test_analyze_knows_the_empty_connect4_board():
    answer = ttt_json("analyze", "--game", "Connect4")
    results = [option["result"] for option in answer["options"]]
    assert results == ["loss", "loss", "draw", "win", "draw", "loss", "loss"]
    assert (answer["plies"], answer["best"]) == (41, ["4"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stream_answers_every_line_and_goes_on_after_a_bad_one(encoding):
    lines = ["1425", "x", "", "5" * 10_000, "951"]
    done = ttt("analyze", "--json", "-", stdin="\r\n".join(lines).encode(encoding))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer.get("moves") for answer in answers] == ["1425", None, "", None, "951"]
    assert "'x'" in answers[1]["error"]
    assert done.returncode == 2


@pytest.mark.parametrize("ending", ["\n", "\r\n", ""])
def test_a_line_may_be_exactly_as_long_as_the_limit(ending):
    lines = ["1425".ljust(4097), "1425".ljust(4096)]
    done = ttt("move", "-", stdin=(ending or "\n").join(lines) + ending)
    assert done.stdout.splitlines() == ["error: The line is longer than 4096 characters.", "3"]


def test_move_can_be_held_open_as_an_engine():
    with subprocess.Popen([*TTT, "move", "-"], stdin=-1, stdout=-1, text=True) as engine:
        for line, expected in (("1425", "3\n"), ("14253", "error: "), ("142", "3\n")):
            print(line, file=engine.stdin, flush=True)
            assert engine.stdout.readline().startswith(expected)
    assert engine.returncode == 2


@pytest.mark.parametrize("command", ["analyze 5", "move 5", "arena hard easy --games 2"])
def test_the_engine_commands_import_nothing_heavy(command):
    arguments = [sys.executable, "-X", "importtime", *TTT[1:], *command.split()]
    report = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "typer" in imported
    assert not imported & {"textual", "numba", "numpy", "sqlalchemy", "fastapi"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("move 10", "Move 2 is '0'"),
        ("analyze --game connect4 4453 -2", "'-2' looks like a score"),
        ("analyze --game ultimate 55 11", "must be in board 5"),
        ("analyze --game ultimate --playouts 0", "from 1 to 10,000,000"),
        ("analyze \x1b", "\\x1b"),
        ("move 14253", "already over"),
        ("move --difficulty genius", "genius"),
        ("analyze --game chess", "chess"),
    ],
)
def test_a_bad_position_or_name_is_explained_and_exits_with_2(arguments, cause):
    done = ttt(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_solvers_file_gets_no_wrong_answer():
    done = ttt("analyze", "--game", "connect4", "-", stdin="4453 -2\n4453 2\n")
    assert ["looks like a score" in line for line in done.stdout.splitlines()] == [True, True]
    assert done.returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell to close a stream")
@pytest.mark.parametrize(("rest", "cause"), [("5 >&-", "output"), ("- <&-", "input")])
def test_a_closed_stream_is_named(rest, cause):
    command = f"{shlex.join(TTT)} analyze {rest}"
    done = subprocess.run(command, shell=True, stderr=subprocess.PIPE, text=True)
    assert done.stderr.startswith(f"error: Standard {cause} is closed")
    assert done.returncode == 1


def test_ultimate_gets_chances_and_a_result_only_where_it_is_proven():
    arguments = ("analyze", "--game", "ultimate", "--playouts", 2000, "--json", "-")
    done = ttt(*arguments, stdin=f"55\n55\n{ULTIMATE_WIN[:-2]}\n")
    early, again, late = map(json.loads, done.stdout.splitlines())
    assert early == again
    assert [each["move"] for each in early["options"]] == [f"5{n}" for n in "12346789"]
    for each in (early, *early["options"]):
        assert (each["result"], each["plies"]) == (None, None)
        assert 0 < each["chance"] < 1
    assert (late["result"], late["plies"], late["chance"]) == ("win", 1, 1)
    assert ULTIMATE_WIN[-2:] in late["best"]


def test_an_ultimate_move_is_two_digits_and_repeats_under_a_seed():
    arguments = ("move", "--game", "ultimate", "--difficulty", "mcts-50", "--seed", 1, "-")
    first, second = (ttt(*arguments, stdin="51\n" * 8).stdout for _ in range(2))
    assert first == second
    assert re.fullmatch(r"(1[1-9]\n){8}", first)


def test_analyze_does_not_call_an_unfinished_game_a_draw():
    assert ttt("analyze", "519").stdout.startswith("With best play, the game is a draw.")
