"""Tells a game as it was played, in a few sentences: how it ended, where it turned, and why."""

from collections.abc import Collection, Iterator
from threading import Event
from typing import NamedTuple

from ttt_tui.coach.ideas import Finding, Idea, horizon
from ttt_tui.coach.ideas.detection import find_forced
from ttt_tui.coach.ideas.words import name_gain
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.advice import advise
from ttt_tui.coach.review.blame import (
    GIFTS,
    Blame,
    Clarity,
    clarity_of,
    find_blame,
    find_open_line,
    find_turning_point,
)
from ttt_tui.coach.review.endings import (
    tell_added_threat,
    tell_ending,
    tell_forced_blocks,
    tell_threat,
)
from ttt_tui.coach.review.judging import Review
from ttt_tui.coach.review.moments import (
    Moment,
    ended_early,
    explain_move,
    find_best_move,
    pupils_of,
    was_played,
)
from ttt_tui.coach.review.parts import Part, shortened
from ttt_tui.coach.review.turns import part_about, tell_chance, tell_lead, tell_turn, with_cure
from ttt_tui.coach.review.verdicts import WINNING, Verdict, turns_until
from ttt_tui.coach.review.winning import Win
from ttt_tui.coach.review.words import describe_praise
from ttt_tui.coach.words import describe_cell, describe_choice, describe_move, tell
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Side
from ttt_tui.text import say

MOST_WORDS, WORDS_OF_ADVICE = 90, 16


class Story(NamedTuple):
    """What a review has to say of a game, for the players whom it coaches."""

    parts: list[Part]
    mistakes: tuple[Moment, ...] = ()
    """Their mistakes that a person could have seen, in order."""
    lesson: Moment | None = None
    """The main mistake."""
    idea: Idea | None = None
    """The idea that cost them the game, if one did."""


def tell_story(review: Review, stop: Event, pupils: Collection[Side] = ()) -> Story:
    """Return the story of a reviewed game for some pupils, who by default are `pupils_of` it."""
    match = review.match
    pupils, winner = pupils or pupils_of(match), match.winning_side
    own = [n for n, each in review.judged.items() if each.side in pupils and each.is_instructive]
    moments = [explain_move(review, ply, stop) for ply in own]
    if winner is not None and winner not in pupils:
        return _tell_loss(review, winner.other, moments, stop)
    turn, seen = find_turning_point(review, moments), [each for each in moments if each.has_reason]
    parts = tell_ending(match)
    if winner is not None and (best := find_best_move(review, winner, stop)):
        praise = part_about("best_move", best, describe_praise(match, best))
        parts.insert(0, praise._replace(brief=describe_praise(match, best._replace(finding=None))))
    elif match.outcome and winner is None:
        leads = [part for side in SIDES for part in tell_lead(review, side, turn)]
        parts += leads or ([] if turn else [Part("no_chances", None, say("story.no_chances"))])
    parts += [tell_turn(review, turn)] if turn else []
    lesson, parts = _main_mistake(parts, seen), shortened(parts, MOST_WORDS)
    return Story(parts, _worth_retrying(seen, parts), lesson, lesson and lesson.idea)


def _tell_loss(review: Review, loser: Side, moments: list[Moment], stop: Event) -> Story:
    """Return the story of a lost game, given the loser's mistakes."""
    match, win = review.match, Win.of(review.match)
    turn, seen = find_turning_point(review, moments), [each for each in moments if each.has_reason]
    # To a player who lost, a slower win matters only if the quick one was there to be seen.
    seen = [e for e in seen if e.verdict.is_plain_mistake or not e.verdict.only_slows_win]
    blame = find_blame(review, turn, seen, stop)
    told = list(_tell_blame(review, blame, turn))
    explained = [e for p in told if (e := p.moment) and not (p.is_cut_short or e.is_too_deep)]
    # A missed win says nothing of the board that the same move gave away.
    explained = [e for e in explained if not e.finding or e.finding.is_warning]
    borne_out = [each.ply for each in explained if was_played(match, each)]
    parts = tell_ending(match, borne_out, [part.ply for part in told if part.ply])
    # Beside a turning point, only a proven lead that had ended before it adds anything.
    leads = [*tell_lead(review, loser, turn)]
    parts += (e for e in leads if not turn or (match.game.is_exact and (e.ply or 0) < turn.ply))
    last = review.judged.get(match.ply - 1)
    was_doomed = win and not win.boards and last and last.is_hopeless
    trap = None
    if last and ended_early(review):
        trap = _find_trap_behind(match, last, stop)
        parts.append(_tell_too_late(match, trap))
    if not turn:
        if win and not win.boards:
            parts[1] = tell_threat(win, how=True)
            parts += tell_forced_blocks(win)
        parts += _tell_slow_start(review, moments, told)
    if win and not win.boards:
        parts += tell_added_threat(win, borne_out)
    if win and was_doomed:
        parts += _tell_open_line(review, win, [*told, *parts])
    parts = [with_cure(review, each, blame) for each in parts]
    lesson = _main_mistake([*told, *parts], seen)
    parts[1:] = sorted([*parts[1:], *told], key=lambda e: (e.kind != "too_late", e.ply or 0))
    parts = shortened(parts, MOST_WORDS - WORDS_OF_ADVICE)
    idea, advice = advise(review, parts, lesson, trap or (win.finding if win else None))
    parts.append(Part("advice", None, advice))
    return Story(parts, _worth_retrying(seen, parts), lesson, idea)


def _find_trap_behind(match: Match, last: Verdict, stop: Event) -> Finding | None:
    """Return the trap that would have beaten the best last move, if it is near enough to see."""
    best = clearest_best(last.analysis)
    is_near = turns_until("loss", best) <= horizon(match.game)
    return find_forced(match.game, last.analysis, best.move, stop) if is_near else None


def _tell_too_late(match: Match, trap: Finding | None) -> Part:
    """Say that the best last move would have lost too, and light any trap that shows it."""
    ply = match.ply - 1
    if not trap:
        return Part("too_late", ply, say("story.too_late", number=ply))
    move, gain = describe_move(match.game, trap.line[0]), name_gain(match, trap)
    text = tell(match, trap.side, "story.too_late_for", number=ply, move=move, gain=gain)
    return Part("too_late", ply, text, trap.cells, area=trap.area(match.game), line=trap.line)


def _worth_retrying(mistakes: list[Moment], parts: list[Part]) -> tuple[Moment, ...]:
    """Leave out the moves that are only doubtful, unless the story speaks of them."""
    told = {part.ply: part.moment for part in parts if part.moment}
    grave = {e.ply for e in mistakes if e.verdict.is_mistake or e.verdict.is_plain_mistake}
    return tuple(told.get(each.ply, each) for each in mistakes if each.ply in {*grave, *told})


def _main_mistake(parts: list[Part], seen: list[Moment]) -> Moment | None:
    """Return the first mistake in a story that a person could have seen, or else the first."""
    told = [part.moment for part in parts if part.moment and part.kind != "best_move"]
    return next((each for each in (*told, *seen) if each.has_reason), next(iter(told), None))


def _tell_blame(review: Review, blame: Blame, turn: Moment | None) -> Iterator[Part]:
    """Tell of the moves that are blamed for a loss, with the main mistake first."""
    match, clearer = review.match, blame.clearer
    other = clearer if clearer and clearer.idea not in GIFTS else None  # The ending tells of those.
    if turn:
        # What follows needs the words more: another mistake, or how Ultimate's boards fell.
        is_unclear = clarity_of(match, turn) <= Clarity.HABIT or not was_played(match, turn)
        is_unclear = is_unclear and (match.game.is_exact or not turn.verdict.is_plain_mistake)
        is_brief = other if match.game.is_exact else clearer or turn.is_too_deep
        part = tell_turn(review, turn)
        yield part._replace(text=part.brief or "") if is_unclear and is_brief else part
    if other:
        yield tell_chance("missed_chance", review, other)
    if blame.main and not turn:
        yield tell_chance("last_chance", review, blame.main)


def _tell_slow_start(review: Review, moments: list[Moment], told: list[Part]) -> Iterator[Part]:
    """Say of a loss with no turning point how it began, and that no one move is to blame."""
    match, win, plies = review.match, Win.of(review.match), {part.ply for part in told}
    slips = [e for e in reversed(moments) if e.verdict.is_mistake and e.verdict.played.chance < 0.5]
    slips = [each for each in slips if each.ply not in plies]
    if slip := next((each for each in slips if each.finding), next(iter(slips), None)):
        move = describe_choice(match, slip.verdict.analysis.position, slip.better[0])
        text = tell(match, slip.verdict.side, "story.opening", number=slip.ply, move=move)
        yield part_about("opening", slip, text)
    is_blamed = any(e.finding or e.verdict.is_plain_mistake for p in told if (e := p.moment))
    if match.resigned is None and not (is_blamed or (win and win.was_a_gift)):
        first = next((e for e in review.judged.values() if e.side is not match.winning_side), None)
        was_lost = match.start_ply and first and first.best.chance <= 1 - WINNING
        key = "review.settled_at_start" if was_lost and not slips else "story.no_blame"
        yield Part("no_blame", None, say(key))


def _tell_open_line(review: Review, win: Win, told: list[Part]) -> Iterator[Part]:
    """Say where a line that won could have been broken, if no mistake that is `told` shows it."""
    match, moments = review.match, [part.moment for part in told if part.moment]
    clarity = max((clarity_of(match, each) for each in moments), default=Clarity.NONE)
    if clarity >= Clarity.CAUSE or (clarity > Clarity.HABIT and any(e.stop for e in moments)):
        return
    chance = find_open_line(review, win, {each.ply for each in moments})
    if chance and chance.stop and (clarity is Clarity.NONE or chance.has_reason):
        [threat] = (c for c in chance.stop.area if match.positions[-3].cells[c] is not win.side)
        move, place = describe_move(match.game, chance.better[0]), describe_cell(match.game, threat)
        text = say("story.open_line", number=chance.ply, move=move, place=place)
        yield Part(
            "open_line",
            chance.ply,
            text,
            (chance.stop.cell,),
            area=chance.stop.area,
            line=chance.better[:1],
        )
