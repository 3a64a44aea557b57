"""One learner in training on screen: its memory, its trainer and its marks so far."""

from random import Random
from threading import Event

from ttt_tui.learning.grading import Grades, examine
from ttt_tui.learning.matchbox import Memory
from ttt_tui.learning.training import Trainer
from ttt_tui.storage.database import Database
from ttt_tui.storage.learners import Notebook

GROWTH = 1.08
"""The curve gains a point whenever the number of games has grown by this much."""


class Pupil:
    """Use it on one thread only."""

    def __init__(self, name: str, rng: Random) -> None:
        self.memory = Memory(name)
        self.trainer = Trainer(self.memory, rng)
        self.curve: list[tuple[int, Grades]] = []
        self._notebook = Notebook(self.memory)

    def sync(self, database: Database, reset: bool = False) -> None:
        before = self.memory.games
        try:
            self._notebook.sync(database, reset_first=reset)
        finally:
            if reset or self.memory.games < before:
                self.curve = []
            self._grade()

    def train(self, games: int, stop: Event) -> None:
        """Early on, when much changes, this plays fewer than asked, to keep the curve smooth."""
        self.trainer.play(
            min(games, int(self.memory.games * (GROWTH - 1)) + 1 + games // 200), stop
        )
        self._grade()

    def _grade(self) -> None:
        points = self.curve
        crowded = len(points) > 1 and points[-1][0] < points[-2][0] * GROWTH
        self.curve = [
            *(points[:-1] if crowded else points),
            (self.memory.games, examine(self.memory)),
        ]
