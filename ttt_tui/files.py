"""Where the user's files live, and how those that people edit are read."""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ttt_tui.errors import BadInput, TttError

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
        return data.decode(json.detect_encoding(data))  # UTF-8, -16 or -32, with or without BOM.
    except UnicodeDecodeError as error:
        raise BadInput(
            "file_encoding", file=path, line=data.count(10, 0, error.start) + 1
        ) from error


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise BadInput("file_syntax", file=path, cause=error) from error


def update_toml(path: Path, changes: Mapping[str, object]) -> None:
    """Set keys, or remove them with None. The rest stays, and an unreadable file is left alone."""
    import tomlkit

    read_toml(path)
    document = tomlkit.parse(read_text(path))
    for spelling in list(document):
        if spelling != spelling.lower() and spelling.lower() in changes:
            del document[spelling]
    for key, value in changes.items():
        document.pop(key, None) if value is None else document.update({key: value})
    with replacing(path, make_folder=True) as file:
        tomlkit.dump(document, file)


@contextmanager
def replacing(path: Path, *, make_folder: bool = False) -> Iterator[IO[str]]:
    """Write a file that takes the place of `path` once it is whole. Only its owner can read it."""
    from tempfile import mkstemp

    try:
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise BadInput("not_a_file", file=path)
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = mkstemp(dir=target.parent)
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8", newline="") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise TttError("file_unwritable", file=path, cause=error.strerror) from error
