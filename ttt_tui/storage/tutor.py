"""Looks after a learner while it plays on screen."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cached_property
from random import Random
from threading import Event
from typing import TYPE_CHECKING
from uuid import UUID

from ttt_tui.errors import Stopped
from ttt_tui.learning.matchbox import Memory
from ttt_tui.match import Match
from ttt_tui.rules import Move, Position
from ttt_tui.storage.archive import Archive

if TYPE_CHECKING:
    from ttt_tui.storage.database import Database
    from ttt_tui.storage.learners import Notebook


class Tutor:
    """Its memory changes only on the archive's thread, so a lesson outlives a quick quit."""

    def __init__(self, name: str, archive: Archive, is_learning: Callable[[], bool]) -> None:
        self.memory = Memory(name)
        self.lesson: dict[int, int] | None = None
        """What the last finished match changed, unless learning was frozen."""
        self.settled: Future[None] = Future()
        """Done once `memory` and `lesson` are up to date with the last change followed."""
        self._archive, self._is_learning = archive, is_learning
        self._seen: tuple[UUID, bool] | None = None

    def follow(self, match: Match) -> None:
        """Refresh the memory as a match begins, and learn from it, once, as it ends."""
        seen, self._seen = self._seen, (match.id, bool(match.outcome))
        if seen != self._seen:
            studied = match if match.outcome and self._is_learning() else None
            self._archive.attempt(lambda _: self._study(studied))
            self.settled = self._archive.attempt(self._sync, insist=True)

    def choose(self, position: Position, rng: Random, stop: Event) -> Move:
        """The learner as an opponent, once its bags have arrived."""
        while not wait([self.settled], 0.01).done:
            if stop.is_set():
                raise Stopped
        return self.memory.choose(position, rng, stop)

    @cached_property
    def _notebook(self) -> "Notebook":
        from ttt_tui.storage.learners import Notebook

        return Notebook(self.memory)

    def _study(self, match: Match | None) -> None:
        self.lesson = self.memory.study(match) if match else None

    def _sync(self, database: "Database") -> None:
        self._notebook.sync(database)
