"""Null-window negamax: does the side to move score at least `target`?

The answer is a bound. One of `target` or more is a floor under the true score, and one below it
is a ceiling. The line of play is kept in an array instead of in recursive calls, so that the
search can return to Python every few milliseconds and then carry on from where it was.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ttt_tui.analysis.connect4.bitboards import BOARD_BITS, landings, lowest, safe_moves, threats
from ttt_tui.analysis.connect4.book import BOOK_PLY, Book, look_up
from ttt_tui.analysis.connect4.compiler import inlined
from ttt_tui.analysis.connect4.ordering import promise
from ttt_tui.analysis.connect4.scores import CELLS, LIMIT, UNKNOWN, win_on
from ttt_tui.analysis.connect4.table import Table, key_of, recall, remember
from ttt_tui.analysis.connect4.zugzwang import ceiling
from ttt_tui.games.connect4 import BOARD, COLUMNS

NODES_PER_SLICE = 20_000
LOOK_AHEAD_PLY = 28

NODE = np.dtype(
    [
        ("mover", np.int64),
        ("filled", np.int64),
        ("mover_threats", np.int64),
        ("waiter_threats", np.int64),
        ("target", np.int64),
        ("low", np.int64),  # The bounds known on arrival.
        ("high", np.int64),
        ("best", np.int64),  # The highest ceiling of the moves that fell short.
        ("untried", np.int64),  # How many of `moves` are left.
        ("moves", np.int64, COLUMNS),  # Each is a cell, with its promise in the bits above.
    ]
)
Node = Any
"""A record of type `NODE`, whose fields compiled code reads as attributes."""
Line = NDArray[np.void]
"""The nodes from the root to the one in hand, indexed by ply."""


def new_line() -> Line:
    return np.empty(CELLS, NODE)


def search(
    line: Line, table: Table, book: Book, mover: int, waiter: int, target: int, root: int, ply: int
) -> tuple[int, int]:
    """Search for one slice of time. Give the bound, or `UNKNOWN` and the ply to resume at.

    Begin with `ply` at `root`, the number of discs in an unfinished position.
    """
    if ply == root:
        filled = mover | waiter
        _set_up(line[root], mover, filled, threats(mover, filled), target)
        if line[root].mover_threats & landings(filled):
            return win_on(root + 1), root
    for _ in range(NODES_PER_SLICE):
        score = _visit(line[ply], ply, table, book)
        while score != UNKNOWN:
            if ply == root:
                return score, root
            ply -= 1
            score = _back_up(line[ply], ply, table, -score)
        _play_next(line[ply], line[ply + 1])
        ply += 1
    return UNKNOWN, ply


@inlined
def _set_up(node: Node, mover: int, filled: int, mover_threats: int, target: int) -> None:
    node.mover, node.filled, node.target = mover, filled, target
    node.mover_threats, node.waiter_threats = mover_threats, threats(filled ^ mover, filled)


@inlined
def _visit(node: Node, ply: int, table: Table, book: Book) -> int:
    """Answer at once if possible; otherwise list the moves to try and give `UNKNOWN`.

    The mover cannot win with this move, because only safe moves lead here.
    """
    moves = safe_moves(node.filled, node.waiter_threats)
    if not moves:
        return -win_on(ply + 2)
    if ply >= CELLS - 2:
        return 0  # Neither of the last two moves wins.
    key = key_of(node.mover, node.filled)
    low, high = recall(table, key, ply)
    # After a safe move, the soonest wins are the mover's next move and the reply to that.
    low, high = max(low, -win_on(ply + 4)), min(high, win_on(ply + 3))
    if low >= node.target:
        return low
    if high < node.target:
        return high
    score = look_up(book, node.mover, node.filled) if ply == BOOK_PLY else UNKNOWN
    if score != UNKNOWN:
        remember(table, key, ply, score, score)
        return score
    node.low, node.high = low, high
    return _list_moves(node, ply, table, moves)


@inlined
def _list_moves(node: Node, ply: int, table: Table, moves: int) -> int:
    """Judge every move before searching any, since one of them may settle the matter."""
    node.best, node.untried = -LIMIT, 0
    waiter = node.filled ^ node.mover
    while moves:
        move = lowest(moves)
        moves ^= move
        filled = node.filled | move
        own_threats = threats(node.mover | move, filled)
        if not safe_moves(filled, own_threats):
            return win_on(ply + 3)
        floor = -ceiling(waiter, filled, own_threats, ply + 1)
        if ply < LOOK_AHEAD_PLY:
            floor = max(floor, -recall(table, key_of(waiter, filled), ply + 1)[1])
        if floor >= node.target:
            return _conclude(node, ply, table, floor)
        _insert(node, promise(move, own_threats) << BOARD_BITS | move)
    # Every move leaves a safe reply, so the mover's next move does not win either.
    return win_on(ply + 5) if win_on(ply + 5) < node.target else UNKNOWN


@inlined
def _insert(node: Node, move: int) -> None:
    """Keep the moves sorted, with the most promising last."""
    place = node.untried
    while place and node.moves[place - 1] > move:
        node.moves[place] = node.moves[place - 1]
        place -= 1
    node.moves[place] = move
    node.untried += 1


@inlined
def _play_next(node: Node, child: Node) -> None:
    node.untried -= 1
    move = node.moves[node.untried] & BOARD
    # The side that waited has no new disc, and so no new threat.
    waiter = node.filled ^ node.mover
    _set_up(child, waiter, node.filled | move, node.waiter_threats & ~move, 1 - node.target)


@inlined
def _back_up(node: Node, ply: int, table: Table, score: int) -> int:
    """Take in the score of the move just tried. Give `UNKNOWN` if another must be."""
    node.best = max(node.best, score)
    if score < node.target and node.untried:
        return UNKNOWN
    return _conclude(node, ply, table, node.best)


@inlined
def _conclude(node: Node, ply: int, table: Table, score: int) -> int:
    low, high = (score, node.high) if score >= node.target else (node.low, score)
    remember(table, key_of(node.mover, node.filled), ply, low, high)
    return score
