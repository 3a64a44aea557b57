"""Opens a database file, brings it up to date, and says what is wrong when that fails."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Lock
from typing import Any, cast

from sqlalchemy import URL, Connection, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from ttt_tui.errors import TttError
from ttt_tui.storage.tables import REVISION

CHECKED_UP_TO = 20_000_000
"""Bytes. Checking a larger file for damage would hold up the first move for too long."""
STEPS_BETWEEN_LOOKS = 200_000
"""Of SQLite's machine: some milliseconds."""
REASONS = {
    sqlite3.SQLITE_BUSY: "database_locked",
    sqlite3.SQLITE_LOCKED: "database_locked",
    sqlite3.SQLITE_CORRUPT: "database_damaged",
    sqlite3.SQLITE_NOTADB: "database_damaged",
    sqlite3.SQLITE_FULL: "database_full",
    sqlite3.SQLITE_IOERR: "database_io",
    sqlite3.SQLITE_READONLY: "database_read_only",
}
OS_REASONS = {
    errno.ENOSPC: "database_full",
    errno.EROFS: "database_read_only",
    errno.EACCES: "database_read_only",
}


class Database:
    """One SQLite file, which other threads and processes may be using too."""

    def __init__(self, path: Path, patience: float = 15) -> None:
        """`patience` is the seconds to wait for another writer. Nothing is opened yet."""
        self.path = path
        self.engine = create_engine(_url(path), connect_args={"timeout": patience})
        event.listen(self.engine, "connect", _configure)
        self._preparing = Lock()
        self._current = self._writable = self._damaged = False

    @contextmanager
    def reading(self, stop: Event | None = None) -> Iterator[Session]:
        """One consistent view of the file. It holds up no writer, and ends once `stop` is set."""
        with self._transaction(write=False) as session:
            driver = cast(sqlite3.Connection, session.connection().connection.driver_connection)
            driver.set_progress_handler(stop.is_set if stop else None, STEPS_BETWEEN_LOOKS)
            try:
                yield session
            finally:
                driver.set_progress_handler(None, 0)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, which has the write lock from its start and is on disk at its end."""
        with self._transaction(write=True) as session:
            yield session

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[Session]:
        try:
            if not (self._writable if write else self._current):
                with self._preparing:
                    self._prepare(write)
            with Session(self.engine, expire_on_commit=False) as session, session.begin():
                session.execute(text("BEGIN IMMEDIATE" if write else "BEGIN"))
                yield session
        except DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
            raise self._failure(REASONS.get(code, "database_failed"), error.orig) from error

    def _prepare(self, write: bool) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)  # Unlike SQLite, this says why it cannot.
        except OSError as error:
            reason = OS_REASONS.get(error.errno or 0, "database_failed")
            raise self._failure(reason, error.strerror) from error
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            outdated = self._revision(connection) != REVISION
            if write or outdated:
                self._refuse_if_damaged(connection)
            connection.rollback()
            if outdated:
                self._migrate(connection)
            if write:
                # With a write-ahead log, a long export keeps nobody from playing. The switch does
                # not wait its turn; if another process is in the way, a later one will make it.
                with suppress(DBAPIError):
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        self._current, self._writable = True, self._writable or write

    def _revision(self, connection: Connection) -> str | None:
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if "alembic_version" not in tables:
            raise self._failure("database_foreign")
        return str(connection.scalar(text("SELECT version_num FROM alembic_version")))

    def _refuse_if_damaged(self, connection: Connection) -> None:
        small = self.path.stat().st_size <= CHECKED_UP_TO
        if self._damaged or (small and connection.scalar(text("PRAGMA quick_check(1)")) != "ok"):
            raise self._failure("database_damaged")

    def _migrate(self, connection: Connection) -> None:
        from alembic import command, config, util

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "ttt_tui.storage:migrations")
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # Of two processes, the second finds it done.
        try:
            command.upgrade(settings, "head")
        except util.CommandError as error:
            raise self._failure("database_newer") from error
        connection.commit()

    def _failure(self, reason: str, cause: object = None) -> TttError:
        if reason == "database_damaged":
            self._damaged, self._writable = True, False
        return TttError(reason, file=self.path, cause=cause)


def _url(path: Path) -> URL:
    writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    if writable or not os.path.exists(path) or os.path.exists(f"{path}-wal"):  # noqa: PTH110
        return URL.create("sqlite", database=str(path))
    # Reading a file with a write-ahead log would otherwise need to write beside it.
    options = {"uri": "true", "mode": "ro", "immutable": "1"}
    return URL.create("sqlite", database=path.absolute().as_uri(), query=options)


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # The driver would begin late, and never for a migration.
    connection.execute("PRAGMA foreign_keys = ON")
