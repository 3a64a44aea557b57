"""Plays games, and moves the weights towards how each one went: TD(λ)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ttt_tui.compiled.connect4_bitboards import lowest, safe_moves, threats
from ttt_tui.compiled.jit import inlined
from ttt_tui.learning.tuples.kernel.values import (
    ALL_TUPLES,
    LAST_PLY,
    Weights,
    chance,
    index_move,
    index_position,
    worth,
)

LAMBDA = 0.6
"""How much of a surprise at one move is passed back to the move before."""
WOBBLE = 4.0
"""The most that luck adds to a move's log-odds, as a multiple of the share of exploring."""
SPREAD, OPENING_PLIES = 2.0, 10
"""Games begin with up to so many random moves, this many times as often as it explores."""
LOST = -1e30
SPARE_ROW = LAST_PLY + 1


class Line(NamedTuple):
    """The game in progress. Each array but the dice has a row for each ply."""

    indices: NDArray[np.uint32]
    cells: NDArray[np.int64]
    """The move, or 0 where the game ended."""
    best: NDArray[np.float64]
    """The mover's chance after the move that seemed best."""
    chosen: NDArray[np.float64]
    """The same after the move that was played."""
    trust: NDArray[np.float64]
    """How far what followed says anything about this position: λ, or 0 after a random move."""
    dice: NDArray[np.uint64]


def new_line(seed: int = 0) -> Line:
    rows = SPARE_ROW + 1
    indices, cells = np.zeros((rows, ALL_TUPLES), np.uint32), np.zeros(rows, np.int64)
    dice = np.array([seed], np.uint64)
    return Line(indices, cells, np.zeros(rows), np.zeros(rows), np.zeros(rows), dice)


def play_games(
    weights: Weights,
    line: Line,
    position: tuple[int, int, int],
    given: bool,
    games: int,
    explore: float,
    step: float,
) -> None:
    """Play from a position with no win in one, and learn. If `given`, the line has the moves."""
    mover, waiter, start = position
    index_position(line.indices[start], mover, waiter, start)
    for _ in range(games):
        end = _play(weights, line, mover, waiter, start, given, explore)
        _learn(weights, line, start, end, step)


@inlined
def _play(
    weights: Weights, line: Line, mover: int, waiter: int, ply: int, given: bool, explore: float
) -> int:
    """Returns the ply at which the result was plain."""
    opening = OPENING_PLIES * _roll(line) if _roll(line) < SPREAD * explore else 0.0
    while ply < LAST_PLY:
        safe = safe_moves(mover | waiter, threats(waiter, mover | waiter))
        at_random = ply + 1 < opening or _roll(line) < explore
        best, chosen, top, pick = LOST, 0.0, LOST, 0
        while safe:
            cell = lowest(safe)
            safe ^= cell
            index_move(line.indices[ply], line.indices[SPARE_ROW], mover, waiter, ply, cell)
            value = worth(weights, line.indices[SPARE_ROW], ply + 1)
            appeal = _roll(line) if at_random else value + WOBBLE * explore * _roll(line)
            best = max(best, value)
            if cell == line.cells[ply] if given else appeal > top:
                chosen, top, pick = value, appeal, cell
        line.cells[ply], line.best[ply], line.chosen[ply] = pick, chance(best), chance(chosen)
        line.trust[ply] = 0.0 if at_random and chosen < best else LAMBDA
        if not pick:  # No move is safe, or the one that was given is not.
            return ply
        index_move(line.indices[ply], line.indices[ply + 1], mover, waiter, ply, pick)
        mover, waiter, ply = waiter, mover | pick, ply + 1
    line.cells[ply], line.best[ply] = 0, 0.5
    return ply


@inlined
def _learn(weights: Weights, line: Line, start: int, end: int, step: float) -> None:
    """From the end backwards: a position is worth what the other side's best reply leaves."""
    target = surprise = 0.0
    for ply in range(end, start, -1):
        if ply < end:
            surprise = line.trust[ply] * (target - line.chosen[ply])
        target = min(max(1 - (line.best[ply] + surprise), 0.0), 1.0)
        indices = line.indices[ply]
        change = np.float32(step * (target - chance(worth(weights, indices, ply))))
        for number in range(ALL_TUPLES):
            weights[indices[number]] += change


@inlined
def _roll(line: Line) -> float:
    """A random number from 0 to 1, by Knuth's linear congruential generator."""
    line.dice[0] = line.dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(line.dice[0] >> np.uint64(40)) / (1 << 24)
