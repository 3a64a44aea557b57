"""Ideas: the reasons that a person can see on the board, such as a double threat.

The two questions here take the analyser's values, and claim an idea only where those bear it out.
Each idea has one detector, in its game's module or in `common.py`.
"""

from collections.abc import Iterator
from threading import Event

from ttt_tui.analysis.values import Analysis, Option
from ttt_tui.coach.ideas.detection import compare_moves, find_ending, find_forced, ideas_of
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.ideas.finding import Finding, Idea
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.verdicts import COUNTED, NOISE, SIGHT, turns_until
from ttt_tui.rules import Game, Move

__all__ = ["Finding", "Idea", "horizon", "idea_of_mistake", "ideas_in", "ideas_of"]

MOVES_COMPARED = 4
"""The best move is compared with so many of the worst."""


def ideas_in(
    game: Game, analysis: Analysis, stop: Event, *, distant: bool = False
) -> Iterator[Finding]:
    """Yield the ideas that make `clearest_best` the move to play, the most telling first.

    They are what that move achieves, and then what worse moves would allow. In a lost position
    they say how it will be lost. Each is worked out only when it is asked for. With `distant`, a
    win may be as far off as it likes, so long as its threat is soon on the board.
    """
    findings = _reasons(game, analysis, stop, distant) if analysis.options else ()
    return (each for each in findings if each and each.is_followable)


def idea_of_mistake(game: Game, analysis: Analysis, move: Move, stop: Event) -> Finding | None:
    """Return what tells a move from the best one, if that shows soon enough for a person to see."""
    played, best = analysis.option(move), clearest_best(analysis)
    missed, allowed = turns_until("win", best), turns_until("loss", played)
    if played in analysis.best:
        return None
    forced: list[tuple[float, Move]] = []
    if missed <= horizon(game) and (missed == 1 or turns_until("win", played) > horizon(game)):
        forced.append((missed, best.move))
    if allowed <= horizon(game) and _is_worse(game, played, best):
        forced.append((allowed + 0.5, move))
    if forced:  # Of a win that it missed and one that it allowed, the sooner is the point.
        return find_forced(game, analysis, min(forced)[1], stop)
    worse = [move] if played.chance < best.chance else []
    return next(compare_moves(game, analysis.position, best.move, worse, stop), None)


def horizon(game: Game) -> int:
    """Return the most moves that a win may take, for its idea to be proven and to show in time."""
    return COUNTED + 1 if game.is_exact else COUNTED  # Its last move needs no showing.


def _is_worse(game: Game, option: Option, best: Option) -> bool:
    """Return whether a move has a worse result, or a loss in view where the best move has none."""
    is_sooner = turns_until("loss", option) <= horizon(game) < turns_until("loss", best)
    return is_sooner or option.chance < best.chance - NOISE


def _reasons(
    game: Game, analysis: Analysis, stop: Event, distant: bool
) -> Iterator[Finding | None]:
    position, best, rival = analysis.position, clearest_best(analysis), analysis.position.turn.other
    wins_in, loses_in = turns_until("win", best), turns_until("loss", best)
    if position.wins(rival, best.move) and wins_in > 2 and loses_in > 1:
        yield find_ending(Ending(game, position, (), rival))
    if min(wins_in, loses_in) <= (game.size if distant and game.is_exact else horizon(game)):
        yield find_forced(game, analysis, best.move, stop)

    worse = [each for each in analysis.options if _is_worse(game, each, best)]
    worse.sort(key=lambda each: (turns_until("loss", each), each.chance))
    deep = [e.move for e in worse if e.chance < best.chance and turns_until("loss", e) > SIGHT]
    later = []
    for finding in compare_moves(game, position, best.move, deep[:MOVES_COMPARED], stop):
        if finding.is_warning or finding.is_rule_of_thumb:
            later.append(finding)
        else:
            yield finding
    for option in worse:
        if turns_until("loss", option) <= horizon(game):
            yield find_forced(game, analysis, option.move, stop)
    yield from later
