"""Runs the real search for one playout at a time, and reads from its tree what happened.

The search repeats exactly for a seed, so any playout can be had by searching again up to it.
"""

from functools import partial, reduce
from threading import Event

import numpy as np

from ttt_tui.analysis.engines import Playout, TreeMove
from ttt_tui.analysis.ultimate import tree
from ttt_tui.analysis.ultimate.engine import RESULTS, MonteCarloSearch
from ttt_tui.analysis.ultimate.playout import DRAW, play_out
from ttt_tui.analysis.ultimate.state import state_of
from ttt_tui.games.ultimate import Ultimate
from ttt_tui.rules import Move, Moves, board_and_cell, move_of


def watch(position: Ultimate, seed: int, number: int, stop: Event) -> Playout:
    """Return a playout of an opponent's search, or its last one if it is over before `number`."""
    search = WatchedSearch(position, seed, every_move=False)
    search.advance(number - 1, stop)
    if search.is_over and search.playouts:
        return watch(position, seed, search.playouts, stop)
    return search.next_playout()


class WatchedSearch(MonteCarloSearch):
    """The engine's own search, which can also tell what its next playout does."""

    @property
    def is_over(self) -> bool:
        root = self._nodes[tree.ROOT]
        return bool(root["low"] == root["high"])

    def next_playout(self) -> Playout:
        before, random_state = self._copy_nodes(), self._random_state
        self._path[:] = tree.ROOT
        self._run(1)
        after = self._copy_nodes()
        indices = [int(index) for index in self._path if index != tree.ROOT]
        path = tuple(_move_at(after[index]) for index in indices)
        leaf = indices[-1] if indices else tree.ROOT
        grown = _without_result(before, after, indices)
        result, random_moves = after[leaf].low, tuple[Move, ...]()
        if after[leaf].low < after[leaf].high:
            result, random_moves = self._replay(path, np.uint64(random_state))
        return Playout(
            number=self.playouts,
            chosen=path if leaf < len(before) else path[:-1],
            path=path,
            random_moves=random_moves,
            result=RESULTS[result],
            score=float(after[leaf].total - grown[leaf].total),
            before=partial(_moves_after, before),
            grown=partial(_moves_after, grown),
            after=partial(_moves_after, after),
            is_last=self.is_over,
        )

    def _copy_nodes(self) -> tree.Nodes:
        """Copy the tree, with fields that can be read as attributes, as compiled code does."""
        return self._nodes[: self._used].copy().view(np.recarray)

    def _replay(self, path: Moves, random_state: np.uint64) -> tuple[int, Moves]:
        """Play the random game again as plain Python, which can list its moves."""
        position, moves = reduce(Ultimate.after, path, self._position), list[tuple[int, int]]()
        with np.errstate(over="ignore"):  # The generator wraps around on purpose.
            result, _ = play_out(state_of(position), random_state, moves)
        played = [move_of(*place) for place in moves]
        position = reduce(Ultimate.after, played, position)
        if result != DRAW:  # The engine stops as soon as a side can win.
            played.append(
                next(m for m in position.legal_moves() if position.wins(position.turn, m))
            )
        return result, tuple(played)


def _without_result(before: tree.Nodes, after: tree.Nodes, path: list[int]) -> tree.Nodes:
    """Return the tree as it was in mid-playout: with its new moves, and its old figures."""
    grown = after.copy()
    grown[: len(before)] = before
    for field in ("first", "replies"):
        grown[field] = after[field]
    if path and path[-1] >= len(before):
        tree.start_tally(grown[path[-1]])
    return grown


def _moves_after(nodes: tree.Nodes, line: Moves) -> list[TreeMove]:
    """List the replies to a line of moves, in the order of their names."""
    node: tree.Node = nodes[tree.ROOT]
    for move in line:
        places = _replies(nodes, node)[["board", "cell"]].tolist()
        node = nodes[node.first + places.index(board_and_cell(move))]
    exploration = tree.exploration_at(node)
    return [
        TreeMove(
            _move_at(reply),
            visits=int(reply.visits) - tree.PRIOR_VISITS,
            mean=float(reply.total / reply.visits),
            bonus=float(exploration * reply.uncertainty),
            urgency=float(tree.urgency_of(reply, exploration))
            if tree.is_worth_trying(reply, -node.high)
            else None,
            proven=RESULTS[reply.low] if reply.low == reply.high else None,
            has_replies=bool(reply.replies),
        )
        for reply in _replies(nodes, node)
    ]


def _replies(nodes: tree.Nodes, node: tree.Node) -> tree.Nodes:
    return nodes[node.first : int(node.first) + int(node.replies)]


def _move_at(node: tree.Node) -> Move:
    return move_of(int(node.board), int(node.cell))
