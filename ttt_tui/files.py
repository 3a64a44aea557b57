"""Where the user's files live, and how those that people edit are read."""

import os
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
    return _folder("user_config_path") / name


def data_path(name: str) -> Path:
    return _folder("user_data_path") / name


def _folder(kind: str) -> Path:
    if home := os.environ.get("TTT_HOME"):
        return Path(home).expanduser()
    from platformdirs import PlatformDirs

    return Path(getattr(PlatformDirs("ttt", appauthor=False), kind))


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
        raise BadInput(
            "file_encoding", file=path, line=data.count(10, 0, error.start) + 1
        ) from error


def read_toml(path: Path) -> dict[str, Any]:
    """A file's tables and values. A missing file has none, and costs no import."""
    text = read_text(path)
    return _parse_toml(path, text).unwrap() if text else {}


def _parse_toml(path: Path, text: str) -> "TOMLDocument":
    import tomlkit

    try:
        return tomlkit.parse(text.replace("\r\n", "\n"))
    except (tomlkit.exceptions.TOMLKitError, RecursionError, ValueError) as error:
        raise BadInput("file_syntax", file=path, cause=error) from error


def update_toml(path: Path, changes: Mapping[str, object]) -> None:
    """Set keys, or remove them with None. The rest stays, and an unreadable file is left alone."""
    document = _parse_toml(path, read_text(path))
    for spelling in list(document):
        if spelling != spelling.lower() and spelling.lower() in changes:
            del document[spelling]
    for key, value in changes.items():
        if value is None:
            document.pop(key, None)
        else:
            document[key] = value
    with replacing(path, own=True) as file:
        file.write(document.as_string())


@contextmanager
def replacing(path: Path, *, own: bool = False) -> Iterator[IO[str]]:
    """Write a file that takes the place of `path` once it is whole.

    One of the app's `own` files gets its folder made, and only its owner can read it.
    """
    try:
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise BadInput("not_a_file", file=path)
        if own:
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
        draft.touch(0o600 if own else 0o666, exist_ok=False)
        try:
            with draft.open("w", encoding="utf-8", newline="") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise TttError("file_unwritable", file=path, cause=error.strerror) from error
