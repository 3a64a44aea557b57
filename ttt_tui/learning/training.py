"""Trains a learner by self-play and grades it as it goes, for the command and the screen alike."""

from math import ceil
from random import Random
from threading import Event
from time import monotonic
from typing import NamedTuple

from ttt_tui.analysis.analyser import engine_for
from ttt_tui.errors import Stopped
from ttt_tui.learning.grading import Curve, Grade, PlayedGrade, Trial, exact_grade
from ttt_tui.learning.learner import Learner, new_learner
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.learning.stored import StoredLearner
from ttt_tui.match import Match
from ttt_tui.rules import Move
from ttt_tui.storage.database import Database

HARD_GAMES = 50
FEWEST_GAMES = 10
"""The fewest games between one grade and the next."""
EXACT_GROWTH, PLAYED_GROWTH = 1.25, 2
"""A grade is due when the number of games has grown by this factor. Playing for one is slower."""
QUICK_TEST = 0.05
"""A test of fewer seconds needs no break after it."""
BREAK_FACTOR = 7
"""The break after a test is this many times as long as the test, which leaves it an eighth."""


class OpinionChange(NamedTuple):
    """What a learner thought of each move of one position, before and after learning from it."""

    ply: int
    """How many moves of the game led to the position."""
    before: dict[Move, float]
    after: dict[Move, float]


class LearningStep(NamedTuple):
    """One game of self-play, and what it changed at each of its moves."""

    learner: Learner
    match: Match
    changes: list[OpinionChange]
    rate: float


class Training:
    """One learner's self-play and grades.

    Use it on one thread at a time. Any thread may read `sample` and set `teaching`.
    """

    def __init__(self, stored: StoredLearner, rng: Random) -> None:
        self.stored, self.learner = stored, stored.learner
        self.teaching = self.learner.usual_teaching
        self.sample = Match.blank(self.learner.game)
        """The latest game, of self-play or of a test, as far as it has got."""
        self.earlier: Curve = {}
        """Its grades up to the last reset here, to compare another way of teaching with."""
        self._rng = rng
        self._grading_rng = Random(0)  # Its own, so that grading cannot shift a seeded training.
        self._break_ends = 0.0

    @property
    def games_until_grade(self) -> int:
        """The games to play before the next grade, which are none when it is due."""
        if not self.stored.curve:
            return 0
        last = max(self.stored.curve)
        growth = EXACT_GROWTH if isinstance(self.learner, Matchboxes) else PLAYED_GROWTH
        return max(max(ceil(last * growth), last + FEWEST_GAMES) - self.learner.games, 0)

    @property
    def is_time_to_grade(self) -> bool:
        """Whether a grade is due, and the last test has had its break.

        Going by this keeps testing to a small part of the time, but a seed then no longer repeats.
        """
        return not self.stored.curve or (
            not self.games_until_grade and monotonic() > self._break_ends
        )

    def play(self, games: int, stop: Event) -> int:
        """Play games and learn from them. Return how many were played before any stop."""
        with self.stored.lock:
            before = self.learner.games
            if last := self.learner.practise(games, self.teaching, self._rng, stop):
                self.sample = last
            return self.learner.games - before

    def take_step(self, stop: Event) -> LearningStep:
        """Play one game and learn from it, and return what that changed."""
        learner, earlier = self.learner, new_learner(self.learner.game, self.learner.name)
        earlier.load_memory(learner.memory())
        if not self.play(1, stop):
            raise Stopped
        match = self.sample
        changes = [
            OpinionChange(ply, earlier.opinions(position, stop), learner.opinions(position, stop))
            for ply, position in enumerate(match.positions[:-1])
            if ply >= match.start_ply
        ]
        return LearningStep(learner, match, changes, self.teaching.rate)

    def grade(self, stop: Event, *, ladder: bool = False, games: int = HARD_GAMES) -> Grade:
        """Grade the learner as it is now. A grade by games may raise `Stopped`.

        It plays so many `games` against `hard`, and climbs the `ladder` if asked.
        """
        grade: Grade
        if isinstance(self.learner, Matchboxes):
            grade = exact_grade(self.learner.bags)
        else:
            began, solver = monotonic(), engine_for(self.learner.game)
            # A new learner's first grade and a wait for the solver are no sign of slow tests.
            is_typical = self.learner.games and solver and solver.is_ready()
            trial = Trial(self.learner, self._grading_rng, stop, self._take_sample)
            wins = trial.wins_against_hard(games)
            if wins >= 0.5:  # Nobody beats perfect play moving second, so this takes the top rung.
                grade = PlayedGrade(wins, len(self.learner.game.ladder))
            else:
                grade = PlayedGrade(wins, trial.rung_below_hard(self._rung) if ladder else None)
            if (seconds := monotonic() - began) > QUICK_TEST and is_typical:
                self._break_ends = monotonic() + BREAK_FACTOR * seconds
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
