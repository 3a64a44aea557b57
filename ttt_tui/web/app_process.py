"""Runs the app's process for one browser tab."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from aiohttp.web import WebSocketResponse
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from ttt_tui.text import PACKAGE
from ttt_tui.threads import at_most

ENVIRONMENT = {
    "TEXTUAL_DRIVER": "ttt_tui.web.driver:TabDriver",
    "UNICODE_VERSION": "11.0.0",  # Rich then measures new emoji as the page's terminal does.
}
SECONDS_TO_QUIT = 30
"""Long enough for the app to store its last move in a database that is busy."""


class AppProcess(AppService):
    """The app behind one tab. Unlike textual-serve's, it needs no shell and always ends."""

    def __init__(self, tab: WebSocketResponse) -> None:
        super().__init__(
            command="",
            write_bytes=tab.send_bytes,
            write_str=tab.send_str,
            close=tab.close,  # type: ignore[arg-type]
            download_manager=DownloadManager(),
        )
        self._tab = tab

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        # Without -P, a stray random.py in the current folder would be imported. Only a checkout
        # that is run in place needs that folder.
        flags = [] if PACKAGE.parent.samefile(os.curdir) else ["-P"]
        command = [sys.executable, *flags, "-m", "ttt_tui"]
        self._process = await asyncio.create_subprocess_exec(
            *command,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=self._build_environment(width, height) | ENVIRONMENT,
            start_new_session=True,  # Signals go to the server, which ends its apps in order.
        )
        self._stdin = self._process.stdin
        return self._process

    async def run(self) -> None:
        await super().run()
        await self._tab.close()  # An app that was killed has not said so.

    async def on_data(self, payload: bytes) -> None:
        # Reading goes on after the tab has gone, or a full pipe would keep the app from quitting.
        with suppress(ConnectionError):
            await super().on_data(payload)

    async def stop(self) -> None:
        """Ask the app to quit, which stores what it has yet to store. Kill it only if it hangs."""
        if (process := self._process) and self._task:
            self.stdin.close()  # On Windows it cannot end while it waits for input.
            try:
                async with at_most(SECONDS_TO_QUIT):
                    await process.wait()
            finally:
                if process.returncode is None:
                    process.kill()
            await asyncio.gather(self._task, process.wait())
