"""Slow work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

T = TypeVar("T")


async def stoppable(job: Callable[[Event], T], stop: Event | None = None) -> T:
    """Run `job(stop)` on a thread. Cancelling the worker that awaits it sets `stop`.

    A screen's workers are cancelled when it closes, so leaving or quitting stops the job too.
    """
    stop = stop or Event()
    try:
        return await asyncio.to_thread(job, stop)
    finally:
        stop.set()
