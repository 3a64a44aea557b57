"""What a review says about each move of a game."""

from collections.abc import Callable, Mapping
from threading import Event
from typing import NamedTuple

from ttt_tui.coach.ideas.words import name_idea
from ttt_tui.coach.review import words
from ttt_tui.coach.review.judging import Review, confirm_suspects, take_first_look
from ttt_tui.coach.review.moments import Moment, explain_move, pupils_of
from ttt_tui.coach.review.story import Story, tell_story
from ttt_tui.coach.words import say_of_side
from ttt_tui.match import Match
from ttt_tui.text import say


class Commentary(NamedTuple):
    """A review and its story, with as many of its moves explained as have been worked out."""

    review: Review
    story: Story
    explained: Mapping[int, Moment]

    @classmethod
    def begin(
        cls, match: Match, stop: Event, on_progress: Callable[[float], object] = lambda share: None
    ) -> "Commentary":
        """Review a match only as far as its story needs, so that this shows soon."""
        pupils = pupils_of(match)
        review = take_first_look(match, stop, lambda share: on_progress(share / 2))
        review = confirm_suspects(review, stop, lambda share: on_progress((1 + share) / 2), pupils)
        story = tell_story(review._replace(suspects=frozenset()), stop)
        moments = (*story.mistakes, *(part.moment for part in story.parts if part.moment))
        return cls(review, story, {each.ply: each for each in moments})

    def completed(self, stop: Event) -> "Commentary":
        """Return it with every suspect confirmed, and every mistake explained."""
        review = confirm_suspects(self.review, stop)
        plies = [ply for ply, each in review.judged.items() if each.label in words.SIGNS]
        others = {
            ply: explain_move(review, ply, stop) for ply in plies if ply not in self.explained
        }
        return Commentary(review, self.story, {**others, **self.explained})

    @property
    def best_move(self) -> Moment | None:
        return next((part.moment for part in self.story.parts if part.kind == "best_move"), None)

    def moment(self, ply: int) -> Moment | None:
        """Return the move with this number, if somebody played it."""
        verdict = self.review.judged.get(ply)
        return self.explained.get(ply) or (verdict and Moment(ply, verdict))

    def is_mistake(self, moment: Moment) -> bool:
        """Return whether a move is shown beside a better one."""
        return moment.ply in self.explained and moment is not self.best_move

    def title(self, moment: Moment) -> str:
        """Return a heading for a move: whose it is, why it is singled out, and its idea."""
        key = "review.best_move_of" if moment is self.best_move else "review.move_of"
        key = "review.lesson_for" if moment == self.story.lesson else key
        title = say_of_side(self.review.match, moment.verdict.side, key)
        if not (finding := moment.finding):
            return title
        # A good move's idea may be one that a worse move would have allowed.
        is_avoided = moment is self.best_move and finding.is_warning and finding.line
        return f"{title}\n{say('review.trap_avoided') if is_avoided else name_idea(finding.idea)}"

    def comment(self, moment: Moment) -> str:
        """Say what there is to say of a move. That may be nothing."""
        match, verdict = self.review.match, moment.verdict
        if moment is self.best_move:
            return words.describe_praise(match, moment)
        if not self.is_mistake(moment):
            return words.describe_deed(match, verdict)
        cost = words.describe_cost(match, verdict) if verdict.label in words.SIGNS else ""
        return f"{cost} {words.describe_why(match, moment)}".strip()
