"""Defines the solver's scores: a win is worth one more than the discs that the winner has left.

A side wins only on every other move, so half of the search's scale is never used. This one has
no gaps, which saves probes. A draw is 0, and a loss is the other side's win negated.
"""

from ttt_tui.analysis.search import WIN
from ttt_tui.compiled.jit import inlined
from ttt_tui.games.connect4 import COLUMNS, ROWS

CELLS = ROWS * COLUMNS
LIMIT = CELLS // 2 + 1
"""Every score lies strictly between this and its negative."""
UNKNOWN = -LIMIT - 1


@inlined
def win_on(move_number: int) -> int:
    """Return the score for winning with this move of the game, or 0 if that is past the last."""
    return LIMIT - (move_number + 1) // 2


def on_search_scale(score: int, ply: int) -> int:
    """Convert the score of the side that moves after `ply` moves."""
    if score < 0:
        return -on_search_scale(-score, ply + 1)
    move_number = 2 * (LIMIT - score) - 1 + ply % 2
    return WIN - move_number if score else 0


def on_solver_scale(score: int) -> int:
    """Convert a score back."""
    solver_score = LIMIT - (WIN - abs(score) + 1) // 2
    return 0 if not score else solver_score if score > 0 else -solver_score
