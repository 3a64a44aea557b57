"""What a review says about each move of a game, and which line of moves goes with it."""

from collections.abc import Callable
from threading import Event
from typing import NamedTuple

from ttt_tui.coach.ideas.words import name_idea
from ttt_tui.coach.review.judging import Review, confirm_suspects, take_first_look
from ttt_tui.coach.review.moments import Moment, find_best_move, find_lesson, moment_at, pupils_of
from ttt_tui.coach.review.words import (
    describe_best_move,
    describe_better,
    describe_both_moves,
    describe_decision,
    describe_good_move,
)
from ttt_tui.coach.words import describe_value, say_of_side
from ttt_tui.match import Match
from ttt_tui.text import say


class Commentary(NamedTuple):
    """A review, with as many of its moves explained as have been worked out so far."""

    review: Review
    lesson: Moment | None
    best_move: Moment | None = None
    mistakes: tuple[Moment, ...] = ()

    @classmethod
    def begin(
        cls, match: Match, stop: Event, on_progress: Callable[[float], object]
    ) -> "Commentary":
        """Review a match only as far as its pupils' own lesson needs, so that it shows soon."""
        pupils = pupils_of(match)
        review = take_first_look(match, stop, lambda share: on_progress(share / 2))
        review = confirm_suspects(review, stop, lambda share: on_progress((1 + share) / 2), pupils)
        lesson = find_lesson(review, stop)
        return cls(review, lesson if lesson and lesson.verdict.side in pupils else None)

    def completed(self, stop: Event) -> "Commentary":
        """Return it with every suspect confirmed, every mistake explained, and the best move."""
        review = confirm_suspects(self.review, stop)
        plies = [ply for ply, each in review.judged.items() if each.is_instructive]
        mistakes = tuple(moment_at(review, ply, stop) for ply in plies)
        lesson = self.lesson or find_lesson(review, stop)
        return Commentary(review, lesson, find_best_move(review, stop), mistakes)

    def moment(self, ply: int) -> Moment | None:
        """Return the move with this number, if somebody played it."""
        for each in (self.lesson, self.best_move, *self.mistakes):
            if each and each.ply == ply:
                return each
        verdict = self.review.judged.get(ply)
        return verdict and Moment(ply, verdict, None)

    def title(self, ply: int) -> str:
        """Return a heading for a move: whose it is, why it is singled out, and its idea."""
        if not (moment := self.moment(ply)):
            return ""
        key = "review.move_of"
        if moment in (self.lesson, self.best_move):
            key = "review.lesson_for" if moment is self.lesson else "review.best_move_of"
        title = say_of_side(self.review.match, moment.verdict.side, key)
        if not (finding := moment.finding):
            return title
        # A good move's idea may be one that a worse move would have allowed.
        is_avoided = moment is self.best_move and finding.is_warning and finding.line
        return f"{title}\n{say('review.trap_avoided') if is_avoided else name_idea(finding.idea)}"

    def comment(self, ply: int) -> str:
        """Say what there is to say of a move or, at either end, of the game."""
        review, match, moment = self.review, self.review.match, self.moment(ply)
        if ply in review.suspects:
            return say("coach.thinking")
        if not moment:
            return say("review.given") if ply else describe_decision(review)
        if moment is self.best_move:
            words = describe_best_move(match, moment)
        elif moment.verdict.label == "best":
            words = describe_good_move(match, moment.verdict)
        else:
            mistake, better = describe_both_moves(match, moment)
            words = f"✗ {mistake}\n◆ {better}"  # The board has these signs on the two moves.
        if ply == match.ply and (moment is not self.lesson or match.resigned is not None):
            return f"{words}\n{describe_decision(review)}"
        return words

    def brief_comment(self, ply: int) -> str:
        """Say for a small window only which move was better, or else what the move leads to."""
        if not (moment := self.moment(ply)):
            return self.comment(ply)
        if moment.verdict.label == "best":
            return describe_value(moment.verdict.played)
        return describe_better(self.review.match, moment.verdict)
