"""How the player has been playing lately: their key moves, and the ideas that cost them games."""

from collections import Counter
from threading import Event
from typing import NamedTuple

from ttt_tui.coach.ideas import Idea
from ttt_tui.coach.review.comments import Commentary
from ttt_tui.coach.review.judging import KeyMoves
from ttt_tui.coach.review.moments import pupils_of
from ttt_tui.match import Match
from ttt_tui.rules import Move


class CostlyMistake(NamedTuple):
    """The mistake that cost the player a game."""

    moves: tuple[Move, ...]
    """The moves that came before it, or none if no one move was to blame."""
    idea: Idea


class Performance(NamedTuple):
    """How the player did in one game."""

    key_moves: KeyMoves
    mistake: CostlyMistake | None = None
    """What cost them a game that they lost, or drew after missing a win."""


class RecentPlay(NamedTuple):
    """How the player did in each of their last games."""

    games: tuple[Performance, ...] = ()
    """The oldest first."""

    @property
    def key_moves(self) -> KeyMoves:
        """The key moves of all the games together."""
        counts = [game.key_moves for game in self.games]
        return KeyMoves(sum(each.found for each in counts), sum(each.total for each in counts))

    @property
    def accuracies(self) -> tuple[float, ...]:
        """The accuracy in each game that had a key move."""
        shares = (game.key_moves.accuracy for game in self.games)
        return tuple(share for share in shares if share is not None)

    @property
    def mistakes(self) -> list[CostlyMistake]:
        """The mistakes that cost a game, the newest first."""
        return [game.mistake for game in reversed(self.games) if game.mistake]

    @property
    def costliest(self) -> list[tuple[Idea, int]]:
        """Each idea with the number of games that it cost, the costliest first."""
        return Counter(mistake.idea for mistake in self.mistakes).most_common()


def performance(match: Match, stop: Event) -> Performance:
    """Review a finished match for the one person at this keyboard."""
    [side], (review, story, _) = pupils_of(match), Commentary.begin(match, stop)
    lesson, mistake = story.lesson, None
    could_have_won = lesson and lesson.verdict.best.chance > 0.5
    if story.idea and (match.winning_side is side.other or (not match.winner and could_have_won)):
        is_on_idea = lesson and lesson.finding and lesson.finding.idea == story.idea
        before = match.moves[: lesson.ply - 1] if lesson and is_on_idea else ()
        mistake = CostlyMistake(before, story.idea)
    return Performance(review.key_moves(side), mistake)
