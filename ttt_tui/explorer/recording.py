"""Records what the real minimax search does, one level at a time.

The search is deterministic, so searching a node again with the bounds that it was given shows
exactly what happened beneath it. No tree need be kept.
"""

from threading import Event
from typing import NamedTuple

from ttt_tui.analysis.search import INFINITY, Search
from ttt_tui.errors import TttError
from ttt_tui.rules import Game, Move, Position

MAX_NODES = 2_000_000
MAX_DEPTH = 9


class Node(NamedTuple):
    """One call of `Search.score`. Its bounds and score are for the side to move there."""

    position: Position
    depth: int
    alpha: int = -INFINITY
    beta: int = INFINITY
    score: int = 0
    size: int = 0
    """The positions visited: this one and all beneath it."""

    @property
    def is_leaf(self) -> bool:
        return self.depth == 0 or bool(self.position.outcome)


class Branching(NamedTuple):
    """A node with what the search did beneath it."""

    node: Node
    searched: dict[Move, Node]
    """The moves that were tried, in that order."""
    cut: tuple[Move, ...]
    pruned: bool

    @property
    def choice(self) -> Move:
        """The move whose score was passed up."""
        return min(self.searched, key=lambda move: self.searched[move].score)


class _RecordingSearch(Search):
    """A search that counts its nodes, and keeps those directly beneath `top`."""

    def __init__(self, game: Game, stop: Event, prune: bool, top: Position) -> None:
        super().__init__(game, stop, prune=prune)
        self.visited = 0
        self.child_ply = top.ply + 1
        self.children: list[Node] = []

    def score(
        self, position: Position, depth: int, alpha: int = -INFINITY, beta: int = INFINITY
    ) -> int:
        before = self.visited
        self.visited += 1
        if before == MAX_NODES:
            raise TttError("search_too_large", limit=f"{MAX_NODES:,}")
        score = Search.score(self, position, depth, alpha, beta)
        if position.ply == self.child_ply:
            self.children.append(Node(position, depth, alpha, beta, score, self.visited - before))
        return score


def usual_depth(game: Game, position: Position) -> int:
    """Return a depth that reaches the end of the game if that is near, or else a quick one."""
    if game.size - position.ply <= MAX_DEPTH:
        return MAX_DEPTH
    return 4 if len(position.legal_moves()) <= MAX_DEPTH else 3


def explore(game: Game, node: Node, prune: bool, stop: Event) -> Branching:
    """Search from a node, and return what happened directly beneath it."""
    search = _RecordingSearch(game, stop, prune, node.position)
    score = search.score(node.position, node.depth, node.alpha, node.beta)
    moves = () if node.is_leaf else tuple(search.moves_to_try(node.position, node.depth))
    searched = dict(zip(moves, search.children, strict=False))
    found = node._replace(score=score, size=search.visited)
    return Branching(found, searched, moves[len(searched) :], prune)


def chosen_line(game: Game, branching: Branching, stop: Event) -> tuple[Move, ...]:
    """Return the moves that both sides would choose, down to where the search stopped."""
    line = []
    while branching.searched:
        line.append(branching.choice)
        branching = explore(game, branching.searched[branching.choice], branching.pruned, stop)
    return tuple(line)
