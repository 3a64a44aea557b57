"""Tells a game as it was played, in a few sentences: how it ended, where it turned, and why."""

from collections.abc import Collection, Iterator
from itertools import product
from threading import Event
from typing import NamedTuple

from ttt_tui.coach.ideas import Idea, horizon
from ttt_tui.coach.review.endings import Part, tell_ending, tell_threat
from ttt_tui.coach.review.judging import Review
from ttt_tui.coach.review.moments import (
    Moment,
    explain_move,
    find_best_move,
    find_last_chance,
    find_trap,
    find_turning_point,
    is_past_opening,
    led_to,
    pupils_of,
    was_played,
)
from ttt_tui.coach.review.verdicts import turns_until
from ttt_tui.coach.review.winning import Win
from ttt_tui.coach.review.words import describe_praise, describe_sending, describe_why
from ttt_tui.coach.words import describe_choice, describe_move, sentence, tell
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Side
from ttt_tui.text import catalogue, say

MOST_WORDS, WORDS_OF_ADVICE = 90, 18
BY_IMPORTANCE = "turning_point", "last_chance", "missed_chance", "sent", "lead", "threat", "opening"
GIFTS = {"gives_board", "free_choice"}
WINNING = 0.65
"""The estimated chance from which a side is said to have been winning."""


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
    match, win = review.match, Win.of(review.match)
    pupils, winner = pupils or pupils_of(match), match.winning_side
    own = [n for n, each in review.judged.items() if each.side in pupils and each.is_instructive]
    moments = [explain_move(review, ply, stop) for ply in own]
    turn, seen = find_turning_point(review, moments), [each for each in moments if each.has_reason]
    parts = tell_ending(match)
    if winner is None or winner in pupils:
        if winner is not None and (best := find_best_move(review, winner, stop)):
            parts.insert(0, _part("best_move", best, describe_praise(match, best)))
        elif match.outcome and winner is None:
            leads = [part for side in SIDES for part in _tell_lead(review, side, turn)]
            parts += leads or ([] if turn else [Part("no_chances", None, say("story.no_chances"))])
        parts += [_tell_turn(review, turn)] if turn else []
        lesson, parts = _main_mistake(parts, seen), _shortened(parts, MOST_WORDS)
        return Story(parts, _worth_retrying(seen, parts), lesson, _idea_of(lesson))

    # To a player who lost, a slower win matters only if the quick one was there to be seen.
    seen = [e for e in seen if e.verdict.is_plain_mistake or not e.verdict.only_slows_win]
    chance = win and find_last_chance(review, win, stop)
    others = [*seen, *filter(None, [chance, win and find_trap(review, win, stop)])]
    if win and win.boards:  # The ending has told of the last move.
        others = [each for each in others if each.ply < match.ply - 1]
        if seen and seen[-1].ply == match.ply - 1:
            move = describe_choice(match, match.positions[-3], seen[-1].better[0])
            text = f"{parts[-1].text} {sentence('story.avoidable', move=move)}"
            parts[-1] = parts[-1]._replace(text=text)
    # Beside a turning point, only a proven lead that had ended before it adds anything.
    leads = [*_tell_lead(review, winner.other, turn)]
    parts += (e for e in leads if not turn or (match.game.is_exact and (e.ply or 0) < turn.ply))
    if turn:
        parts += _tell_turned_loss(review, turn, others)
    else:
        if win and not win.boards:
            parts[1] = tell_threat(win, how=True)
        slips = [each for each in reversed(moments) if each.verdict.is_mistake]
        slips = [each for each in slips if each.verdict.played.chance < 0.5]
        parts += _tell_slow_loss(review, slips, chance, others)
    lesson = _main_mistake(parts, seen)
    gifts = (e.moment for e in parts if e.moment and _idea_of(e.moment) != "no_safe_cell")
    blamed = {each.ply for each in gifts if led_to(win, each)}
    rest = (part for part in parts[1:] if not (part.kind == "sent" and part.ply in blamed))
    parts[1:] = sorted(rest, key=lambda part: part.ply or 0)
    parts = _shortened(parts, MOST_WORDS - WORDS_OF_ADVICE)
    idea, habit = _advice_after(review, parts, lesson)
    habit = "habit.play_on" if match.resigned is not None and not idea else habit
    parts.append(Part("advice", None, say(habit)))
    return Story(parts, _worth_retrying(seen, parts), lesson, idea)


def _worth_retrying(mistakes: list[Moment], parts: list[Part]) -> tuple[Moment, ...]:
    """Leave out the moves that are only doubtful, unless the story speaks of them."""
    told = {part.ply for part in parts if part.moment}
    return tuple(
        each
        for each in mistakes
        if each.verdict.is_mistake or each.verdict.is_plain_mistake or each.ply in told
    )


def _advice_after(review: Review, told: list[Part], main: Moment | None) -> tuple[Idea | None, str]:
    """Return the idea that cost a game, and the key of the habit that would have helped.

    It is that of a mistake that the story tells of, unless the ending itself has more to teach.
    """
    match, win = review.match, Win.of(review.match)
    lessons = [e for part in told if (e := part.moment) and _idea_of(e) and was_played(match, e)]
    lessons = [e for e in lessons if _idea_of(e) != "waiting_threat" or led_to(win, e)]
    clear = [e for e in lessons if e.verdict.is_plain_mistake or led_to(win, e)]
    lesson = max(clear or lessons, key=lambda each: each is main, default=None)
    idea, last = _idea_of(lesson), review.judged.get(match.ply - 1)
    is_slip = last and last.is_plain_mistake and turns_until("loss", last.played) == 1
    if win and (is_slip or not lesson):
        idea = win.finding.idea if win.finding else idea
        if win.boards:
            idea = "sends_to_win" if win.was_a_gift else "no_safe_cell"
        elif idea == "under_threat" and not is_slip:
            idea = "waiting_threat"  # Hardly any other move was left.
    elif lesson and lesson.finding and not lesson.finding.is_warning:
        is_attack = 1 < turns_until("win", lesson.verdict.best) <= horizon(match.game)
        return idea, "habit.attack" if is_attack else f"habit.{idea}"
    return idea, f"habit.{idea}" if f"habit.{idea}" in catalogue().messages else "habit.any"


def _main_mistake(parts: list[Part], seen: list[Moment]) -> Moment | None:
    """Return the first mistake in a story that a person could have seen, or else the first."""
    told = [part.moment for part in parts if part.moment and part.kind != "best_move"]
    return next((each for each in (*told, *seen) if each.has_reason), next(iter(told), None))


def _idea_of(mistake: Moment | None) -> Idea | None:
    if mistake and mistake.stop and mistake.stop.how not in {"takes", "breaks", "opens"}:
        return mistake.stop.how
    return mistake.finding.idea if mistake and mistake.finding and mistake.has_reason else None


def _tell_turned_loss(review: Review, turn: Moment, chances: list[Moment]) -> Iterator[Part]:
    """Say where a lost game turned, and then of one more mistake if that is easier to see."""
    win = Win.of(review.match)
    is_clear = turn.has_reason and led_to(win, turn)
    later = [each for each in chances if each.ply > turn.ply and each.verdict.is_plain_mistake]
    others = later if is_clear else [each for each in chances if each.ply != turn.ply]
    stops = (each for each in others if each.stop and not is_clear)
    told, other = _tell_turn(review, turn), _clearest(review.match, others) or next(stops, None)
    if turn.is_too_deep and other and (other.ply > turn.ply or not review.match.game.is_exact):
        told = told._replace(text=told.brief or "")  # The rest teaches.
    yield told
    if other:
        part = _tell_chance("missed_chance", review.match, other)
        is_cure = other.has_reason and led_to(win, other) and not is_clear
        is_needed = (is_cure or not turn.has_reason) and not (win and win.was_a_gift)
        yield part if is_needed else part._replace(brief="")


def _tell_slow_loss(
    review: Review, slips: list[Moment], chance: Moment | None, others: list[Moment]
) -> Iterator[Part]:
    """Say of a loss with no turning point how it began, and where it could have been resisted."""
    match, win, clearest = review.match, Win.of(review.match), _clearest(review.match, others)
    slips = [each for each in slips if not (chance and chance.ply == each.ply)]
    if slip := next((each for each in slips if each.finding), next(iter(slips), None)):
        is_centre = slip.finding and slip.finding.idea == "centre_column"
        key = "story.opening_centre" if is_centre else "story.opening"
        text = tell(match, slip.verdict.side, key, number=slip.ply)
        yield _part("opening", slip, text)._replace(brief="")
    if clearest and not (chance and chance.ply == clearest.ply):
        yield _tell_chance("missed_chance", match, clearest)._replace(brief="")
    if chance:
        yield _tell_chance("last_chance", match, chance)
    is_blamed = any(each and each.finding for each in (clearest, chance))
    if match.resigned is None and not (is_blamed or (win and win.was_a_gift)):
        key = "review.settled_at_start" if match.start_ply and not slips else "story.no_blame"
        yield Part("no_blame", None, say(key))


def _clearest(match: Match, mistakes: list[Moment]) -> Moment | None:
    """Return the mistake that is easiest to see, of those that are plain or led to the win."""
    win, ranked = Win.of(match), {}
    for each in mistakes:
        is_plain, led_to_win = each.verdict.is_plain_mistake, led_to(win, each)
        gave_board = led_to_win and _idea_of(each) in GIFTS
        if each.has_reason and (is_plain or led_to_win):
            ranked[gave_board, is_plain, bool(each.finding), each.ply] = each
    return ranked[max(ranked)] if ranked else None


def _tell_lead(review: Review, side: Side, turn: Moment | None = None) -> Iterator[Part]:
    """Say when a side was last winning, unless that was in the opening or the `turn` says it."""
    match = review.match
    for first, last in _winning_spells(review, side)[-1:]:
        if is_past_opening(match.game, last) and not (turn and turn.ply == last):
            key = "story.lead" if last - first > 1 else "story.brief_lead"
            yield Part("lead", last, tell(match, side, key, first=first, last=last), brief="")


def _tell_turn(review: Review, turn: Moment) -> Part:
    """Say what a mistake that changed the result gave up, and what tells it from a better move."""
    match, side = review.match, turn.verdict.side
    since = next((first for first, last in _winning_spells(review, side) if last == turn.ply), None)
    later = [each for ply, each in review.judged.items() if ply > turn.ply and each.is_mistake]
    if since is not None:
        key = "story.was_winning" if turn.ply - since > 2 else "story.could_win"
    else:
        is_unpunished = any(each.side is not side for each in later) or match.winning_side is side
        key = "story.unpunished" if is_unpunished else "story.turned"
    move = describe_move(match.game, turn.verdict.move)
    opening = tell(match, side, key, first=since, number=turn.ply, move=move)
    if turn.is_too_deep:
        key = "story.turned_deep" if since is None else "story.winning_deep"
        better = describe_move(match.game, turn.better[0])
        text = tell(match, side, key, number=turn.ply, move=better)
        part = _part("turning_point", turn, f"{text} {describe_sending(match, turn)}".strip())
        return part._replace(brief=say("story.turned_unseen", number=turn.ply))
    return _with_reason("turning_point", match, turn, opening)


def _tell_chance(kind: str, match: Match, moment: Moment) -> Part:
    """Say where a better move would have stopped the win. Only one with a reason is blamed."""
    side, number = moment.verdict.side, moment.ply
    move = describe_move(match.game, moment.verdict.move)
    better = describe_move(match.game, moment.better[0])
    if moment.stop and not moment.has_reason:
        return _part(kind, moment, say("story.hindsight", number=number, move=better))
    opening = tell(match, side, "story.missed_chance", number=number, move=move)
    part = _with_reason(kind, match, moment, opening)
    if not led_to(Win.of(match), moment):
        return part
    cell = moment.finding.cells[0] if moment.finding else match.cell_of(number)
    board = match.game.shape.small_board_of(cell)
    key = "story.could_save" if _idea_of(moment) in GIFTS else "story.could_stop"
    brief = tell(match, side.other, key, number=number, move=better, board=(board or 0) + 1)
    return part._replace(brief=brief)


def _with_reason(kind: str, match: Match, moment: Moment, opening: str) -> Part:
    move = describe_choice(match, moment.verdict.analysis.position, moment.better[0])
    why = describe_why(match, moment)
    if moment.finding and not was_played(match, moment):
        turns = turns_until("loss", moment.verdict.played)
        forced = tell(match, moment.verdict.side.other, "story.allowed_win", move=move, moves=turns)
        why = forced if turns <= horizon(match.game) else f"{why} {say('story.other_way')}"
    part = _part(kind, moment, f"{opening} {why}")
    return part._replace(brief=f"{opening} {sentence('better.other', move=move)}")


def _winning_spells(review: Review, side: Side) -> list[tuple[int, int]]:
    """Return the first and last move of each stretch in which a side kept a win in hand."""
    spells: list[tuple[int, int]] = []
    for ply, each in review.judged.items():
        if each.side is side and each.best.chance >= WINNING:
            goes_on = spells and spells[-1][1] == ply - 2
            if goes_on and not is_past_opening(review.match.game, ply - 2):
                goes_on = not review.judged[ply - 2].is_mistake  # A bad opening was no lead.
            spells.append((spells.pop()[0] if goes_on else ply, ply))
    return spells


def _part(kind: str, moment: Moment, text: str) -> Part:
    """Return a part about one move, with its cell and, after a mistake, that of a better one."""
    moves = [moment.verdict.move, *moment.better[: kind != "best_move"]]
    cells = tuple(map(moment.verdict.analysis.position.cell_for, moves))
    return Part(kind, moment.ply, text, cells, moment)


def _shortened(parts: list[Part], words: int) -> list[Part]:
    """Start from the briefest story, and tell as many parts in full as there are words for."""
    told = [each if each.brief is None else each._replace(text=each.brief) for each in parts]
    # Later parts come first, except that of the last board, whose brief form says nearly as much.
    order = sorted(
        range(len(parts)), key=lambda n: (parts[n].kind == "sent" and bool(parts[n].brief), -n)
    )
    for kind, index in product(BY_IMPORTANCE, order):
        fuller = [*told[:index], parts[index], *told[index + 1 :]]
        if parts[index].kind == kind and sum(len(e.text.split()) for e in fuller) <= words:
            told = fuller
    return [each for each in told if each.text]
