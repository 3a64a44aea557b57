"""How SQLite is set up, and what its errors mean."""

import ctypes
import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from json import JSONDecodeError
from operator import methodcaller
from pathlib import Path, PurePath
from urllib.parse import quote
from zlib import crc32

import psutil
from sqlalchemy.exc import DBAPIError

from ttt_tui.errors import Stopped, TttError
from ttt_tui.storage.rows import is_playable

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
STILL_READABLE = {"database_read_only", "database_full", "database_io"}
"""The reasons for failure after which `connect_to_read` may still work."""
NETWORK_FILE_SYSTEMS = (
    "nfs", "cifs", "smb", "afp", "afs", "webdav", "davfs", "9p", "ceph", "lustre", "gpfs",
    "glusterfs", "sshfs", "rclone", "vboxsf",
)  # fmt: skip
REMOTE = 4
"""What Windows calls a network drive or share: `DRIVE_REMOTE`."""


def connect(path: PurePath | None, patience: float = 0, option: str = "") -> sqlite3.Connection:
    """Open a file or, with None, a temporary one. `patience` is the seconds to wait for a lock."""
    # `Path.as_uri` names a Windows share as a host, which SQLite refuses. With every slash escaped,
    # SQLite is left with the path just as the system spells it: https://sqlite.org/uri.html
    name = quote(os.fsencode(path or ""), safe="")
    connection = sqlite3.connect(
        f"file:{name}?{option}",
        timeout=patience,
        isolation_level=None,  # The driver would begin late, and never for a migration.
        check_same_thread=False,
        uri=True,
    )
    # One bad byte in a name must not hide every other game.
    connection.text_factory = methodcaller("decode", "utf-8", "replace")
    connection.create_function("crc32", 1, crc32)
    connection.create_function("is_playable", -1, is_playable)
    try:
        # A commit outlives a power cut, on macOS too: https://sqlite.org/pragma.html
        for pragma in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")
    except BaseException:
        connection.close()
        raise
    return connection


def is_writable(path: Path) -> bool:
    """Return whether the file and its folder can be written.

    Ask before `connect`, which would leave a read-only log beside a read-only file for good.
    """
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def connect_to_read(path: Path, patience: float) -> sqlite3.Connection:
    """Open a file where nothing can be written, not even the index of its write-ahead log."""
    if not os.path.exists(path):  # noqa: PTH110 (it never raises)
        return connect(None)
    log = Path(f"{path.resolve()}-wal")
    option = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
    return connect(path, patience, option)


@cache
def journal_mode(path: Path) -> str:
    """Return the journal mode that suits the disk which holds the file.

    With a write-ahead log, a long export keeps nobody from playing. But that log needs shared
    memory, and so is unsafe on a network folder: https://sqlite.org/wal.html
    """
    path = path.resolve()
    if sys.platform == "win32":  # psutil would ask every drive, and wait for any that is offline.
        return "DELETE" if ctypes.windll.kernel32.GetDriveTypeW(path.anchor) == REMOTE else "WAL"
    disks = [each for each in psutil.disk_partitions(True) if path.is_relative_to(each.mountpoint)]
    disk = max(reversed(disks), key=lambda each: len(each.mountpoint), default=None)
    kind = disk.fstype.lower().removeprefix("fuse.") if disk else ""
    return "DELETE" if kind.startswith(NETWORK_FILE_SYSTEMS) else "WAL"


@contextmanager
def explaining_errors(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file and the cause."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_INTERRUPT:
            raise Stopped from error
        raise TttError(REASONS.get(code, "database_failed"), file=path, cause=cause) from error
    except (UnicodeDecodeError, JSONDecodeError) as error:  # In the schema's text, or in a cell.
        raise TttError("database_damaged", file=path) from error


def create_file(path: Path) -> None:
    """Make a missing file, for its owner alone. Unlike SQLite, this says why it cannot."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
    except OSError as error:
        reason = OS_REASONS.get(error.errno or 0, "database_failed")
        raise TttError(reason, file=path, cause=error.strerror) from error
