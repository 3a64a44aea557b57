"""Copies a database safely, even while other programs write to it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ttt_tui.errors import TttError
from ttt_tui.files import drafting
from ttt_tui.storage.connections import (
    STILL_READABLE,
    connect,
    connect_to_read,
    explaining_errors,
    is_writable,
)

PATIENCE = 15
ANY_GAME = "SELECT 1 FROM games"


def back_up(source: Path, target: Path) -> None:
    """Copy `source` to one whole file. A damaged or emptied one never replaces a good backup."""
    with closing(_open(source)) as original, drafting(target, private=True) as draft:
        with explaining_errors(source):
            original.execute("BEGIN")
            if original.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise TttError("database_damaged", file=source)
            # To SQLite, a file that was cut to nothing is a sound database.
            if not original.execute("PRAGMA table_info(games)").fetchall():
                raise TttError("database_foreign", file=source)
            if not original.execute(ANY_GAME).fetchone() and _has_games(target):
                raise TttError("backup_would_lose", file=target, source=source)
        with explaining_errors(target), closing(connect(draft)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # So that it opens on any medium.


def _open(source: Path) -> sqlite3.Connection:
    """Open the file as usual or, if its disk is full or read-only, without writing to it."""
    try:
        if is_writable(source):
            with explaining_errors(source):
                return connect(source, PATIENCE)
    except TttError as error:
        if error.reason not in STILL_READABLE:
            raise
    with explaining_errors(source):
        return connect_to_read(source, PATIENCE)


def _has_games(backup: Path) -> bool:
    """Return whether a file holds any games. One that is damaged, or no database, does not."""
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect_to_read(backup, 0)) as file:
        return bool(file.execute(ANY_GAME).fetchone())
    return False
