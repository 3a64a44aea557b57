"""Shows a line of play, or a pair of moves, to each of a game's detectors.

A game names a module with two tuples of detectors, `ENDINGS` and `COMPARISONS`. Each is in order
of precedence, so that a special case stands before the idea that it is a case of.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from threading import Event
from typing import Any, Literal

from ttt_tui.analysis.analyser import analyse
from ttt_tui.analysis.values import Analysis, Proven
from ttt_tui.coach.ideas.evidence import Comparison, Ending
from ttt_tui.coach.ideas.finding import Finding, Idea
from ttt_tui.coach.lines import cornering_line, positions_along
from ttt_tui.rules import Game, Move, Moves, Position
from ttt_tui.threats import is_cornered

REPLY_PLAYOUTS = 10_000

Detector = Callable[[Any], Finding | None]


def ideas_of(game: Game) -> tuple[Idea, ...]:
    """Return the names of a game's ideas. A new game has none."""
    detectors = (*_detectors(game, "ENDINGS"), *_detectors(game, "COMPARISONS"))
    return tuple(detect.__name__ for detect in detectors)


def find_ending(ending: Ending) -> Finding | None:
    """Return the idea by which a line of play wins."""
    return next(_detect(_detectors(ending.game, "ENDINGS"), [ending]), None)


def find_forced(game: Game, analysis: Analysis, move: Move, stop: Event) -> Finding | None:
    """Return the idea by which a move wins or loses, if it is proven to do either."""
    position, option = analysis.position, analysis.option(move)
    if not isinstance(option, Proven) or option.result == "draw":
        return None
    line = () if is_cornered(position) else cornering_line(game, position, option, stop)
    if option.result == "win":
        return find_ending(Ending(game, position, line, position.turn))
    return find_ending(Ending(game, position, line, position.turn.other, analysis))


def compare_moves(
    game: Game, position: Position, better: Move, worse_moves: Iterable[Move], stop: Event
) -> Iterator[Finding]:
    """Yield the ideas that set a move apart from each of some worse ones, the plainest first."""

    @cache
    def best_moves_after(line: Moves) -> Moves:
        after = positions_along(position, line)[-1]
        return tuple(each.move for each in analyse(game, after, stop, REPLY_PLAYOUTS).best)

    pairs = [
        Comparison(game, position, better, worse, best_moves_after)
        for worse in worse_moves
        if not (position.after(better).outcome or position.after(worse).outcome)
    ]
    return _detect(_detectors(game, "COMPARISONS"), pairs)


def _detectors(game: Game, kind: Literal["ENDINGS", "COMPARISONS"]) -> Sequence[Detector]:
    return getattr(import_module(game.ideas), kind) if game.ideas else ()


def _detect(detectors: Sequence[Detector], evidence: Sequence[object]) -> Iterator[Finding]:
    for detect in detectors:
        for finding in filter(None, map(detect, evidence)):
            yield finding._replace(idea=detect.__name__)
