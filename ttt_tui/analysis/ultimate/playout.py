"""Plays a game out to its end, at random but for a few rules of thumb."""

import numpy as np

from ttt_tui.analysis.ultimate.state import State, after, can_win_now, gaps, marks_in, nth, size
from ttt_tui.compiled.jit import inlined
from ttt_tui.games.ultimate import ALL

LOSS, DRAW, WIN = -1, 0, 1

MULTIPLIER, INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
"""Knuth's linear congruential generator, whose high bits are random enough."""


@inlined
def play_out(state: State, dice: np.uint64) -> tuple[int, np.uint64]:
    """The result for the side that has just moved, and the generator's new state."""
    result = LOSS
    while not can_win_now(state):
        if not state.open:
            return DRAW, dice
        dice = dice * MULTIPLIER + INCREMENT
        board = state.allowed & state.mover_ripe or state.allowed
        board = _pick(board, dice >> np.uint64(32))
        cell = _pick(_sensible_cells(state, board), dice >> np.uint64(48))
        state, result = after(state, board, cell), -result
    return result, dice


@inlined
def _sensible_cells(state: State, board: int) -> int:
    """Do not lose at once; win the board; give no free choice; give no board. In that order."""
    mover, waiter = marks_in(state, board)
    cells = ALL ^ (mover | waiter)
    decisive = state.waiter_ripe & gaps(state.waiter_won)
    cells = _prefer(cells, state.open & ~decisive if decisive else ALL)
    cells = _prefer(cells, gaps(mover))
    cells = _prefer(cells, state.open)
    return _prefer(cells, ~state.waiter_ripe)


@inlined
def _prefer(cells: int, better: int) -> int:
    return cells & better or cells


@inlined
def _pick(places: int, random: np.uint64) -> int:
    return nth(places, int(np.int64(random) & 0xFFFF) * size(places) >> 16)
