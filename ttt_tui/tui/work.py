"""Slow work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from importlib import import_module
from threading import Event
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
RIGHT_OF_WAY = 0.01
"""Seconds after a key in which the screen has the interpreter to itself."""


class Stop(Event):
    """A stop event that also holds up whoever polls it while the app answers a key.

    A thread of pure Python would otherwise take half of the interpreter's time from the screen.
    """

    _hold_until = 0.0

    @classmethod
    def make_way(cls) -> None:
        cls._hold_until = monotonic() + RIGHT_OF_WAY

    def is_set(self) -> bool:
        if (left := self._hold_until - monotonic()) > 0:
            return self.wait(left)
        return Event.is_set(self)


async def stoppable(job: Callable[[Event], T], stop: Event | None = None) -> T:
    """Run `job(stop)` on a thread. Cancelling the worker that awaits it sets `stop`.

    Textual cancels a screen's workers when it closes, so leaving or quitting stops the job too.
    """
    stop = stop or Stop()
    try:
        return await asyncio.to_thread(job, stop)
    finally:
        stop.set()


async def preload(*modules: str) -> None:
    """Import heavy modules on a thread, so that an `import` of them afterwards costs nothing."""
    for module in modules:
        await asyncio.to_thread(import_module, module)
