"""Writes the server's changes. Those that arrive together share one commit."""

import asyncio

from ttt_tui.storage.database import Database
from ttt_tui.storage.served import Change, write_changes


class Journal:
    """A queue of changes. One commit runs at a time, and the next takes all that has queued up."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[Change] = []
        self._latest: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()

    async def commit(self, *changes: Change) -> None:
        """Return once the changes are on disk, all together."""
        if not (self._latest and self._waiting):
            self._latest = asyncio.create_task(self._write_waiting())
        self._waiting += changes
        await asyncio.shield(self._latest)

    async def flush(self) -> None:
        """Return once all that is waiting now has been written, or has failed."""
        if self._latest:
            await asyncio.wait([self._latest])

    async def _write_waiting(self) -> None:
        async with self._writing:
            changes, self._waiting = self._waiting, []
            await asyncio.to_thread(self._write, changes)

    def _write(self, changes: list[Change]) -> None:
        with self._database.writing() as session:
            write_changes(session, changes)
