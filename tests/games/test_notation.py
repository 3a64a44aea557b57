"""Positions as people and other programs write them."""

import pytest

from ttt_tui.errors import MalformedMove
from ttt_tui.games import CONNECT4, TICTACTOE, ULTIMATE
from ttt_tui.rules import name_of
from ttt_tui.text import explain


@pytest.mark.parametrize(
    "text",
    [
        "4453",
        "4 4 5 3",
        "44 53",
        "4-4-5-3",
        "4 - 4 – 5 - 3",
        "4;4;5;3;",
        "\ufeff 4, 4,\t5\u00a03\r\n",
        "1. X4 O4 X5 O3",
        " 1. X4 O4\n 2. X5 O3",
        "1. O4 X4✗ 3. O5?▸X3",
        "1. 4 4 2. 5 3",
        "x4 o4 x5 o3",
        "[4, 4, 5, 3]",
        "('4', '4', '5', '3')",
        '"4453"',
        "“4453”",
        "https://solver.example/en/?pos=4453",
        "solver.example/?lang=en&pos=4453&depth=2#top",
        "d1 d2 e1 c1",
        "1. D1 D2 2. E1 C1",
        "d1d2e1c1",
        "４，４，５，３",
    ],
)
def test_every_spelling_of_a_position_is_the_same_position(text):
    assert name_of(*CONNECT4.parse(text)) == "4453"


@pytest.mark.parametrize(
    ("game", "text", "moves"),
    [
        (CONNECT4, "44 53 2", "44532"),
        (CONNECT4, "44 5", "445"),
        (CONNECT4, "445 321", "445321"),
        (CONNECT4, "[]", ""),
        (CONNECT4, "https://solver.example/?pos=", ""),
        (TICTACTOE, "1. X5 O1 2. X9", "519"),
        (ULTIMATE, "5551 15", "555115"),
        (ULTIMATE, "5-5, 5-1", "5551"),
        (ULTIMATE, "1. X55 O51 2. X15", "555115"),
    ],
)
def test_what_only_resembles_a_score_is_moves(game, text, moves):
    assert name_of(*game.parse(text)) == moves


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        *((CONNECT4, f"4453{gap}-2", "'-2' looks like a score") for gap in " \t,;"),
        *((CONNECT4, f"4453{gap}2", "'2' looks like a score") for gap in " \t,;"),
        (CONNECT4, "44 +1", "'+1' looks like a score"),
        (CONNECT4, "4453 -2 1702 35", "'-2' looks like a score"),
        (CONNECT4, "4453 12\r\n", "'12' looks like a score"),
        (CONNECT4, "4453 0", "'0' looks like a score"),
        (CONNECT4, '"4453","2"', "'2' looks like a score"),
        (CONNECT4, "https://solver.example/?pos=4453 2", "'2' looks like a score"),
        (ULTIMATE, "555115 52", "'52' looks like a score"),
        (CONNECT4, "d1 d1", "Move 2 is 'd1', but a disc in that column lands on row 2"),
        (CONNECT4, "d1 4", "Move 1 is 'd'"),
        (CONNECT4, "X4 X4", "Move 2 is 'X4', but the same side"),
        (CONNECT4, "44.", "Move 3 is '.'"),
        (CONNECT4, "1.5", "Move 2 is '.'"),
        (CONNECT4, "3. X5 O3", "Move 2 is '.'"),
        (TICTACTOE, "a1 b1", "Move 1 is 'a'"),
        (ULTIMATE, "555", "Move 2 is '5', but a move is two digits"),
        (ULTIMATE, "50", "Move 1 is '50'"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(game, text, cause):
    with pytest.raises(MalformedMove) as caught:
        game.parse(text)
    assert cause in explain(caught.value)
