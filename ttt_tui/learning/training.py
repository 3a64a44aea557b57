"""Self-play that is graded as it goes. The command and the screen both train through this."""

from math import ceil
from random import Random
from threading import Event

from ttt_tui.learning.grading.exact import exact_grade
from ttt_tui.learning.grading.grades import Curve, Grade, PlayedGrade
from ttt_tui.learning.grading.played import Trial
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.learning.stored import StoredLearner
from ttt_tui.match import Match
from ttt_tui.storage.database import Database

HARD_GAMES = 50
FEWEST_GAMES = 10
"""Between one grade and the next."""
EXACT_GROWTH, PLAYED_GROWTH = 1.25, 2
"""A grade is due when the number of games has grown by this factor. Playing for one is slower."""


class Training:
    """Use it on one thread at a time. Any thread may read `sample` and set `teaching`."""

    def __init__(self, stored: StoredLearner, rng: Random) -> None:
        self.stored, self.learner = stored, stored.learner
        self.teaching = self.learner.usual_teaching
        self.sample = Match.blank(self.learner.game)
        """The latest game, of self-play or of a test, as far as it has got."""
        self.earlier: Curve = {}
        """Its grades up to the last reset here, to compare another way of teaching with."""
        self._trainer = self.learner.trainer(rng)
        self._grading_rng = Random(0)  # Its own, so that grading cannot shift a seeded training.

    @property
    def games_until_grade(self) -> int:
        """Zero when a grade is due."""
        if not self.stored.curve:
            return 0
        last = max(self.stored.curve)
        growth = EXACT_GROWTH if isinstance(self.learner, Matchboxes) else PLAYED_GROWTH
        return max(max(ceil(last * growth), last + FEWEST_GAMES) - self.learner.games, 0)

    def play(self, games: int, stop: Event) -> int:
        """Returns how many were played before any stop."""
        before = self.learner.games
        self._trainer.play(games, self.teaching, stop)
        if played := self.learner.games - before:
            self.sample = self._trainer.last_game()
        return played

    def grade(self, stop: Event, *, ladder: bool = False, games: int = HARD_GAMES) -> Grade:
        """Grade the learner as it is now. A grade by games may raise `Stopped`.

        It plays so many `games` against `hard`, and climbs the `ladder`, which is slow, if asked.
        """
        grade: Grade
        if isinstance(self.learner, Matchboxes):
            grade = exact_grade(self.learner.bags)
        else:
            trial = Trial(self.learner, self._grading_rng, stop, self._take_sample)
            wins = trial.wins_against_hard(games)
            if wins >= 0.5:  # Nobody beats perfect play moving second, so this takes the top rung.
                grade = PlayedGrade(wins, len(self.learner.game.ladder))
            else:
                grade = PlayedGrade(wins, trial.rung_below_hard(self._rung) if ladder else None)
        self.stored.add_grade(grade)
        return grade

    def reset(self, database: Database) -> None:
        """Make the learner forget everything. If that fails, nothing is forgotten."""
        curve = self.stored.curve
        self.stored.reset(database)
        self.sample = Match.blank(self.learner.game)
        self.earlier = curve if len(curve) > 1 else self.earlier

    @property
    def _rung(self) -> int:
        rungs = [each.rung for each in self.stored.curve.values() if isinstance(each, PlayedGrade)]
        return next((rung for rung in reversed(rungs) if rung is not None), 0)

    def _take_sample(self, match: Match) -> None:
        self.sample = match
