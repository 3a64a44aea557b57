"""A running `ttt web`, and what its tabs are sent."""

import asyncio
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import psutil
import pyte
from yarl import URL

from tests.helpers import PATIENCE, TTT


class Served:
    """A running `ttt web`."""

    def __init__(self, process, link):
        self.process, self.link = process, link
        self.secret = link.parts[1]

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    async def stop(self):
        """End the server, and return all that it printed after the link."""
        if self.process.returncode is None:
            self.process.terminate()
        printed = await asyncio.wait_for(self.process.communicate(), PATIENCE)
        return b"".join(filter(None, printed)).decode()


class Display:
    """What a tab shows, rebuilt from the bytes that it is sent."""

    def __init__(self, columns=80, rows=24):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._changed = asyncio.Event()

    def feed(self, frame):
        if isinstance(frame, bytes):
            self._stream.feed(frame)
            self._changed.set()

    def find(self, text):
        rows = enumerate(self.screen.display)
        return next(((row.index(text), y) for y, row in rows if text in row), None)

    async def wait_for(self, text):
        async with asyncio.timeout(PATIENCE):
            while not (place := self.find(text)):
                self._changed.clear()
                await self._changed.wait()
        return place


@asynccontextmanager
async def serving(command=TTT, stderr=PIPE, **options):
    process = await asyncio.create_subprocess_exec(
        *command,
        "web",
        "--port",
        "0",
        stdout=PIPE,
        stderr=stderr,
        start_new_session=True,
        **options,
    )
    try:
        line = await asyncio.wait_for(process.stdout.readline(), PATIENCE)
        assert line, await process.stderr.read()
        served = Served(process, URL(line.decode().strip()))
        yield served
        assert "Traceback" not in await served.stop()
    finally:
        if process.returncode is None:
            process.terminate()
            await process.communicate()
