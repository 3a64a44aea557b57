"""`ttt check`, its positions, and the manual's examples under it."""

import json
import re
from threading import Event

import pytest

from tests.bots import PLAYS, from_the_manual, write_bot
from tests.helpers import ROOT, ttt, ttt_json
from tests.tournament.make_exam import question_at
from ttt_tui.games import CONNECT4, GAMES, TICTACTOE
from ttt_tui.opponents.bots.forfeits import USUAL_LIMITS
from ttt_tui.rules import name_of
from ttt_tui.tournament.entrants import Entrant
from ttt_tui.tournament.exam import Exam, questions_for


def score_of(game, opponent):
    return Exam(game, Entrant(opponent), USUAL_LIMITS, Event()).run().score


def check(*arguments):
    done = ttt("check", *arguments, "--json")
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_stored_answers_are_the_proven_ones_for_both_sides(game):
    questions = {game.position_after(each.moves): each for each in questions_for(game)}
    assert len(questions) == 200
    assert 60 < sum(position.turn for position in questions) < 140
    for position, question in questions.items():
        assert question_at(game, position) == (question.topic, list(question.right))


def test_the_score_rises_with_strength_and_is_full_for_hard():
    opponents = "easy", "normal", "depth-2", "depth-3", "depth-4", "depth-6", "hard"
    scores = [score_of(CONNECT4, opponent) for opponent in opponents]
    assert scores == sorted(set(scores))
    assert scores[-1] == score_of(TICTACTOE, "hard") == 1


def test_a_built_in_opponent_is_not_said_to_have_played_games():
    result = Exam(TICTACTOE, Entrant("easy"), USUAL_LIMITS, Event()).run()
    assert result.verdict().startswith("easy is a built-in opponent")


def test_each_bot_gets_its_own_verdict():
    only_as_o = "for line in sys.stdin: 1 / (len(line) % 2); print(free(line), flush=True)"
    bots = {
        "ann.py": PLAYS,
        "only_o.py": only_as_o,
        "zero.py": "for line in sys.stdin: print(0, flush=True)",
        "typo.py": "def f(:",
    }
    status, (ann, only_o, zero, typo) = check(*(write_bot(*bot) for bot in bots.items()))
    assert (status, [each["ok"] for each in (ann, only_o, zero, typo)]) == (1, [True] + [False] * 3)
    questions = questions_for(TICTACTOE)
    first_free = [min(set(range(9)) - set(each.moves)) in each.right for each in questions]
    assert ann["score"] == sum(first_free) / 200
    assert [problem["kind"] for problem in ann["problems"]] == ["missed"] * 3
    assert only_o["problems"][0]["detail"].startswith("It forfeited as O at position")
    assert "ZeroDivisionError" in only_o["problems"][0]["stderr"][-1]
    assert (zero["score"], zero["forfeits"], zero["problems"][0]["answer"]) == (0, 2, "0")
    assert "typo.py, line" in typo["problems"][0]["detail"]


def test_a_missing_file_fails_its_check_and_one_fault_is_told_once():
    always_4 = write_bot(body="for line in sys.stdin: print(4, flush=True)")
    status, (missing, bot) = check("missing.py", always_4)
    assert (status, [each["kind"] for each in missing["problems"]]) == (1, ["cannot_run"])
    assert [each["kind"] for each in bot["problems"]].count("forfeit") == 1


def test_a_bot_that_keeps_its_own_board_is_told_what_it_needs():
    body = """
    seen = ""
    for line in map(str.strip, sys.stdin):
        assert len(line) < 2 or line[:-1] == seen
        seen = line + free(line)
        print(seen[-1], flush=True)
    """
    done = ttt("check", write_bot(body=body))
    assert done.returncode == 1
    assert "--openings none" in done.stdout
    assert "190 positions were not asked" in done.stdout


def test_a_bot_that_crashes_in_some_positions_is_not_said_to_keep_its_own_board():
    moves = next(each.moves for each in questions_for(TICTACTOE) if each.topic == "win_1")
    body = f"""
    for line in sys.stdin:
        print(free(line)[line.strip() == "{name_of(*moves)}"], flush=True)
    """
    done = ttt("check", write_bot(body=body))
    assert "IndexError" in done.stdout
    assert "--openings" not in done.stdout


def test_the_manuals_ultimate_bot_takes_every_win_and_stops_every_loss():
    done = ttt("check", from_the_manual("ultimate.py"), "--game", "ultimate")
    rows = [
        line.split() for line in done.stdout.splitlines() if line.startswith((" Take", " Stop"))
    ]
    assert (done.returncode, [row[-2] == row[-1] for row in rows]) == (0, [True, True])


def test_the_manuals_kaggle_adapter_gives_an_agent_kaggles_board():
    body = """
    from copy import deepcopy

    def agent(observation, configuration):
        return "Kaggle plays the last function, whatever it is called."

    def my_agent(observation, configuration):
        observation = deepcopy(observation)
        assert observation.remainingOverageTime < configuration.actTimeout
        print(observation["mark"], *(at for at, mark in enumerate(observation.board) if mark == 1))
        return max(each for each in range(configuration.columns) if not observation.board[each])
    """
    write_bot("submission.py", body)
    adapter = from_the_manual("connectx.py")
    done = ttt("move", "--game", "connect4", "--difficulty", adapter, "11177")
    assert (done.stdout, done.stderr) == ("7\n", "2 21 34 35\n")
    assert ttt_json("check", adapter, "--game", "connect4")["ok"]


def test_a_bot_finds_its_data_file_as_the_manual_says(home):
    (home / "data.txt").write_text("7")
    manual = (ROOT / "docs/teachers/bots.md").read_text("utf-8")
    recipe = re.search(r"Find a data file with `(.*?)`", manual)[1]
    bot = write_bot(body=f"from pathlib import Path\ninput()\nprint({recipe}.read_text())")
    assert ttt("move", "--difficulty", bot, "5").stdout == "7\n"


def test_the_manuals_cs50_adapter_gives_minimax_its_board():
    body = """
    def minimax(board):
        print(board)
        return max((i, j) for i in range(3) for j in range(3) if board[i][j] is None)
    """
    write_bot("tictactoe.py", body)
    adapter = from_the_manual("cs50.py")
    done = ttt("move", "--difficulty", adapter, "29")
    board = [[None, "X", None], [None] * 3, [None, None, "O"]]
    assert (done.stdout, done.stderr) == ("8\n", f"{board}\n")
    assert ttt_json("check", adapter)["ok"]
