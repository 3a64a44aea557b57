"""The database as the app uses it: on a thread of its own, in order, and loaded on first use."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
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
HEAD_START = 0.01
"""Seconds for the screen to paint a move before this thread competes for the interpreter."""

T = TypeVar("T")
Job = Callable[["Database"], object]


class Archive:
    """Keeps what it is given. What cannot be written now is tried again with the next change."""

    def __init__(self, on_failure: Callable[[TttError], object]) -> None:
        self.path = data_path(FILE)
        self._on_failure = on_failure
        self._thread = ThreadPoolExecutor(1, "archive")
        self._changes: SimpleQueue[Match] = SimpleQueue()
        self._owed: set[Job] = set()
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
        self._thread.submit(self._take_changes)

    async def exists(self) -> bool:
        """Whether there is a file to read, once everything kept so far is written."""
        return await self.in_turn(partial(os.path.exists, self.path))

    async def last_unfinished(self) -> Match | None:
        def query(session: "Session") -> Match | None:
            from ttt_tui.storage.history import last_unfinished

            return last_unfinished(session)

        return await self.read(query) if await self.exists() else None

    async def read(self, query: Callable[["Session"], T]) -> T:
        """Run a query, after everything that was kept before it."""
        return await self.in_turn(partial(self._read, query))

    async def in_turn(self, job: Callable[[], T]) -> T:
        """Run any job on the archive's thread."""
        return await asyncio.wrap_future(self._thread.submit(job))

    def attempt(self, job: Job, *, insist: bool = False) -> Future[None]:
        """Queue a job that is done even if the app quits, and whose failure the app outlives.

        To `insist` is to try a failed job again after each later one that works, and on closing.
        """
        return self._thread.submit(self._attempt, job, insist)

    def close(self) -> None:
        """Wait until everything is written."""
        self._thread.submit(self._retry)
        self._thread.shutdown()
        if "_database" in vars(self):
            self._database.close()

    def _attempt(self, job: Job, insist: bool) -> None:
        try:
            job(self._database)
        except Exception as error:  # Nobody awaits this, so it would otherwise pass unseen.
            unforeseen = TttError("system", cause=repr(error))
            self._on_failure(error if isinstance(error, TttError) else unforeseen)
            if insist:
                self._owed.add(job)
        else:
            self._owed.discard(job)
            if insist:
                self._retry()

    def _retry(self) -> None:
        with suppress(TttError):  # It has been reported already.
            for job in list(self._owed):
                job(self._database)
                self._owed.discard(job)

    @cached_property
    def _database(self) -> "Database":
        from ttt_tui.storage.database import Database

        return Database(self.path, PATIENCE)

    def _read(self, query: Callable[["Session"], T]) -> T:
        with self._database.reading() as session:
            return query(session)

    def _take_changes(self) -> None:
        if self._changes.empty():
            return  # They went with an earlier save, which had to wait.
        time.sleep(HEAD_START)
        while not self._changes.empty():
            match = self._changes.get()
            self._unsaved[match.id] = match
        self._attempt(self._save, insist=True)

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
