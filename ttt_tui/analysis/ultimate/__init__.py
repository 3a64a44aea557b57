"""Chances and proofs for Ultimate; docs/monte-carlo.md explains the method.

This module is the engine's face, and is light to import. The rest needs numba.
"""

from threading import Event
from typing import TYPE_CHECKING, cast

from ttt_tui.compiled.loader import Loader
from ttt_tui.games.ultimate import Ultimate
from ttt_tui.rules import Position

if TYPE_CHECKING:
    from ttt_tui.analysis.ultimate.engine import Search


def _load() -> "type[Search]":
    from ttt_tui.analysis.ultimate.engine import Search

    return Search


_loader = Loader(_load)
prepare, is_ready = _loader.prepare, _loader.is_ready


def new_search(position: Position, seed: int, stop: Event, every_move: bool = False) -> "Search":
    """Begin a search of an unfinished position, first waiting until ready."""
    return _loader.get(stop)(cast(Ultimate, position), seed, every_move)
