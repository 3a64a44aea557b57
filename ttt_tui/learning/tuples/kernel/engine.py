"""The compiled functions, as Python calls them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ttt_tui.compiled.jit import compiled
from ttt_tui.games.connect4 import STRIDE, Connect4
from ttt_tui.learning.tuples.kernel.self_play import new_line, play_games
from ttt_tui.learning.tuples.kernel.values import ALL_TUPLES, Weights, chance, worth_of
from ttt_tui.rules import Move

_no_weights = np.zeros(0, np.float32)
_worth_of = compiled(worth_of, _no_weights, np.zeros(0, np.uint32), 0, 0, 0)
_play_games = compiled(play_games, _no_weights, new_line(), (0, 0, 0), False, 0, 0.0, 0.0)


class Engine:
    """Works on one array of weights, in place."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def chance_after(self, position: Connect4) -> float:
        """The expected score of the side that has just moved, and has left no win in one."""
        mover, waiter, ply, _ = position
        return chance(_worth_of(self._weights, np.zeros(ALL_TUPLES, np.uint32), mover, waiter, ply))

    def practise(self, games: int, explore: float, step: float, seed: int) -> list[Move]:
        """Play itself from the empty board. Returns the last game, up to where it was decided."""
        line = new_line(seed)
        _play_games(self._weights, line, (0, 0, 0), False, games, float(explore), step)
        cells: list[int] = line.cells.tolist()
        return [(cell.bit_length() - 1) // STRIDE for cell in cells[: cells.index(0)]]

    def study(self, positions: Sequence[Connect4], step: float) -> None:
        """Learn from a game, up to the first move that allowed a win in one."""
        line, first = new_line(), positions[0]
        for before, after in pairwise(positions):
            line.cells[before.ply] = after.waiter ^ before.mover
        _play_games(self._weights, line, (first.mover, first.waiter, first.ply), True, 1, 0.0, step)
