"""Who may open another game."""

from pathlib import Path
from weakref import WeakSet

from cachetools import TTLCache

from ttt_tui.errors import TttError
from ttt_tui.online.limits import Limits
from ttt_tui.online.server.room import Room

MOST_REMEMBERED = 20_000


class Quota:
    """Counts the open games of each client, and watches the size of the file."""

    def __init__(self, limits: Limits, file: Path) -> None:
        self._limits, self._file = limits, file
        self._opened_by: TTLCache[str, WeakSet[Room]] = TTLCache(
            MOST_REMEMBERED, limits.idle_seconds
        )

    def claim(self, client: str) -> WeakSet[Room]:
        """The games that count against a client, to add one to. Raises if it may not."""
        limits = self._limits
        if self._file.exists() and self._file.stat().st_size >= limits.disk_megabytes * 10**6:
            raise TttError("server_disk_limit", limit=limits.disk_megabytes)
        opened = self._opened_by[client] = self._opened_by.get(client) or WeakSet()
        if len(opened) >= limits.games_per_client:
            opened -= [room for room in opened if room.view.is_over]
        if len(opened) >= limits.games_per_client:
            raise TttError("too_many_games", limit=limits.games_per_client)
        return opened
