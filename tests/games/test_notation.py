"""Positions as people and other programs write them."""

from random import Random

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
        "1) 4 4 2) 5 3",
        "(1) 4 4 (2) 5 3",
        "1\t4\t4\r\n2\t5\t3\r\n",
        "1,4,4\n2,5,3",
        "4. 4. 5. 3.",
        "4453.",
        "1 (4 4) 2 (5 3)",
        "1 4-4 2 5-3",
        "ttt board --game connect4 44 53",
        "https://solver.example/?pos=44,53",
        "1.4 2.4 3.5 4.3",
        "1. d1 d2 2. e1?! c1 1-0",
        "1. d1 d2 2. e1 c1 resign",
        "https://solver.example/?pos=4453.",
        "<https://solver.example/?pos=4453>",
        "Look at these 2 moves: https://solver.example/?pos=4453",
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
        (TICTACTOE, "1. 5. 9.", "159"),
        (CONNECT4, "1 1 2 2 3 3 4", "1122334"),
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
        (CONNECT4, "d1 4", "Move 2 is '4', which is not written as"),
        (CONNECT4, "X4 X4", "Move 2 is 'X4', but the same side"),
        (CONNECT4, "3. X5 O3", "do not count its moves"),
        (CONNECT4, "1) 4 4 5 2) 3", "do not count its moves"),
        (CONNECT4, "1\t4\n2\t4\n3\t5", "could be moves, or their numbers"),
        (CONNECT4, "ttt board --game tictactoe 152", "moves of tictactoe"),
        (CONNECT4, "1 44 2 53", "could be moves, or their numbers"),
        (CONNECT4, "1(4) 2(4) 3(5)", "could be moves, or their numbers"),
        (CONNECT4, "ttt board --game connect4 445x3", "Move 4 is 'x'"),
        (ULTIMATE, "44 40 04", "from 0"),
        (TICTACTOE, "a1 b1", "Move 1 is 'a'"),
        (ULTIMATE, "555", "Move 2 is '5', but a move is two digits"),
        (ULTIMATE, "50", "Move 1 is '50'"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(game, text, cause):
    with pytest.raises(MalformedMove) as caught:
        game.parse(text)
    assert cause in explain(caught.value)


LABELS = ["", "{}. ", "{}.", "{}) ", "({}) ", "[{}] ", "{}: ", "{}\t", "{},", "{}-", "{} - ", "{};"]


@pytest.mark.parametrize("game", [TICTACTOE, CONNECT4, ULTIMATE], ids=lambda game: game.key)
def test_a_numbered_list_is_read_as_itself_or_refused_whatever_its_style(game):
    rng, read = Random(game.key), 0
    for _ in range(3000):
        now, moves, length = game.start, [], rng.randint(3, 40)
        while len(moves) < length and not now.outcome:
            moves.append(rng.choice(now.legal_moves()))
            now = now.after(moves[-1])
        label, size = rng.choice(LABELS), rng.randint(1, 2)
        step, marks = rng.choice([1, size]), rng.choice([("", ""), ("", ""), "XO", "ox"])
        inside, between = rng.choice([" ", "\t", ", "]), rng.choice([" ", "\n", "\r\n", "  "])
        names = [marks[ply % 2] + name_of(move) for ply, move in enumerate(moves)]
        rows = enumerate(inside.join(names[at : at + size]) for at in range(0, len(names), size))
        text = between.join(label.format(1 + number * step) + row for number, row in rows)
        try:
            assert game.parse(text) == tuple(moves), repr(text)
            read += 1
        except MalformedMove:
            assert marks[0] or label[-1:] in "\t,-;" or " - " in label or not label, repr(text)
    assert read > 2000
