"""The database as the app uses it: on a thread of its own, in order, and loaded on first use."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from queue import SimpleQueue
from threading import Event, Timer
from typing import TYPE_CHECKING, TypeVar

from ttt_tui.coach.ratings import Standing
from ttt_tui.errors import TttError
from ttt_tui.files import data_path
from ttt_tui.match import Match
from ttt_tui.rules import Game
from ttt_tui.storage import FILE

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from ttt_tui.storage.database import Database
    from ttt_tui.storage.recording import Recorder

PATIENCE = 2.0
"""Seconds to wait for a lock. Quitting waits for the last save, so this is short."""
RETRY_AFTER = 5.0
"""Seconds between tries at what could not be written."""

T = TypeVar("T")
Job = Callable[["Database"], object]


class Archive:
    """Keeps what it is given. What cannot be written now is tried again until it is."""

    def __init__(
        self,
        on_failure: Callable[[TttError], object],
        on_recovery: Callable[[], object] = lambda: None,
    ) -> None:
        """Both are called on the archive's thread: `on_recovery` once nothing is left unwritten."""
        self.path = data_path(FILE)
        self._on_failure, self._on_recovery = on_failure, on_recovery
        self._thread = ThreadPoolExecutor(1, "archive")
        self._news: SimpleQueue[Callable[[Recorder], None]] = SimpleQueue()
        self._owed: dict[Job, TttError] = {}
        self._timer: Timer | None = None

    def prepare(self) -> None:
        """Open the file ahead of the first move."""
        self.attempt(self._save, insist=True)

    def track(self, match: Match) -> None:
        """Note a match that is about to be played, which may have come from the file."""
        self._news.put(lambda recorder: recorder.track(match))

    def keep(self, match: Match) -> None:
        """Store a match as it now stands. This returns at once."""
        self._news.put(lambda recorder: recorder.keep(match))
        self._thread.submit(self._save_news)

    def abandon(self, match: Match) -> None:
        """Leave a match in the history, but do not offer to continue it."""
        self._news.put(lambda recorder: recorder.abandon(match))
        self._thread.submit(self._save_news)

    async def exists(self) -> bool:
        """Whether there is a file to read, once everything kept so far is written."""
        return await self.in_turn(partial(os.path.exists, self.path))

    async def last_unfinished(self) -> Match | None:
        def query(session: "Session") -> Match | None:
            from ttt_tui.storage.history import last_unfinished

            return last_unfinished(session)

        return await self.read(query) if await self.exists() else None

    async def standing(self, game: Game) -> Standing:
        """The person's rating and marks, counting every game that was kept before this call."""

        def query(session: "Session") -> Standing:
            from ttt_tui.storage.progress import standing

            return standing(session, game)

        return await self.read(query) if await self.exists() else Standing()

    async def read(self, query: Callable[["Session"], T]) -> T:
        """Run a query, after everything that was kept before it. Cancelling this stops it."""
        stop = Event()

        def run() -> T:
            with self._database.reading(stop) as session:
                return query(session)

        try:
            return await self.in_turn(run)
        finally:
            stop.set()

    async def write(self, job: Callable[["Session"], T]) -> T:
        """Make a change in one transaction, or raise the reason why it was not made."""

        def run(database: "Database") -> T:
            with database.writing() as session:
                return job(session)

        return await self.use(run)

    async def use(self, job: Callable[["Database"], T]) -> T:
        """Run a job to its end, even if its caller is cancelled, or raise why it failed."""
        return await asyncio.shield(self.in_turn(lambda: job(self._database)))

    async def in_turn(self, job: Callable[[], T]) -> T:
        """Run any job on the archive's thread."""
        return await asyncio.wrap_future(self._thread.submit(job))

    def attempt(self, job: Job, *, insist: bool = False) -> Future[None]:
        """Queue a job that is done even if the app quits, and whose failure the app outlives.

        To `insist` is to try a failed job again every few seconds, and on closing.
        """
        return self._thread.submit(self._attempt, job, insist)

    def close(self) -> TttError | None:
        """Write all that is waiting into the one file. Returns the reason if some is lost."""
        self._thread.shutdown()
        if self._timer:
            self._timer.cancel()
        self._retry()
        if "_database" in vars(self):
            self._database.close()
        return next(iter(self._owed.values()), None)

    @cached_property
    def _database(self) -> "Database":
        from ttt_tui.storage.database import Database

        return Database(self.path, PATIENCE)

    @cached_property
    def _recorder(self) -> "Recorder":
        from ttt_tui.storage.recording import Recorder

        return Recorder()

    def _save_news(self) -> None:
        if not self._news.empty():  # Or it went with an earlier save, which had to wait.
            self._attempt(self._save, insist=True)

    def _save(self, database: "Database") -> None:
        while not self._news.empty():
            self._news.get()(self._recorder)
        self._recorder.save(database)

    def _attempt(self, job: Job, insist: bool) -> None:
        if failure := self._run(job):
            self._on_failure(failure)
            if insist:
                self._owed[job] = failure
                self._retry_later()
        elif insist and self._owed:
            self._owed.pop(job, None)
            self._recover()

    def _run(self, job: Job) -> TttError | None:
        try:
            job(self._database)
        except TttError as error:
            return error
        except Exception as error:  # Nobody awaits this, so it would otherwise pass unseen.
            return TttError("system", cause=repr(error))
        return None

    def _retry(self) -> None:
        for job in list(self._owed):
            if failure := self._run(job):
                self._owed[job] = failure
            else:
                del self._owed[job]

    def _recover(self) -> None:
        self._retry()
        if self._owed:
            self._retry_later()
        else:
            self._on_recovery()

    def _recover_if_owing(self) -> None:
        if self._owed:
            self._recover()

    def _retry_later(self) -> None:
        def retry() -> None:
            with suppress(RuntimeError):  # The archive has closed meanwhile.
                self._thread.submit(self._recover_if_owing)

        if self._timer:
            self._timer.cancel()
        self._timer = Timer(RETRY_AFTER, retry)
        self._timer.daemon = True
        self._timer.start()
