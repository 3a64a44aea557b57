"""Ideas: the reasons that a person can see on the board, such as a double threat.

The two questions here take the analyser's values, and claim an idea only where those bear it out.
Each idea has one detector, in its game's module or in `common.py`.
"""

from collections.abc import Iterator
from math import inf
from threading import Event

from ttt_tui.analysis.values import Analysis, Option
from ttt_tui.coach.ideas.detection import compare_moves, find_ending, find_loss, find_win, ideas_of
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.ideas.finding import FOLLOWABLE_PLIES, Finding, Idea
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.verdicts import MUCH_LONGER, NOISE, SIGHT, turns_until
from ttt_tui.rules import Game, Move

__all__ = ["Finding", "Idea", "idea_of_mistake", "ideas_in", "ideas_of"]

MOVES_COMPARED = 4
"""The best move is compared with so many of the worst."""


def ideas_in(
    game: Game, analysis: Analysis, stop: Event, *, distant: bool = False
) -> Iterator[Finding]:
    """Yield the ideas that make `clearest_best` the move to play, the most telling first.

    They are what that move achieves, and then what worse moves would allow. In a lost position
    they say how it will be lost. Each is worked out only when it is asked for. Those whose line is
    too long to follow come last if `distant` is set, and are otherwise left out.
    """
    findings = _reasons(game, analysis, clearest_best(analysis), stop) if analysis.options else ()
    too_long = []
    for finding in filter(None, findings):
        if finding.is_followable:
            yield finding
        elif distant:
            too_long.append(finding)
    yield from too_long


def idea_of_mistake(game: Game, analysis: Analysis, move: Move, stop: Event) -> Finding | None:
    """Return what a move missed or allowed, whichever shows sooner. A best move has neither.

    The line may be too long to follow.
    """
    position, played, best = analysis.position, analysis.option(move), clearest_best(analysis)
    if played in analysis.best:
        return None
    missed, allowed = turns_until("win", best), turns_until("loss", played)
    if missed <= min(allowed, SIGHT):
        return find_win(game, position, best.move, stop)
    if allowed <= SIGHT:
        return find_loss(game, analysis, move, stop)
    findings = (
        find_loss(game, analysis, move, stop) if game.is_exact and allowed < inf else None,
        find_win(game, position, best.move, stop) if game.is_exact and missed < inf else None,
    )
    soonest = min(filter(None, findings), key=lambda each: len(each.line), default=None)
    if (soonest and soonest.is_followable) or played.chance >= best.chance:
        return soonest
    return next(compare_moves(game, position, best.move, [move], stop), soonest)


def _reasons(game: Game, analysis: Analysis, best: Option, stop: Event) -> Iterator[Finding | None]:
    position, rival = analysis.position, analysis.position.turn.other
    horizon = game.size if game.is_exact else SIGHT
    wins_in, loses_in = turns_until("win", best), turns_until("loss", best)
    if position.wins(rival, best.move) and wins_in > 2 and loses_in > 1:
        yield find_ending(Ending(game, position, (), rival))
    if wins_in <= horizon:
        yield find_win(game, position, best.move, stop)
    if loses_in <= horizon:
        yield find_loss(game, analysis, best.move, stop)

    worse = [
        each
        for each in analysis.options
        if each.chance < best.chance - NOISE or turns_until("loss", each) < loses_in - MUCH_LONGER
    ]
    worse.sort(key=lambda each: (turns_until("loss", each), each.chance))
    deep = [e.move for e in worse if e.chance < best.chance and turns_until("loss", e) > SIGHT]
    compared = list(compare_moves(game, position, best.move, deep[:MOVES_COMPARED], stop))
    chances = [each for each in compared if not (each.is_warning or each.is_rule_of_thumb)]
    yield from chances
    for option in worse:
        if turns_until("loss", option) <= (FOLLOWABLE_PLIES // 2 if game.is_exact else SIGHT):
            yield find_loss(game, analysis, option.move, stop)
    yield from (each for each in compared if each not in chances)
