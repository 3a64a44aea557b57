"""Gives chances and proofs for Ultimate; docs/programmers/ultimate-engine.md explains the method.

The analyser calls only this module, which is quick to import. The rest needs numba.
"""

from threading import Event
from typing import TYPE_CHECKING, cast

from ttt_tui.analysis.engines import Playout, TreeSearch
from ttt_tui.compiled.loader import Loader
from ttt_tui.games.ultimate import Ultimate
from ttt_tui.rules import Position

if TYPE_CHECKING:
    from ttt_tui.analysis.ultimate.engine import MonteCarloSearch

STAND_IN_PLIES = 6
"""So early in a game, a guess at each move will do while the engine compiles."""

_loader: "Loader[type[MonteCarloSearch]]" = Loader(f"{__name__}.engine:MonteCarloSearch")
prepare, is_ready = _loader.prepare, _loader.is_ready


def new_search(position: Position, seed: int, stop: Event, every_move: bool = False) -> TreeSearch:
    """Begin a search of an unfinished position.

    It waits for the engine, unless the game has just begun and `prepare` has had to compile.
    """
    position = cast(Ultimate, position)

    def begin(stop: Event) -> TreeSearch:
        return _loader.get(stop)(position, seed, every_move)

    if position.ply < STAND_IN_PLIES and _loader.compiles_in_background(stop):
        from ttt_tui.analysis.ultimate.stand_in import StandIn

        return StandIn(position, every_move, begin)
    return begin(stop)


def watch_playout(position: Position, seed: int, number: int, stop: Event) -> Playout:
    """Return what happens in one playout of an opponent's search, first waiting for the engine."""
    _loader.get(stop)
    from ttt_tui.analysis.ultimate.watching import watch

    return watch(cast(Ultimate, position), seed, number, stop)
