"""The rules of tic-tac-toe and Connect 4, against their known values."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import CONNECT4, TICTACTOE, every_position, position
from ttt_tui.errors import IllegalMove, MalformedMove
from ttt_tui.rules import Side


@given(rng=st.randoms(use_true_random=False))
def test_connect4_marks_exactly_the_cells_of_every_four(rng):
    lines = [
        [(row + n * down) * 7 + column + n * right for n in range(4)]
        for row in range(6)
        for column in range(7)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + 3 * down < 6 and 0 <= column + 3 * right < 7
    ]
    now = CONNECT4.start
    while not now.outcome:
        mover, now = now.turn, now.after(rng.choice(now.legal_moves()))
        cells = now.cells
        fours = {c for line in lines if all(cells[c] is mover for c in line) for c in line}
        assert fours == (now.outcome.cells if now.outcome else set())


def test_reachable_tictactoe_positions():
    assert len(every_position()) == 5478
    assert sum(not each.outcome for each in every_position()) == 4520


def test_complete_tictactoe_games():
    @cache
    def endings(now):
        if now.outcome:
            return Counter([now.outcome.winner])
        return sum((endings(now.after(move)) for move in now.legal_moves()), Counter())

    assert endings(TICTACTOE.start) == {Side.FIRST: 131_184, Side.SECOND: 77_904, None: 46_080}


def test_a_win_on_the_last_cell_is_no_draw():
    assert position("124365897").outcome.winner is Side.FIRST


@pytest.mark.parametrize(
    ("game", "text", "kind", "reason", "number"),
    [
        (TICTACTOE, "0", MalformedMove, "no_such_move", 1),
        (TICTACTOE, "10", MalformedMove, "no_such_move", 2),
        (TICTACTOE, "x", MalformedMove, "no_such_move", 1),
        (TICTACTOE, "5²", MalformedMove, "no_such_move", 2),
        (TICTACTOE, "55", IllegalMove, "cell_taken", 2),
        (TICTACTOE, "142536", IllegalMove, "game_over", 6),
        (CONNECT4, "8", MalformedMove, "no_such_move", 1),
        (CONNECT4, "4444444", IllegalMove, "column_full", 7),
    ],
)
def test_a_bad_move_is_refused_with_its_number_and_cause(game, text, kind, reason, number):
    with pytest.raises(kind) as caught:
        position(text, game)
    assert (caught.value.reason, caught.value.details["number"]) == (reason, number)
