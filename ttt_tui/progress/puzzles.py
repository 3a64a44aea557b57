"""The player's progress in puzzles, worked out from the list of all that has happened in them."""

from collections.abc import Mapping
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple, Self

from ttt_tui.coach.review.verdicts import SIGHT
from ttt_tui.progress.ratings import LOSS, WIN, Rating
from ttt_tui.rules import Game
from ttt_tui.storage.records import PuzzleEvent

DEEPEST = 7
"""In moves of one side. Beyond this a puzzle is guesswork for a person."""
ESTIMATED_LEVELS = 2
"""Where values are estimated, the ideas that no count of moves measures add so many levels."""
FIRST_DIFFICULTY, LEVEL_WIDTH = 600, 200
"""The rating of a puzzle of level 1, and how much each level adds."""
MISSES_KEPT = 20
SOLVES_PER_MISS, MOST_SOLVES_OWED = 2, 4
"""A missed idea comes back until it has been solved so often, for one miss and for many."""


def deepest(game: Game) -> int:
    """Return the most moves that a puzzle asks one to see. Estimators prove only a few."""
    return min(game.size // 3, DEEPEST if game.is_exact else SIGHT)


def top_level(game: Game) -> int:
    return deepest(game) + (0 if game.is_exact else ESTIMATED_LEVELS)


def difficulty_of(level: int) -> int:
    """Return the rating of a level's puzzles."""
    return FIRST_DIFFICULTY + LEVEL_WIDTH * (level - 1)


class DailyResult(NamedTuple):
    """How one day's puzzle has gone."""

    wrong_tries: int = 0
    solved: bool = False

    def after(self, event: PuzzleEvent) -> "DailyResult":
        """Return the result with one more event. The first solve stands."""
        if self.solved:
            return self
        in_all_windows = self.wrong_tries + (event.kind == "wrong")
        return DailyResult(max(in_all_windows, event.wrong_tries), event.kind == "solved")


class PuzzleProgress(NamedTuple):
    """Where the player stands in one game's puzzles."""

    top_level: int
    rating: Rating = Rating(FIRST_DIFFICULTY + LEVEL_WIDTH / 2)
    placed: int = 1
    """The highest level that the player's games have suggested."""
    streak: int = 0
    best: int = 0
    """The longest streak."""
    missed: tuple[str, ...] = ()
    """The positions of the puzzles that are to come back, the oldest first."""
    from_games: tuple[str, ...] = ()
    """The positions of mistakes in their games that they have yet to put right."""
    ideas_to_repeat: Mapping[str, int] = {}
    """For each idea that was missed, how many more of its puzzles are to be solved."""
    daily_results: Mapping[date, DailyResult] = {}
    dealt: PuzzleEvent | None = None
    """The puzzle that has been dealt and has no result yet. It waits however the player leaves."""

    @property
    def level(self) -> int:
        """The hardest level that is rated below the player, who so solves about two in three."""
        return int(self.rating.value - FIRST_DIFFICULTY) // LEVEL_WIDTH + 1

    def has_solved(self, day: date) -> bool:
        """Return whether that day's puzzle has been solved."""
        return self.daily_results.get(day, DailyResult()).solved

    def run_of_days(self, today: date) -> int:
        """Return how many daily puzzles in a row are solved. Today's may still be waiting."""
        last = today if self.has_solved(today) else today - timedelta(1)
        return next(days for days in count() if not self.has_solved(last - timedelta(days)))

    def after(self, event: PuzzleEvent) -> Self:
        """Return the progress with one more event. Only the first try at a puzzle counts."""
        if event.daily:
            result = self.daily_results.get(event.daily, DailyResult()).after(event)
            return self._replace(daily_results={**self.daily_results, event.daily: result})
        match event.kind, event.wrong_tries:
            case "solved", 0:
                solved = self._after_result(event, WIN)._with_streak(self.streak + 1)
                return solved._replace(missed=_without(self.missed, event.position))
            case (("wrong" | "conceded"), 1):
                missed = _with(self.missed, event.position)
                return self._after_result(event, LOSS)._replace(streak=0, missed=missed)
            case "dealt", _:
                return self._replace(dealt=event)
            case "from_game", _:
                return self._replace(from_games=_with(self.from_games, event.position))
            case "level", _:  # With no streak to keep, nothing is gained by leaving a puzzle.
                kept = self.dealt if self.streak else None
                return self.at_level(event.value or 1)._replace(dealt=kept)
            case "placed", _:
                placed = self._replace(placed=max(self.placed, event.value or 1))
                return placed.at_level(placed.placed) if placed.placed > self.level else placed
            case "streak", _:
                return self._with_streak(max(event.value or 0, 0))
        return self

    def at_level(self, level: int) -> Self:
        """Return the progress with its rating in the middle of a level."""
        middle = difficulty_of(min(max(level, 1), self.top_level)) + LEVEL_WIDTH / 2
        return self._replace(rating=self.rating._replace(value=middle))

    def _after_result(self, event: PuzzleEvent, score: float) -> Self:
        """Move the rating, by the rule for games, and what the puzzle's idea still owes."""
        rating, owed = self.rating, self.ideas_to_repeat
        if event.difficulty is not None:
            rating = rating.after(self._within_levels(event.difficulty), score)
            # An unsure rating moves far, but the player is to meet every level on the way up.
            ceiling = difficulty_of(self.level + 1) + LEVEL_WIDTH / 2
            rating = rating._replace(value=self._within_levels(min(rating.value, ceiling)))
        if event.idea:
            due = owed.get(event.idea, 0) + (-1 if score == WIN else SOLVES_PER_MISS)
            owed = {**owed, event.idea: min(max(due, 0), MOST_SOLVES_OWED)}
        from_games = _without(self.from_games, event.position)
        return self._replace(rating=rating, ideas_to_repeat=owed, from_games=from_games, dealt=None)

    def _within_levels(self, rating: float) -> float:
        return min(max(rating, FIRST_DIFFICULTY), difficulty_of(self.top_level + 1) - 1)

    def _with_streak(self, streak: int) -> Self:
        return self._replace(streak=streak, best=max(self.best, streak))


def _with(positions: tuple[str, ...], position: str) -> tuple[str, ...]:
    return (*_without(positions, position), position)[-MISSES_KEPT:]


def _without(positions: tuple[str, ...], position: str) -> tuple[str, ...]:
    return tuple(each for each in positions if each != position)
