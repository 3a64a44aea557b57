"""Chooses which of a loser's moves a story tells of: those that best show why the game was lost."""

from collections.abc import Collection, Iterator
from enum import IntEnum, auto
from functools import partial
from threading import Event
from typing import NamedTuple

from ttt_tui.analysis.values import Option, Proven
from ttt_tui.coach.ideas import horizon
from ttt_tui.coach.review.judging import Review
from ttt_tui.coach.review.moments import (
    HOLDS_OUT,
    Moment,
    came_true,
    ended_early,
    explain_move,
    is_past_opening,
    led_to,
    was_played,
)
from ttt_tui.coach.review.verdicts import NOISE, SIGHT, WINNING, Verdict, turns_until
from ttt_tui.coach.review.winning import HINDSIGHT, IN_SIGHT, Win
from ttt_tui.match import Match

GIFTS = {"gives_board", "free_choice"}


class Clarity(IntEnum):
    """How well a mistake shows why a game was lost."""

    NONE = auto()
    HINDSIGHT = auto()
    HABIT = auto()
    """A rule of thumb speaks for the better move."""
    PARTIAL = auto()
    """The better move would only have put the loss off, or its line is not the game's own."""
    CAUSE = auto()
    MISSED_WIN = auto()
    PLAIN_CAUSE = auto()


class Blame(NamedTuple):
    """The moves of a lost game at which the loser could have done better."""

    main: Moment | None
    """The turning point or, failing that, the last chance to stop the line that won."""
    clearer: Moment | None
    """Another move, if one shows better than that why the game was lost."""
    chances: list[Moment]
    """All the moves from which those two were chosen."""


def find_turning_point(review: Review, mistakes: Collection[Moment]) -> Moment | None:
    """Return the last plain mistake that changed the result, or else the last past the opening."""
    game, turns = review.match.game, [each for each in mistakes if each.verdict.is_mistake]
    plain = [each for each in turns if each.verdict.is_plain_mistake]
    later = [each for each in turns if is_past_opening(game, each.ply)]
    return max(plain or later, key=lambda each: each.ply, default=None)


def find_blame(review: Review, turn: Moment | None, seen: list[Moment], stop: Event) -> Blame:
    """Return the blame for a loss, given its turning point and the mistakes that could be seen."""
    win, clarity = Win.of(review.match), partial(clarity_of, review.match)
    chances = [*seen, *_find_trap(review, win, stop), *_find_stops(review, win)] if win else seen
    main = turn or (_last_chance(win, chances) if win else None)

    def adds_to_main(other: Moment) -> bool:
        if not main:
            return clarity(other) > Clarity.NONE
        if other.ply > main.ply:  # Of two that are equally clear, a trap that was sprung says more.
            is_tied = clarity(other) == clarity(main) >= Clarity.CAUSE
            is_sprung = other.finding and was_played(review.match, other)
            was_sprung = main.finding and was_played(review.match, main)
            return bool(is_sprung and not was_sprung) if is_tied else clarity(other) > clarity(main)
        # The game was not lost before its turning point, so the reason for that comes first.
        is_told = turn and (turn.has_reason or turn.verdict.best.chance >= WINNING)
        is_told = is_told and (review.match.game.is_exact or clarity(main) > Clarity.PARTIAL)
        is_aside = other.stop and turn and (is_told or not other.has_reason)
        return other.ply < main.ply and not is_aside and clarity(other) > clarity(main)

    # A board that was really given away says more than a trap that never came.
    given = {each.ply for each in chances if each.idea in GIFTS and each.stop}
    chances = [each for each in chances if each.ply not in given or was_played(review.match, each)]
    others = sorted(filter(adds_to_main, chances), key=lambda e: (clarity(e), not e.stop, e.ply))
    return Blame(main, others[-1] if others else None, chances)


def _last_chance(win: Win, chances: list[Moment]) -> Moment | None:
    """Return the last of the clearest moves at which the line that won could have been stopped."""
    clarity = partial(clarity_of, win.match)
    stops = [e for e in chances if e.stop and (win.boards or e.stop.area == win.lines[0])]
    stops = sorted((e for e in stops if not e.only_delays), key=lambda e: (clarity(e), e.ply))
    same = (
        e
        for last in stops[-1:]
        for e in chances
        if e.ply == last.ply and e.better[0] in last.better
    )
    return max(same, key=clarity, default=None)


def clarity_of(match: Match, mistake: Moment) -> Clarity:
    verdict, stop, game = mistake.verdict, mistake.stop, match.game
    if stop and stop.how in {*HINDSIGHT, "middle", "builds"}:
        # A slip in the opening is not to be explained by a line that came long after it.
        is_slip = verdict.is_mistake and not is_past_opening(game, mistake.ply)
        return Clarity.HINDSIGHT if stop.how in HINDSIGHT or is_slip else Clarity.HABIT
    if stop:
        is_late = stop.how == "opens" and stop.cell != match.cell_of(mistake.ply)
        return Clarity.PARTIAL if mistake.only_delays or is_late else Clarity.CAUSE
    if not (game.is_exact or was_played(match, mistake)):
        return Clarity.NONE  # Boards change hands too fast for a line that never came to say much.
    win, board = Win.of(match), mistake.board_given_up(game)
    if win and board and board - 1 in win.boards and not verdict.is_plain_mistake:
        return Clarity.HINDSIGHT  # It is hard to see why a board of the line that won should go.
    is_forced = turns_until("loss", verdict.played) <= horizon(game)
    is_cause = mistake.has_reason and led_to(win, mistake)
    if is_cause and came_true(match, mistake):
        return Clarity.PLAIN_CAUSE if verdict.is_plain_mistake else Clarity.CAUSE
    if (wins_in := turns_until("win", verdict.best)) <= horizon(game):
        return Clarity.MISSED_WIN if wins_in <= SIGHT else Clarity.PARTIAL
    is_about_boards = mistake.has_reason and not game.is_exact
    # A slip may have ended the game before this trap could.
    is_unsprung = is_forced and game.is_exact and mistake.finding and win and win.was_a_gift
    is_partial = is_unsprung or ((is_forced or is_about_boards) and verdict.is_mistake)
    return Clarity.PARTIAL if is_partial else Clarity.NONE


def _find_trap(review: Review, win: Win, stop: Event) -> list[Moment]:
    """Return any move that walked into the trap that won, even if the game was lost before."""
    reach = horizon(review.match.game)
    for ply, verdict in reversed(review.judged.items()):
        if verdict.side is not win.side and turns_until("loss", verdict.best) > reach:
            if not (verdict.is_proven or verdict.is_costly):
                break  # A first look can miss that the better move falls into the trap too.
            moment = explain_move(review, ply, stop)
            is_its_trap = moment.finding and (win.is_about(moment.finding) or ended_early(review))
            # A move that takes no cell of a trap, and only delays the loss, has nothing to teach.
            cell, game = verdict.analysis.position.cell_for(moment.better[0]), review.match.game
            is_idle = game.is_exact and moment.only_delays and cell not in moment.area(game)
            return [moment] if is_its_trap and not is_idle else []
    return []


def _find_stops(review: Review, win: Win) -> Iterator[Moment]:
    """Yield the loser's moves in whose place a better one would have stopped the win."""
    for ply, verdict in review.judged.items():
        cures = [each for each in verdict.analysis.options if _is_cure(verdict, each)]
        cures.sort(key=lambda each: (-each.chance, -turns_until("loss", each)))
        lasting = [each.move for each in cures if turns_until("loss", each) > HOLDS_OUT]
        # The ending has told of a threat that was left open.
        kinds = GIFTS | IN_SIGHT if ply < review.match.ply - 1 else GIFTS
        moves = [each.move for each in (cures or _no_worse(verdict) if win.boards else cures)]
        delays = (e for e in win.stops_at(ply, moves) if e.how in kinds)
        for found in list(win.stops_at(ply, lasting)) or delays:
            # A pair that is made in the opening is too far from the loss to explain it.
            if found.how != "builds" or is_past_opening(review.match.game, ply):
                yield Moment(ply, verdict, stop=found)


def find_open_line(review: Review, win: Win, told: Collection[int | None]) -> Moment | None:
    """Return the move, not yet `told`, at which a line that won was plainest to see and to break.

    With best play the game may have been lost anyway, so the move that was played is no mistake.
    """
    found = []
    for ply, verdict in review.judged.items():
        cells = verdict.analysis.position.cells
        sound = [each.move for each in _no_worse(verdict) if turns_until("loss", each) > SIGHT]
        for stop in () if ply in told else win.stops_at(ply, sound):
            pieces = sum(cells[cell] is win.side for cell in stop.area)
            if pieces and verdict.analysis.position.cell_for(stop.moves[0]) == stop.cell:
                found.append(
                    (win.last_cell in stop.area, pieces, ply, Moment(ply, verdict, stop=stop))
                )
    return max(found, key=lambda each: each[:3])[-1] if found else None


def _no_worse(verdict: Verdict) -> list[Option]:
    """Return the other moves that have as good a chance as the one played, and lose no sooner."""
    played, options = verdict.played, verdict.analysis.options
    least = min(turns_until("loss", played), HOLDS_OUT + 1)
    others = (each for each in options if each != played and each.chance >= played.chance)
    return [each for each in others if turns_until("loss", each) >= least]


def _is_cure(verdict: Verdict, option: Option) -> bool:
    """Return whether a move beats the one played, and has no loss in sight."""
    played = verdict.played
    if option == played or turns_until("loss", option) <= SIGHT:
        return False
    if isinstance(option, Proven) and isinstance(played, Proven) and option.turns and played.turns:
        return option.score > played.score and option.chance == verdict.best.chance
    return option.chance > played.chance - NOISE  # Estimates cannot part two moves more finely.
