"""The database as the app uses it: on a thread of its own, in order, and loaded on first use."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypeVar
from uuid import UUID

from ttt_tui.errors import TttError
from ttt_tui.files import data_path
from ttt_tui.match import Match
from ttt_tui.storage import FILE

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from ttt_tui.storage.database import Database

PATIENCE = 2.0
"""Seconds to wait for a lock. Quitting waits for the last save, so this is short."""

T = TypeVar("T")


class Archive:
    """Keeps what it is given. What cannot be written now is tried again with the next change."""

    def __init__(self, on_failure: Callable[[TttError], object]) -> None:
        self.path = data_path(FILE)
        self._on_failure = on_failure
        self._thread = ThreadPoolExecutor(1, "archive")
        self._changes: SimpleQueue[Match] = SimpleQueue()
        self._unsaved: dict[UUID, Match] = {}
        self._stored: dict[UUID, Match] = {}

    def prepare(self) -> None:
        """Open the file ahead of the first move."""
        self.attempt(self._save)

    def track(self, match: Match) -> None:
        """Note a match that is about to be played, which may have come from the file."""
        if len(match.moves) > match.start_ply:
            self._thread.submit(self._stored.__setitem__, match.id, match)

    def keep(self, match: Match) -> None:
        """Store a match as it now stands. This returns at once."""
        self._changes.put(match)
        self.attempt(self._save_changes)

    async def exists(self) -> bool:
        """Whether there is a file to read, once everything kept so far is written."""
        return await self.in_turn(partial(os.path.exists, self.path))

    async def read(self, query: Callable[["Session"], T]) -> T:
        """Run a query, after everything that was kept before it."""
        return await self.in_turn(partial(self._run, query, write=False))

    async def write(self, change: Callable[["Session"], T]) -> T:
        return await self.in_turn(partial(self._run, change, write=True))

    async def in_turn(self, job: Callable[[], T]) -> T:
        """Run any job on the archive's thread."""
        return await asyncio.wrap_future(self._thread.submit(job))

    def attempt(self, job: Callable[["Database"], object]) -> Future[None]:
        """Queue a job that is done even if the app quits, and whose failure the app outlives."""

        def run() -> None:
            try:
                job(self._database)
            except TttError as error:
                self._on_failure(error)

        return self._thread.submit(run)

    def close(self) -> None:
        """Wait until everything is written."""
        self._thread.submit(lambda: self._unsaved and self.attempt(self._save)).result()
        self._thread.shutdown()
        if "_database" in vars(self):
            self._database.close()

    @cached_property
    def _database(self) -> "Database":
        from ttt_tui.storage.database import Database

        return Database(self.path, PATIENCE)

    def _run(self, job: Callable[["Session"], T], write: bool) -> T:
        with self._database.writing() if write else self._database.reading() as session:
            return job(session)

    def _save_changes(self, database: "Database") -> None:
        if self._changes.empty():
            return  # They went with an earlier save, which had to wait.
        while not self._changes.empty():
            match = self._changes.get()
            self._unsaved[match.id] = match
        self._save(database)

    def _save(self, database: "Database") -> None:
        from ttt_tui.storage.recording import save

        with database.writing() as session:
            saved = {
                key: save(session, match, self._stored.get(key))
                for key, match in self._unsaved.items()
            }
        self._unsaved.clear()
        for key, match in saved.items():
            self._stored.pop(key, None)
            if match and not match.outcome:
                self._stored[key] = match
