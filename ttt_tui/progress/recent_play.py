"""How the player has been playing lately: their key moves, and the ideas that cost them games."""

from collections import Counter
from threading import Event
from typing import NamedTuple

from ttt_tui.coach.ideas import Idea
from ttt_tui.coach.review.judging import KeyMoves, review_match
from ttt_tui.coach.review.moments import find_lesson
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Move


class CostlyMistake(NamedTuple):
    """The mistake that cost the player a game."""

    moves: tuple[Move, ...]
    """The moves that came before it."""
    idea: Idea


class Performance(NamedTuple):
    """How the player did in one game."""

    key_moves: KeyMoves
    mistake: CostlyMistake | None = None
    """The lesson of a game that they lost, or drew after missing a win."""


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
    """Review a finished match for the first person at this keyboard."""
    side = next(side for side in SIDES if match.players[side].is_local_person)
    review, winner = review_match(match, stop), match.winning_side
    lesson = None if winner is side else find_lesson(review, stop, [side])
    mistake = None
    if lesson and lesson.finding and lesson.verdict.side is side:
        could_have_won = not lesson.finding.is_warning or lesson.verdict.best.chance > 0.5
        if winner is not None or could_have_won:
            mistake = CostlyMistake(match.moves[: lesson.ply - 1], lesson.finding.idea)
    return Performance(review.key_moves(side), mistake)
