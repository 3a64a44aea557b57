"""Finds the user's files, reads those that people edit, and replaces files safely."""

import errno
import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from json import detect_encoding
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from ttt_tui.errors import BadInput, TttError

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

MAX_BYTES = 1_000_000


def config_path(name: str) -> Path:
    """Return the path of a file in the folder for settings."""
    return _folder("user_config_path") / name


def data_path(name: str) -> Path:
    """Return the path of a file in the folder for stored games."""
    return _folder("user_data_path") / name


def _folder(kind: str) -> Path:
    if home := os.environ.get("TTT_HOME"):
        return Path(home).expanduser()
    from platformdirs import PlatformDirs

    return Path(getattr(PlatformDirs("ttt", appauthor=False), kind))


def require_file(path: Path) -> Path:
    """Return the path, or raise an error if it is not a regular file."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadInput("not_a_file", file=path)
    except OSError as error:
        raise BadInput("file_unreadable", file=path, cause=error.strerror) from error
    return path


def read_text(path: Path) -> str:
    """Read a file that a person may have saved. A missing one is empty."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise BadInput("file_unreadable", file=path, cause=error.strerror) from error
    if len(data) > MAX_BYTES:
        raise BadInput("file_too_large", file=path, limit=MAX_BYTES)
    try:
        return data.decode(detect_encoding(data))  # UTF-8, -16 or -32, with or without BOM.
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput("file_encoding", file=path, line=line) from error


def read_toml(path: Path) -> dict[str, Any]:
    """Return a TOML file's tables and values. A missing file has none."""
    text = read_text(path)
    return _parse_toml(path, text).unwrap() if text else {}


def _parse_toml(path: Path, text: str) -> "TOMLDocument":
    import tomlkit

    try:
        return tomlkit.parse(text.replace("\r\n", "\n"))
    except (tomlkit.exceptions.TOMLKitError, RecursionError, ValueError) as error:
        raise BadInput("file_syntax", file=path, cause=error) from error


def update_toml(path: Path, changes: Mapping[str, object], *, private: bool = False) -> None:
    """Set keys in a TOML file, or remove them with None. An unreadable file is left alone."""
    document = _parse_toml(path, read_text(path))
    for spelling in list(document):
        if spelling != spelling.lower() and spelling.lower() in changes:
            del document[spelling]
    for key, value in changes.items():
        if value is None:
            document.pop(key, None)
        else:
            document[key] = value
    make_folder_for(path)
    with replacing(path, private=private or not os.path.lexists(path)) as file:
        file.write(document.as_string())


def make_folder_for(path: Path) -> None:
    with _unwritable_explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[IO[str]]:
    """Yield an open text file, which replaces `path` once it has been written in full."""
    with (
        drafting(path, private=private) as draft,
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def drafting(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yield the path of an empty file, which replaces `path` if the block raises no error.

    It takes the old file's permissions, or is `private` to its owner. A read-only file is refused.
    """
    with _unwritable_explained(path):
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target) if os.path.lexists(target) else None
        draft = target.with_name(f".ttt-{os.urandom(8).hex()}.tmp")
        draft.touch(0o600 if private or mode else 0o666, exist_ok=False)
        try:
            yield draft
            if mode and not private:
                draft.chmod(mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _mode_to_keep(path: Path) -> int:
    """Return a file's permissions, or raise an error if it may not be replaced."""
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise BadInput("not_a_file", file=path)
    # Replacing a file needs only a writable folder, so the system would not object.
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return stat.S_IMODE(mode)


@contextmanager
def _unwritable_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TttError("file_unwritable", file=path, cause=error.strerror) from error
