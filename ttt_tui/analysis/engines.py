"""Defines what the analyser needs from the module that is a game's `solver` or `estimator`."""

from collections.abc import Iterable
from threading import Event
from typing import Protocol

from ttt_tui.analysis.playouts import Playout
from ttt_tui.analysis.values import Option
from ttt_tui.rules import Move, Position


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
