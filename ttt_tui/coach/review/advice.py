"""Chooses the one habit that a loser should take into the next game."""

from ttt_tui.coach.ideas import Finding, Idea, horizon
from ttt_tui.coach.ideas.small_boards import has_safe_cell
from ttt_tui.coach.review.judging import Review
from ttt_tui.coach.review.moments import Moment, ended_early, led_to, was_played
from ttt_tui.coach.review.parts import Part
from ttt_tui.coach.review.verdicts import WINNING, turns_until
from ttt_tui.coach.review.winning import OPENS, Win
from ttt_tui.rules import Game
from ttt_tui.text import catalogue, say
from ttt_tui.threats import threats_made, winning_cells

ATTACKS = {"odd_even": "spare_moves", "spare_moves": "spare_moves", "no_safe_cell": "corner"}
"""The habits that would have found a missed win, where that did not lie in making threats."""
RUN_OUT = {"odd_even", "spare_moves", "under_threat", "waiting_threat"}
"""The ideas by which a player is left to play under a threat."""


def advise(
    review: Review, told: list[Part], main: Moment | None, ending: Finding | None
) -> tuple[Idea | None, str]:
    """Return the idea that cost a game, and the advice that would have helped.

    It is that of a mistake that the story has `told`, unless the `ending` itself has more to teach.
    """
    match, win, lesson = review.match, Win.of(review.match), _lesson(review, told, main)
    last, idea = review.judged.get(match.ply - 1), lesson and lesson.idea
    is_slip = last and last.is_plain_mistake and turns_until("loss", last.played) == 1
    habit = idea or ("any" if match.resigned is None else "play_on")
    if win and (is_slip or not lesson):
        idea = _idea_of_ending(win, told, ending.idea if ending else idea, is_slip=bool(is_slip))
        opened = [e for e in _explained(told) if e.stop and e.stop.how in OPENS and not is_slip]
        habit = "on_top" if opened else idea or habit
    elif lesson and _missed_attack(review, lesson):
        habit = ATTACKS.get(habit, "attack")
    elif lesson and (trap := lesson.finding) and trap.is_trap:
        habit = _against_trap(match.game, lesson, trap)
    if habit == "forbidden_cells":
        habit = _against_running_out(told, lesson)
    elif habit == "gives_board":
        habit = _against_gifts(match.game, told, lesson)
    return idea, say(f"habit.{habit}" if f"habit.{habit}" in catalogue().messages else "habit.any")


def _idea_of_ending(win: Win, told: list[Part], idea: Idea | None, *, is_slip: bool) -> Idea | None:
    """Return the idea to learn from how a game ended, given the one by which it was won."""
    positions = win.match.positions
    if win.boards:
        return "sends_to_win" if win.was_a_gift else "no_safe_cell"
    if idea == "under_threat" and winning_cells(positions[-3], win.side):
        return "block"  # Any other move would have lost too.
    if is_slip or idea not in RUN_OUT:
        return idea
    turns = (positions[each.ply] for each in told if each.kind == "turning_point" and each.ply)
    if any(each.threats(win.side) & win.threats for each in turns):
        return "spare_moves"  # The threat already stood, and the game could still be saved.
    return idea if idea == "odd_even" else "waiting_threat"


def _against_trap(game: Game, mistake: Moment, trap: Finding) -> str:
    """Return the habit that fits the way in which a better move would have met a trap."""
    own, reply, *_ = trap.line
    after = trap.start.after(own)
    if reply == own and (after.cell_for(reply) in trap.area(game) or threats_made(after, reply)):
        return "on_top"
    if mistake.cell_opened(game) is not None:
        return "under_threat"
    breaks_line = trap.start.cell_for(mistake.better[0]) in trap.area(game)
    is_new_stack = trap.idea == "stacked_threats" and not trap.stood_already
    return "stack" if is_new_stack and not breaks_line else trap.idea


def _against_running_out(told: list[Part], lesson: Moment | None) -> str:
    """Return the habit that fits the way in which a player ran short of safe cells."""
    if lesson and lesson.finding:
        return "no_safe_cell"
    return "safe_cells" if any(part.kind == "sent" for part in told) else "forbidden_cells"


def _against_gifts(game: Game, told: list[Part], lesson: Moment | None) -> str:
    """Return the plain rule to give no board away, unless the story itself speaks against it."""
    if gifts := [e for p in told if (e := p.moment) and e.costs_board(game)]:
        return "sacrifice" if has_safe_cell(gifts[0].verdict.analysis.position) else "safe_cells"
    ran_out = any(part.kind == "no_safe_cell" for part in told)
    return "safe_cells" if ran_out and lesson and lesson.only_delays else "gives_board"


def _lesson(review: Review, told: list[Part], main: Moment | None) -> Moment | None:
    """Return the mistake with most to teach: one that the game bore out, and the main one first."""
    match, win = review.match, Win.of(review.match)
    # What came before the loser was last said to be winning did not lose the game.
    moments = [e for p in told if (e := p.moment)] if match.game.is_exact else _explained(told)
    leads = (each.ply for each in moments if each.verdict.best.chance >= WINNING)
    since, lessons = max(leads, default=0), []
    middle = match.game.columns // 2
    has_open_line = any(part.kind == "open_line" for part in told)
    for each in _explained(told):
        is_stray = each.idea == "waiting_threat" and not led_to(win, each)
        is_stray = is_stray or (
            each.idea == "centre_column" and (has_open_line or each.better[0] != middle)
        )
        is_real = was_played(match, each) or ended_early(review)
        is_seen = (each.has_reason or each is main) and is_real and not is_stray
        if each.idea and is_seen and (each.ply >= since or each.verdict.is_plain_mistake):
            lessons.append(each)
    clear = [
        e
        for e in lessons
        if e.verdict.is_plain_mistake or led_to(win, e) or _missed_attack(review, e)
    ]
    return max(clear or lessons, key=lambda each: each is main, default=None)


def _explained(told: list[Part]) -> list[Moment]:
    return [part.moment for part in told if part.moment and not part.is_cut_short]


def _missed_attack(review: Review, mistake: Moment) -> bool:
    is_own = mistake.finding is not None and not mistake.finding.is_warning
    return is_own and 1 < turns_until("win", mistake.verdict.best) <= horizon(review.match.game)
