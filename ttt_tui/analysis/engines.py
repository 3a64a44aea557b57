"""Defines what the analyser needs from the module that is a game's `solver` or `estimator`."""

from collections.abc import Callable, Iterable
from threading import Event
from typing import NamedTuple, Protocol

from ttt_tui.analysis.values import Option, Result
from ttt_tui.rules import Move, Moves, Position


class Engine(Protocol):
    """A module whose compiled part takes a while to load."""

    def prepare(self) -> None:
        """Begin loading in the background, and return at once."""

    def is_ready(self) -> bool:
        """Return whether loading is over."""


class Solver(Engine, Protocol):
    """Gives exact scores in a game too large for the plain search."""

    def score_moves(self, position: Position, stop: Event) -> dict[Move, int]:
        """Score each legal move on the search's scale, first waiting until ready."""

    def moves_scoring(self, position: Position, score: int, stop: Event) -> list[Move]:
        """Return the best moves of a position whose score is known, without scoring the others."""


class TreeSearch(Protocol):
    """A Monte Carlo search of one position, which can be read as it goes."""

    @property
    def playouts(self) -> int: ...

    @property
    def settled(self) -> bool:
        """Whether more playouts would change nothing."""

    def advance(self, playouts: int, stop: Event) -> None:
        """Run this many more playouts, or fewer if the search is settled first."""

    def options(self) -> Iterable[Option]:
        """Return the value so far of every legal move."""

    def visits(self) -> dict[Move, int]:
        """Return how many playouts began with each move, whether it is proven by now or not."""


class TreeMove(NamedTuple):
    """A move in the tree. Its figures are for the side that plays it: −1 loses and +1 wins."""

    move: Move
    visits: int
    mean: float
    bonus: float
    """What its urgency gains from its having been tried little."""
    urgency: float | None
    """The search follows the highest. It is None for a move that is not worth trying again."""
    proven: Result | None
    has_replies: bool


SearchTreeView = Callable[[Moves], list[TreeMove]]
"""Lists the moves that a tree holds after a line of moves from its root."""


class Playout(NamedTuple):
    """All that happened in one playout, with the tree around it, for people to watch."""

    number: int
    """Counted from 1. It is 0 if the position was proven before any playout."""
    chosen: Moves
    """The moves that it followed through the tree as that was."""
    path: Moves
    """The same, with one more if the tree grew and a new move was tried."""
    random_moves: Moves
    """The rest of its game. There are none if the end of the path is proven."""
    result: Result
    """How that game ended, for the side that made the path's last move."""
    score: float
    """What was added to that move's total."""
    before: SearchTreeView
    grown: SearchTreeView
    """The tree with its new moves, but without the result."""
    after: SearchTreeView
    is_last: bool
    """Whether the position is now proven, so that the search is over."""


class Estimator(Engine, Protocol):
    """Gives chances in a game too large to solve."""

    def new_search(
        self, position: Position, seed: int, stop: Event, every_move: bool = False
    ) -> TreeSearch:
        """Begin a search, first waiting until ready.

        With `every_move` it seeks an honest value for each move, and not only the best one.
        """

    def watch_playout(self, position: Position, seed: int, number: int, stop: Event) -> Playout:
        """Return one playout of a search for the best move, or its last if it ends sooner."""
