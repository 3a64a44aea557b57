"""Self-play that is graded as it goes. The command and the screen both train through this."""

from math import ceil
from random import Random
from threading import Event

from ttt_tui.learning.grading.exact import exact_grade
from ttt_tui.learning.grading.grades import Grade, PlayedGrade
from ttt_tui.learning.grading.played import rung_reached, wins_against_hard
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.learning.stored import StoredLearner
from ttt_tui.match import Match

HARD_GAMES = 50


class Training:
    """Use it on one thread at a time."""

    def __init__(self, stored: StoredLearner, rng: Random, growth: float) -> None:
        """A grade is due whenever the number of games has grown by a factor of `growth`."""
        self.stored, self.learner = stored, stored.learner
        self.teaching = self.learner.usual_teaching
        self._trainer = self.learner.trainer(rng)
        self._growth = growth
        self._grading_rng = Random(0)  # Its own, so that grading cannot shift a seeded training.

    @property
    def games_until_grade(self) -> int:
        """Zero when a grade is due."""
        if not self.stored.curve:
            return 0
        fewest = self.learner.usual_games // 10_000
        due = max(ceil(max(self.stored.curve) * self._growth), max(self.stored.curve) + fewest)
        return max(due - self.learner.games, 0)

    def play(self, games: int, stop: Event) -> int:
        """Returns how many were played before any stop."""
        before = self.learner.games
        self._trainer.play(games, self.teaching, stop)
        return self.learner.games - before

    def last_game(self) -> Match:
        return self._trainer.last_game()

    def grade(self, stop: Event, *, ladder: bool = False, games: int = HARD_GAMES) -> Grade:
        """Grade the learner as it is now. A grade by games may raise `Stopped`.

        It plays so many `games` against `hard`, and climbs the `ladder`, which is slow, if asked.
        """
        learner, rng = self.learner, self._grading_rng
        grade: Grade
        if isinstance(learner, Matchboxes):
            grade = exact_grade(learner.bags)
        else:
            wins = wins_against_hard(learner, games, rng, stop)
            rung = rung_reached(learner, wins, self._last_rung, rng, stop) if ladder else None
            grade = PlayedGrade(wins, rung)
        self.stored.add_grade(grade)
        return grade

    @property
    def _last_rung(self) -> int:
        rungs = [each.rung for each in self.stored.curve.values() if isinstance(each, PlayedGrade)]
        return next((rung for rung in reversed(rungs) if rung is not None), 0)
