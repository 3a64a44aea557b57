"""Lets a learner play: in the app, where it learns, and in commands. This is quick to import."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, wait
from datetime import datetime
from functools import cached_property, partial
from random import Random
from threading import Event
from typing import TYPE_CHECKING
from uuid import UUID

from ttt_tui.errors import Stopped
from ttt_tui.files import data_path
from ttt_tui.learning.learner import DamagedMemory, Learner, new_learner
from ttt_tui.match import Match
from ttt_tui.opponents.registry import Opponent, check_opponent, make_opponent
from ttt_tui.rules import Game, Move, Position
from ttt_tui.storage import FILE
from ttt_tui.storage.archive import Archive

if TYPE_CHECKING:
    from ttt_tui.learning.stored import StoredLearner
    from ttt_tui.storage.database import Database

POLL_SECONDS = 0.01


class LearningOpponent:
    """Plays a learner's moves in the app, and teaches it each match that ends.

    The learner changes only on the archive's thread, so what it learns outlives a quick quit.
    """

    def __init__(
        self, game: Game, name: str, archive: Archive, is_learning: Callable[[], bool]
    ) -> None:
        self.game, self.name = game, name
        self.changes: dict[int, float] | None = None
        """What `study` made of the match that has ended, unless learning was frozen."""
        self.was_reset = False
        """Whether that match taught it nothing after all, as it was reset elsewhere meanwhile."""
        self.damage: DamagedMemory | None = None
        """With a damaged memory it plays as a beginner, and keeps nothing."""
        self._archive, self._is_learning = archive, is_learning
        self._seen: tuple[UUID, bool] | None = None
        self._studied: dict[tuple[datetime, tuple[Move, ...]], dict[int, float]] = {}
        """What was learnt from each line. The time of its first move tells a rematch from undo."""
        self._is_up_to_date: Future[None] = Future()

    def follow(self, match: Match) -> None:
        """Load the memory as a match begins, and learn from the match, once, as it ends."""
        seen, self._seen = self._seen, (match.id, bool(match.outcome))
        if seen != self._seen:
            studied = match if match.outcome and self._is_learning() else None
            self._archive.thread.submit(self._study, studied)
            job = self._sync if studied else partial(self._sync)  # Loading is a job of its own.
            self._is_up_to_date = self._archive.keep_trying(job, is_optional=not studied)

    def choose(self, position: Position, rng: Random, stop: Event) -> Move:
        """Return the learner's move, first waiting for its memory to load."""
        while not wait([self._is_up_to_date], POLL_SECONDS).done:
            if stop.is_set():
                raise Stopped
        return self._stored.learner.choose(position, rng, stop)

    async def wait_for_learner(self) -> Learner:
        """Wait until the learner, and all that is said of it here, is up to date."""
        await asyncio.shield(asyncio.wrap_future(self._is_up_to_date))
        return self._stored.learner

    @cached_property
    def _stored(self) -> "StoredLearner":
        from ttt_tui.learning.stored import StoredLearner

        return StoredLearner(self.game, self.name)

    def _study(self, match: Match | None) -> None:
        """Learn from a finished match, unless it was undone and then ended just as before."""
        self.changes, self.was_reset = None, False
        if match:
            line = min(match.played_at, default=match.created_at), match.moves
            if line not in self._studied:
                self._studied[line] = self._stored.learner.study(match)
            self.changes = self._studied[line]

    def _sync(self, database: "Database") -> None:
        dropped, self.damage = self._stored.dropped, None
        try:
            self._stored.sync(database)
        except DamagedMemory as error:  # To try again would not mend it.
            self.damage = error
        self.was_reset |= self._stored.dropped > dropped


def saved_opponent(game: Game, name: str) -> Opponent:
    """Return any opponent. A learner plays as it was last saved, and learns nothing."""
    if (name := check_opponent(game, name)) not in game.learners:
        return make_opponent(game, name)
    if not data_path(FILE).exists():
        return new_learner(game, name).choose
    from ttt_tui.learning.stored import open_learner

    with open_learner(game, name) as stored:
        return stored.learner.choose
