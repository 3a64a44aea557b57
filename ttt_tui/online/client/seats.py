"""seats.toml: the tokens of unfinished online games, which only their owner can read."""

import time

import msgspec

from ttt_tui.errors import BadInput, TttError
from ttt_tui.files import data_path, read_toml, update_toml
from ttt_tui.match import Mark

FILE = "seats.toml"


class Seat(msgspec.Struct, frozen=True):
    """A place at an online game and at its rematches. A watcher's has no mark and no token."""

    server: str
    game_id: str
    """Of the first game. The server says where each rematch is."""
    mark: Mark | None = None
    token: str = ""
    invite: str = ""
    hosted_port: int = 0
    """The port to listen on again, if this app is the server."""
    used_at: float = 0

    @property
    def key(self) -> str:
        return f"{self.game_id}-{self.mark}".lower()


def load_seats() -> list[Seat]:
    """The most recently used first."""
    path = data_path(FILE)
    try:
        seats = msgspec.convert(read_toml(path), dict[str, Seat])
    except msgspec.ValidationError as error:
        raise BadInput("file_invalid", file=path, cause=error) from error
    return sorted(seats.values(), key=lambda seat: -seat.used_at)


def keep_seat(seat: Seat) -> None:
    _update(seat.key, msgspec.structs.asdict(seat) | {"used_at": time.time()})


def forget_seat(seat: Seat) -> None:
    _update(seat.key, None)


def _update(key: str, value: object) -> None:
    from filelock import FileLock

    path = data_path(FILE)
    try:
        with FileLock(path.with_suffix(".lock"), timeout=5):  # Two apps may share a home.
            update_toml(path, {key: value})
    except OSError as error:
        raise TttError("file_unwritable", file=path, cause=error.strerror or error) from error
