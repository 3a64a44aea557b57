"""Turns a search into what the explorer shows, one step at a time.

There are two searches, minimax and Monte Carlo. A step of either names the `strides` by which it
can `advance`, and gives a `view`. It is small, so going back is a matter of keeping earlier steps.
"""

from collections.abc import Callable, Mapping, Sequence
from threading import Event
from typing import Literal, NamedTuple

from ttt_tui.rules import Move

Emphasis = Literal["plain", "win", "loss", "bounds", "skipped"]


class TreeRow(NamedTuple):
    """One line of the tree, with all that is shown while it is selected."""

    name: str
    label: str
    figures: str
    """The numbers at the right edge."""
    sentence: str
    moves: tuple[Move, ...]
    """The moves from the root to the position that the board shows."""
    emphasis: Emphasis = "plain"
    is_marked: bool = False
    """Whether it lies on the best line, or on the path of the last playout."""
    notes: Mapping[Move, tuple[str, float]] = {}
    """A word or number to put on the board for some of the next moves, with its weight up to 1."""
    rows: "Sequence[TreeRow]" = ()
    """The rows beneath it that are open from the start."""
    load_rows: "Callable[[Event], Sequence[TreeRow]] | None" = None
    """Finds the rows beneath it, if it starts closed. That may take a search."""
    is_current: bool = False
    """Whether the step has just happened here."""


class SearchView(NamedTuple):
    """A search at one step."""

    root: TreeRow
    heading: str
    """What stands above the rows' figures."""
    summary: str
