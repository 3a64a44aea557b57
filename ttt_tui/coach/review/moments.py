"""Picks the moves of a reviewed game that are worth a closer look, and finds their ideas."""

from collections.abc import Collection, Mapping
from threading import Event
from typing import NamedTuple

from ttt_tui.coach.ideas import Finding, idea_of_mistake, ideas_in
from ttt_tui.coach.ideas.detection import find_ending, find_win
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.judging import Review
from ttt_tui.coach.review.verdicts import SIGHT, Verdict, turns_until
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Game, Side

EARLY_PLIES = 8
"""A deep mistake this early teaches least and is slowest to explain, so it is the last resort."""


class Moment(NamedTuple):
    """One move of a game, with the idea that explains it if one does."""

    ply: int
    """The number of the move, from 1."""
    verdict: Verdict
    finding: Finding | None
    follows_game: bool = False
    """Whether the finding's line is what was really played, and not best play."""

    @property
    def has_side_line(self) -> bool:
        """Whether its idea needs another position than the one after the move, to be seen."""
        if not self.finding or self.finding.line == (self.verdict.move,):
            return False
        return bool(self.finding.line) or self.verdict.label != "best"

    @property
    def line_follows_move(self) -> bool:
        """Whether the finding's line begins with the move that was played."""
        return bool(self.finding and self.finding.line[:1] == (self.verdict.move,))


def moment_at(review: Review, ply: int, stop: Event) -> Moment:
    """Return one of the judged moves, with what it missed or allowed."""
    verdict = review.judged[ply]
    finding = idea_of_mistake(review.match.game, verdict.analysis, verdict.move, stop)
    return Moment(ply, verdict, finding)


def find_lesson(review: Review, stop: Event, pupils: Collection[Side] = ()) -> Moment | None:
    """Return the mistake that the pupils can learn most from. By default they are `pupils_of`.

    If they lost without a mistake that an idea explains, a lesser slip of theirs will do. If they
    did not lose and made no mistake, it is the other side's.
    """
    match = review.match
    pupils = pupils or pupils_of(match)
    own = {ply: each for ply, each in review.judged.items() if each.side in pupils}
    winner = match.winning_side
    mistakes = _likely_lessons(review, own, stop, has_won=winner in pupils)
    lesson = min(mistakes, key=_obscurity, default=None)
    if lesson and lesson.finding:
        if lesson.finding.is_followable and lesson.finding.idea != "centre_column":
            return lesson
        last_chance = _last_chance(match, mistakes)
        is_same_move = last_chance and last_chance.ply == lesson.ply
        return lesson if is_same_move and lesson.finding.is_followable else last_chance or lesson
    if winner is not None and winner not in pupils:
        slips = [moment_at(review, ply, stop) for ply, each in own.items() if each.label == "fine"]
        return min((each for each in slips if each.finding), key=_obscurity, default=lesson)
    others = [side for side in SIDES if side not in pupils]
    if not lesson and any(v.side in others and v.is_instructive for v in review.judged.values()):
        return find_lesson(review, stop, others)
    return lesson


def find_best_move(review: Review, stop: Event) -> Moment | None:
    """Return the winner's finest move: the key move with the fewest others as good.

    It is one with an idea where possible. A win, a block and the centre are obvious, and come last.
    There is none if the one person at this keyboard lost.
    """
    match, winner = review.match, review.match.winning_side
    if match.has_local_person and winner not in _people(match):
        return None
    moments = []
    for ply, verdict in review.judged.items():
        if verdict.side is winner and verdict.is_key_move and verdict.label == "best":
            moments.append(Moment(ply, verdict, _idea_of_best_move(match.game, verdict, stop)))

    def merit(moment: Moment) -> tuple[bool, bool, bool, float]:
        finding = moment.finding
        is_obvious = bool(finding and finding.idea in {"win", "block", "centre_column"})
        attacks = bool(finding and not finding.is_warning)
        wrong = len(moment.verdict.wrong_moves) / len(moment.verdict.analysis.options)
        return not is_obvious, attacks, bool(finding), wrong

    return max(moments, key=merit, default=None)


def pupils_of(match: Match) -> Collection[Side]:
    """Return the one person at this keyboard, or else the loser, or else both sides."""
    here, winner = _people(match), match.winning_side
    return here if len(here) == 1 else SIDES if winner is None else [winner.other]


def _idea_of_best_move(game: Game, verdict: Verdict, stop: Event) -> Finding | None:
    """Return the idea behind a best move, which need not be the one that a hint would give."""
    if clearest_best(verdict.analysis).move == verdict.move:
        return next(ideas_in(game, verdict.analysis, stop), None)
    if turns_until("win", verdict.played) <= SIGHT:
        return find_win(game, verdict.analysis.position, verdict.move, stop)
    return None


def _people(match: Match) -> list[Side]:
    return [side for side in SIDES if match.players[side].is_local_person]


def _likely_lessons(
    review: Review, own: Mapping[int, Verdict], stop: Event, *, has_won: bool
) -> list[Moment]:
    """Return the plain mistakes among these moves or, if there are none, the deeper ones."""
    plies = [ply for ply, each in own.items() if each.is_instructive]
    if not has_won:  # Then a slower win is not what went wrong.
        plies = [ply for ply in plies if not _only_slows_win(own[ply])]
    if plain := [ply for ply in plies if _is_plain_lesson(own[ply])]:
        return [moment_at(review, ply, stop) for ply in plain]
    later = [moment_at(review, ply, stop) for ply in plies if ply > EARLY_PLIES]
    if any(each.finding and each.finding.is_followable for each in later):
        return later
    return [moment_at(review, ply, stop) for ply in plies if ply <= EARLY_PLIES] + later


def _only_slows_win(verdict: Verdict) -> bool:
    """Tell whether a move kept a win, and passed up nothing as glaring as a win at once."""
    return verdict.played.chance == 1 and turns_until("win", verdict.best) > 1


def _is_plain_lesson(verdict: Verdict) -> bool:
    """Tell whether a mistake is plain. By estimate, it must also have had a chance to lose."""
    return verdict.is_plain_mistake and (verdict.is_proven or verdict.is_costly)


def _obscurity(mistake: Moment) -> tuple[float, ...]:
    """Rank a mistake as a lesson, the lowest first. Among equals, the earliest is chosen."""
    verdict, finding = mistake.verdict, mistake.finding
    if not finding:
        return 3, -verdict.thrown_away
    if _is_plain_lesson(verdict):
        return 0, not verdict.is_costly, len(finding.line)
    if verdict.thrown_away and not verdict.is_proven:  # Each of these shows within two moves.
        return 1, -verdict.thrown_away
    # The centre shows at once, but it is a rule of thumb, and a threat is a reason.
    return (1 if finding.is_followable else 2), finding.idea == "centre_column", len(finding.line)


def _last_chance(match: Match, mistakes: list[Moment]) -> Moment | None:
    """Explain the threat that really won, from the last move that could have saved the game."""
    outcome = match.position.outcome
    losing = [each for each in mistakes if outcome and each.verdict.side.other is outcome.winner]
    if not (last := next((each for each in reversed(losing) if each.verdict.is_costly), None)):
        return None
    line = match.moves[last.ply - 1 : -2]
    ending = Ending(match.game, last.verdict.analysis.position, line, last.verdict.side.other)
    finding = find_ending(ending) if line else None
    return last._replace(finding=finding, follows_game=True) if finding else None
