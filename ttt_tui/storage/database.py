"""Opens one database file, checks and migrates it, and gives transactions on it."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Lock
from typing import cast

from sqlalchemy import Connection, Engine, QueuePool, StaticPool, create_engine, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from ttt_tui.errors import TttError
from ttt_tui.storage.connections import (
    STILL_READABLE,
    connect,
    connect_to_read,
    create_file,
    explaining_errors,
    is_writable,
    journal_mode,
)
from ttt_tui.storage.schema import check_revision, is_current, migrate

CHECKED_UP_TO = 20_000_000
"""The size in bytes up to which a file is checked for damage. More would delay the first move."""
STEPS_BETWEEN_STOP_CHECKS = 200_000
"""How often a query checks whether it should stop. So many steps take some milliseconds."""


class Database:
    """One SQLite file, which other threads and processes may be using too."""

    def __init__(self, path: Path, patience: float = 15, *, borrowed: bool = False) -> None:
        """Open nothing yet. `patience` is the seconds to wait for another writer.

        A `borrowed` file is another program's, such as an older server's, and is never migrated.
        """
        self.path = path
        self.patience, self._borrowed = patience, borrowed
        self.engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        self._preparing = Lock()
        self._current = self._writable = self._written = self._checked = self._damaged = False
        self._left_as: tuple[object, ...] = ()

    @contextmanager
    def reading(
        self, stop: Event | None = None, unsaved: Sequence[Callable[[Session], object]] = ()
    ) -> Iterator[Session]:
        """Give one consistent view of the file. It blocks no writer, and setting `stop` ends it.

        With any `unsaved` changes, it is the view of a private copy in which they have been made.
        """
        with (
            self._handling_failures(),
            self._reader(needs_copy=bool(unsaved)) as engine,
            _transaction(engine, "BEGIN") as session,
        ):
            for write in unsaved:
                write(session)
            driver = _driver_of(session.connection())
            driver.set_progress_handler(stop.is_set if stop else None, STEPS_BETWEEN_STOP_CHECKS)
            try:
                yield session
            finally:
                driver.set_progress_handler(None, 0)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Give one transaction, which holds the write lock and is on disk when it ends."""
        with self._handling_failures():
            self._prepare(write=True)
            with _transaction(self.engine, "BEGIN IMMEDIATE") as session:
                check_revision(session.connection(), self.path)
                yield session
            self._written = True

    @contextmanager
    def keeping_open(self, patience: float) -> Iterator[None]:
        """Run one of many jobs on one connection, between which the file may be moved or replaced.

        Each job leaves the log empty, since an old log would spoil a file put in this one's place.
        """
        if (self._file_state(), patience) != (self._left_as, self.patience):
            self.patience = patience
            self._release()
        try:
            yield
        finally:
            self._empty_log(patience=0)
            self._left_as = self._file_state()

    def close(self) -> None:
        """Close the file, and empty its log into it even if another program has it open."""
        self._empty_log(patience=2)
        self._release()

    def _release(self) -> None:
        """Let go of the file. Its next use opens whichever file is then at the path."""
        self._current = self._writable = self._written = False
        self.engine.dispose()

    def _file_state(self) -> tuple[object, ...]:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns
        return ()

    def _empty_log(self, patience: float) -> None:
        """Move what has been written into the file itself, unless a long read is in the way."""
        if self._written and self.path.exists():
            with suppress(DBAPIError), self.engine.connect() as connection:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {patience * 1000:.0f}")
                checkpoint = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                self._written = bool(checkpoint.scalar())  # It says whether it was held up.
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {self.patience * 1000:.0f}")

    def _connect(self) -> sqlite3.Connection:
        return connect(self.path, self.patience)

    @contextmanager
    def _handling_failures(self) -> Iterator[None]:
        """Explain SQLite's errors, and after a bad one check the file again on its next use."""
        try:
            with explaining_errors(self.path):
                yield
        except TttError as error:
            if error.reason in {"database_damaged", *STILL_READABLE}:
                # Start afresh next time, when the file or its disk may have been put right.
                self._damaged |= error.reason == "database_damaged"
                self._checked = False
                self._release()
            raise

    def _prepare(self, write: bool) -> None:
        """Create, check and migrate the file, unless that has been done already."""
        if self._writable if write else self._current:
            return
        create_file(self.path)
        if not is_writable(self.path):
            raise TttError("database_read_only", file=self.path)
        with self._preparing, self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            outdated = not is_current(connection, self.path)
            if outdated and self._borrowed:
                raise TttError("database_read_only", file=self.path)
            if outdated or (write and not self._checked):
                if self.path.stat().st_size <= CHECKED_UP_TO:
                    self._damaged = connection.scalar(text("PRAGMA quick_check(1)")) != "ok"
                if self._damaged:
                    raise TttError("database_damaged", file=self.path)
                self._checked = True
            connection.rollback()
            if outdated:
                migrate(connection, self.path)
            if write:
                # The switch does not wait its turn. If another process is in the way, a later
                # one will make it.
                with suppress(DBAPIError):
                    connection.exec_driver_sql(f"PRAGMA journal_mode = {journal_mode(self.path)}")
        self._current, self._writable = True, self._writable or write

    @contextmanager
    def _reader(self, needs_copy: bool) -> Iterator[Engine]:
        """Give the usual engine if it will do, and otherwise one that never writes to the file."""
        with ExitStack() as stack:
            try:
                with self._handling_failures():
                    self._prepare(write=False)
                engine = self.engine
            except TttError as error:
                if error.reason not in STILL_READABLE:
                    raise
                source = connect_to_read(self.path, self.patience)
                engine = _engine_on(stack.enter_context(closing(source)))
                with engine.connect() as connection:
                    needs_copy |= not is_current(connection, self.path)
            yield stack.enter_context(_private_copy(engine, self.path)) if needs_copy else engine


@contextmanager
def _transaction(engine: Engine, begin: str) -> Iterator[Session]:
    with Session(engine, expire_on_commit=False) as session, session.begin():
        session.execute(text(begin))
        yield session


@contextmanager
def _private_copy(original: Engine, path: Path) -> Iterator[Engine]:
    """Give a copy of a database in memory, brought up to date if its schema is old."""
    with closing(connect(None)) as copy:
        copy.execute("PRAGMA cache_size = -100000")  # Past 100 MB it goes to a temporary file.
        with original.connect() as connection:
            _driver_of(connection).backup(copy)
        engine = _engine_on(copy)
        with engine.connect() as connection:
            if not is_current(connection, path):
                migrate(connection, path)
        yield engine


def _driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _engine_on(connection: sqlite3.Connection) -> Engine:
    return create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
