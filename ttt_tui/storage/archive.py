"""Reads and writes the history for the app: on one thread, in order, and loaded on first use."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pkgutil import resolve_name
from threading import Event, Timer
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID

from ttt_tui.errors import TttError
from ttt_tui.files import data_path
from ttt_tui.match import Match
from ttt_tui.storage import FILE
from ttt_tui.threads import run_stoppable

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from ttt_tui.storage.database import Database

PATIENCE = 2.0
"""Seconds to wait for a lock. Quitting waits for the last save, so this is short."""
RETRY_AFTER = 5.0
"""Seconds between tries at what could not be saved."""
PAINT_SECONDS = 0.02
"""How long a save holds back, so as not to compete with the painting of its own move."""

T = TypeVar("T")
Write = Callable[["Session"], object]
"""A change to the history. It changes nothing else, so it can be rehearsed on a copy."""
Job = Callable[["Database"], object]
"""Work that begins its own transactions."""


def deferred(name: str, *arguments: object) -> Callable[["Session"], Any]:
    """Return the query or write `module:function`, which is imported only when it is run.

    SQLAlchemy is too slow to import before the first frame, or on the event loop.
    """
    return lambda session: resolve_name(f"ttt_tui.{name}")(session, *arguments)


class Archive:
    """The app's history. A save that fails is retried, and meanwhile every read sees it."""

    def __init__(
        self,
        on_failure: Callable[[TttError], object],
        on_recovery: Callable[[], object] = lambda: None,
    ) -> None:
        """Open nothing yet.

        `on_failure` is called when a save fails, and `on_recovery` once everything is saved again.
        They may be called on any thread.
        """
        self.path = data_path(FILE)
        self.thread = ThreadPoolExecutor(1, "archive")
        self._on_failure, self._on_recovery = on_failure, on_recovery
        self._waiting: list[Write] = []
        """The changes that are not yet in the file. Only `thread` touches this and the next two."""
        self._failed_jobs: dict[Job, TttError] = {}
        self._optional_jobs: set[Job] = set()
        self._timer: Timer | None = None
        self.unsaved: dict[UUID, Match] = {}
        """The matches among those changes, so that their moves can be shown if all else fails."""

    def save(self, write: Write) -> None:
        """Queue a change and return at once. Changes reach the file in the order of these calls."""
        due = monotonic() + PAINT_SECONDS
        self.thread.submit(lambda: sleep(max(due - monotonic(), 0)))
        self.thread.submit(self._waiting.append, write)
        self.keep_trying(self._write_waiting)

    def save_match(self, match: Match, before: Match | None = None) -> None:
        """Store a match. It replaces the stored one, if that is still as it was `before`."""
        self.thread.submit(self.unsaved.update, {match.id: match})
        self.save(deferred("storage.recording:save_match", match, before))

    def keep_trying(self, job: Job, *, is_optional: bool = False) -> Future[None]:
        """Queue a job and return at once. The future is done after the first try.

        A job that fails is run again with each later one, every few seconds, and on closing. If it
        `is_optional`, nothing is lost should it never work.
        """
        if is_optional:
            self.thread.submit(self._optional_jobs.add, job)
        return self.thread.submit(self._try, job)

    def prepare(self) -> None:
        """Open the file ahead of the first move, and report now if it cannot be written."""
        self.keep_trying(_try_writing, is_optional=True)

    async def read(self, query: Callable[["Session"], T]) -> T:
        """Run a query that sees every change queued before it. Cancelling this stops it."""

        def run(stop: Event) -> T:
            database = self._database
            with database.keeping_open(PATIENCE), database.reading(stop, self._waiting) as session:
                return query(session)

        return await run_stoppable(run, executor=self.thread)

    async def erase(self, job: Job) -> None:
        """Run a deletion that the player asked for, or raise the reason why it failed.

        It is not retried, since a late deletion could take with it what was stored meanwhile.
        """

        def run(_: Event) -> None:
            with self._database.keeping_open(PATIENCE):
                self._write_waiting(self._database)  # Later, it would bring back what is deleted.
                job(self._database)
            self._try()

        await asyncio.shield(run_stoppable(run, executor=self.thread))

    async def exists(self) -> bool:
        """Return whether there is anything to read, once every queued save has been tried."""
        found = self.thread.submit(lambda: bool(self._waiting) or os.path.exists(self.path))  # noqa: PTH110
        return await asyncio.wrap_future(found)

    def close(self) -> TttError | None:
        """Save all that is waiting and close the file. Return the reason if something is lost."""
        self.thread.shutdown()
        if self._timer:
            self._timer.cancel()
        if self._failed_jobs:
            self._run_jobs([*self._failed_jobs], PATIENCE)
            if not self._failed_jobs:
                self._on_recovery()
        if "_database" in vars(self):
            self._database.close()
        failed = self._failed_jobs.items()
        return next((error for job, error in failed if job not in self._optional_jobs), None)

    @cached_property
    def _database(self) -> "Database":
        from ttt_tui.storage.database import Database

        return Database(self.path, PATIENCE)

    def _write_waiting(self, database: "Database") -> None:
        if self._waiting:
            with database.writing() as session:
                for write in self._waiting:
                    write(session)
            self._waiting.clear()
            self.unsaved.clear()

    def _try(self, *new_jobs: Job) -> None:
        """Run the jobs that failed before and then the new ones, and report how that went."""
        had_failed = bool(self._failed_jobs)
        self._run_jobs([*self._failed_jobs, *new_jobs], 0 if self._is_locked_out else PATIENCE)
        for job in new_jobs:
            if job in self._failed_jobs:
                self._on_failure(self._failed_jobs[job])
        if self._failed_jobs:
            self._retry_later()
        elif had_failed:
            self._on_recovery()

    def _run_jobs(self, jobs: list[Job], patience: float) -> None:
        """Try each job once. If one finds the file locked, the rest do not wait for the lock."""
        for job in dict.fromkeys(jobs):
            try:
                with self._database.keeping_open(patience):
                    job(self._database)
            except TttError as error:
                self._failed_jobs[job] = error
                patience = 0 if self._is_locked_out else patience
            except Exception as error:  # Nobody awaits a save, so this would otherwise pass unseen.
                self._failed_jobs[job] = TttError("system", cause=repr(error))
            else:
                self._failed_jobs.pop(job, None)
                self._optional_jobs.discard(job)

    @property
    def _is_locked_out(self) -> bool:
        return any(error.reason == "database_locked" for error in self._failed_jobs.values())

    def _retry_later(self) -> None:
        def retry() -> None:
            with suppress(RuntimeError):  # The archive has closed meanwhile.
                self.thread.submit(self._try)

        if self._timer:
            self._timer.cancel()
        self._timer = Timer(RETRY_AFTER, retry)
        self._timer.daemon = True
        self._timer.start()


def _try_writing(database: "Database") -> None:
    with database.writing():
        pass
