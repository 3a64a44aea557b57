"""Tells of the moves that a story singles out: what each gave up, and what was better."""

from collections.abc import Callable, Iterator
from functools import partial

from ttt_tui.coach.ideas import horizon
from ttt_tui.coach.ideas.small_boards import boards_given, has_safe_cell
from ttt_tui.coach.ideas.words import name_gain
from ttt_tui.coach.review.blame import GIFTS, Blame
from ttt_tui.coach.review.endings import tell_ending
from ttt_tui.coach.review.judging import Review
from ttt_tui.coach.review.moments import (
    RUNNING_OUT,
    Moment,
    came_true,
    ended_early,
    is_past_opening,
    was_played,
)
from ttt_tui.coach.review.parts import Part
from ttt_tui.coach.review.verdicts import NOISE, WINNING, Verdict, turns_until
from ttt_tui.coach.review.winning import OPENS
from ttt_tui.coach.review.words import (
    describe_gift,
    describe_merit,
    describe_prevention,
    describe_why,
)
from ttt_tui.coach.words import board_number, describe_choice, describe_move, sentence, tell
from ttt_tui.match import Match
from ttt_tui.rules import Side
from ttt_tui.text import say


def tell_lead(review: Review, side: Side, turn: Moment | None = None) -> Iterator[Part]:
    """Say when a side was last winning, unless that was in the opening or the `turn` says it."""
    match = review.match
    for first, last in _winning_spells(review, side)[-1:]:
        if is_past_opening(match.game, last) and not (turn and turn.ply == last):
            key = "story.lead" if last - first > 1 else "story.brief_lead"
            yield Part("lead", last, tell(match, side, key, first=first, last=last))


def tell_turn(review: Review, turn: Moment) -> Part:
    """Say what a mistake that changed the result gave up, and what tells it from a better move."""
    match, side = review.match, turn.verdict.side
    since = next((first for first, last in _winning_spells(review, side) if last == turn.ply), None)
    later = [each for ply, each in review.judged.items() if ply > turn.ply and each.is_mistake]
    if since is not None:
        key = "story.was_winning" if turn.ply - since > 2 else "story.could_win"
    else:
        is_unpunished = any(each.side is not side for each in later) or match.winning_side is side
        key = "story.unpunished" if is_unpunished else "story.turned"
    move = describe_choice(match, turn.verdict.analysis.position, turn.verdict.move)
    opening = tell(match, side, key, first=since, number=turn.ply, move=move)
    brief = _tell_turn_briefly(match, turn, was_winning=since is not None)
    text = f"{opening} {_reason(review, turn)}"
    return part_about("turning_point", turn, text)._replace(brief=brief)


def _tell_turn_briefly(match: Match, turn: Moment, *, was_winning: bool) -> str:
    """Name a better move than a turning point, and in a few words what tells the two apart."""
    game, verdict, finding = match.game, turn.verdict, turn.finding
    move = describe_choice(match, verdict.analysis.position, turn.better[0])
    say_of_turn = partial(tell, match, verdict.side, number=turn.ply, move=move)
    is_stuck = not (game.is_exact or has_safe_cell(verdict.analysis.position))
    if (turn.is_too_deep or is_stuck) and (merit := describe_merit(game, turn)):
        return say_of_turn("story.aside_merit", merit=merit)
    if is_stuck and not turn.has_reason:
        return say_of_turn("story.aside_stuck")
    if not game.is_exact:
        return _tell_as_an_aside(match, turn, say_of_turn)
    if turn.stop and turn.stop.how in OPENS:
        return say_of_turn("story.opened")
    is_trap = finding and finding.is_trap
    if not is_trap and (allowed := _tell_what_it_allowed(match, turn)):
        return allowed
    kind = "deep" if turn.is_too_deep else "stop" if turn.stop else "trap" if is_trap else "better"
    key = "story.winning_brief" if was_winning else "story.turned_brief"
    return say_of_turn(key, why=say(f"story.where_{kind}", move=move))


def _tell_as_an_aside(match: Match, turn: Moment, say_of_turn: Callable[..., str]) -> str:
    """Mention a turning point of Ultimate. An estimate that nobody could follow is not blamed."""
    game, given = match.game, turn.board_given_up(match.game, turn.verdict.move)
    cost, merit = describe_gift(game, turn), describe_merit(game, turn)
    if turn.idea in RUNNING_OUT and turn.finding and turn.finding.is_warning:
        key = "story.aside_running_out" if was_played(match, turn) else "story.aside_risk"
        if cost:
            return f"{say_of_turn(key)} {describe_prevention(match, turn, turn.finding)}"
        fault = say_of_turn(key)
    elif turn.is_too_deep or (cost and not (merit or turn.has_reason)):
        return say_of_turn("story.aside_sacrifice" if cost and not given else "story.aside_deep")
    elif turn.stop and turn.stop.how == "builds":
        fault = say_of_turn("story.aside_builds", board=board_number(game, turn.stop.cell))
    elif given and not was_played(match, turn):
        fault = say_of_turn("story.aside_offer", given=given)
    else:
        fault = say_of_turn("story.aside_turned")
    instead = say_of_turn("better.instead_with" if merit else "better.instead", merit=merit)
    return f"{fault} {instead}"


def _tell_what_it_allowed(match: Match, mistake: Moment) -> str:
    """Say in few words what a move let the other side do, if it has such an idea."""
    game, verdict, finding = match.game, mistake.verdict, mistake.finding
    if not (finding and finding.is_warning):
        return ""
    key = "story.allowed" if was_played(match, mistake) else "story.possible"
    played, gain = describe_move(game, verdict.move), name_gain(match, finding)
    fault = tell(match, verdict.side, key, number=mistake.ply, move=played, gain=gain)
    return f"{fault} {say('better.instead', move=describe_move(game, mistake.better[0]))}"


def tell_chance(kind: str, review: Review, moment: Moment) -> Part:
    """Say where a better move would have stopped the win."""
    match = review.match
    move = describe_choice(match, moment.verdict.analysis.position, moment.verdict.move)
    opening = tell(match, moment.verdict.side, "story.missed_chance", number=moment.ply, move=move)
    part = part_about(kind, moment, f"{opening} {_reason(review, moment)}")
    can_be_cut = match.game.is_exact or kind == "missed_chance"
    return part._replace(brief=_tell_chance_briefly(match, moment) if can_be_cut else None)


def _tell_chance_briefly(match: Match, chance: Moment) -> str | None:
    """Say only what a move allowed, which line it left open, or which small board it lost."""
    move = describe_choice(match, chance.verdict.analysis.position, chance.better[0])
    if not match.game.is_exact:
        losses = (each for each in tell_ending(match, named=[chance.ply]) if each.ply == chance.ply)
        # A sacrifice would make no sense without its reason.
        instead = f" {say('better.instead', move=move)}" * (not chance.board_given_up(match.game))
        return next((f"{each.text}{instead}" for each in losses), None)
    if not chance.stop:
        return _tell_what_it_allowed(match, chance) or None
    key = "story.could_break" if chance.stop.how == "breaks" else "story.could_stop"
    return sentence(
        "story.opened" if chance.stop.how in OPENS else key, number=chance.ply, move=move
    )


def _reason(review: Review, mistake: Moment) -> str:
    """Say what tells a mistake from a better move, without threats that the game never saw."""
    match = review.match
    is_evident = mistake.idea in RUNNING_OUT or mistake.ply == match.ply - 1
    if is_evident or came_true(match, mistake) or ended_early(review):
        return describe_why(match, mistake)
    if 1 < (turns := turns_until("loss", mistake.verdict.played)) <= horizon(match.game):
        why = describe_why(match, mistake._replace(finding=None))
        rival = mistake.verdict.side.other
        later = (e for n, e in review.judged.items() if n > mistake.ply and e.side is not rival)
        stayed_lost = match.winning_side is rival and not any(e.best.chance for e in later)
        missed = tell(match, rival, "story.missed_it" if stayed_lost else "story.other_way")
        return f"{why} {missed}" if mistake.ply + 2 * turns <= match.ply else why
    return f"{describe_why(match, mistake)} {say('story.other_way')}"


def with_cure(review: Review, part: Part, blame: Blame) -> Part:
    """Add to the gift of a small board any move that would have avoided it."""
    if part.kind != "sent" or not part.ply:
        return part
    match = review.match
    cures = [e for e in blame.chances if e.ply == part.ply and e.stop and e.stop.how in GIFTS]
    if not cures or (blame.main and blame.main.ply == part.ply):
        return _with_no_cure(match, part, review.verdicts[part.ply - 1])
    move = describe_choice(match, cures[0].verdict.analysis.position, cures[0].better[0])
    cure = sentence("better.safe_for_now" if cures[0].only_delays else "better.safe", move=move)
    brief = None if blame.clearer and blame.clearer.ply == part.ply else part.text
    return part_about("sent", cures[0], f"{part.text} {cure}")._replace(brief=brief)


def _with_no_cure(match: Match, part: Part, verdict: Verdict) -> Part:
    """Add to the gift of a small board that the best safe cell would have done no better."""
    position = verdict.analysis.position
    safe = (each for each in verdict.analysis.options if not boards_given(position, each.move))
    best = max(safe, key=lambda each: each.chance, default=None)
    if not best or best == verdict.played or best.chance > verdict.played.chance + NOISE:
        return part
    aside = sentence("better.no_better", move=describe_choice(match, position, best.move))
    return part._replace(text=f"{part.text} {aside}", brief=part.text)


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


def part_about(kind: str, moment: Moment, text: str) -> Part:
    """Return a part about one move, with its cell and, after a mistake, that of a better one."""
    moves = [moment.verdict.move, *moment.better[: kind != "best_move"]]
    cells = tuple(map(moment.verdict.analysis.position.cell_for, moves))
    return Part(kind, moment.ply, text, cells, moment)
