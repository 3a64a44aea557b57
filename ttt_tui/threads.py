"""Waits for slow work in a way that can be stopped: on a thread, or for a limited time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager, suppress
from threading import Event
from typing import TypeVar

T = TypeVar("T")


async def run_stoppable(
    job: Callable[[Event], T], *, stop: Event | None = None, executor: Executor | None = None
) -> T:
    """Run `job(stop)` on a thread and return its result. Cancelling the wait sets `stop`.

    A screen's workers are cancelled when it closes, so leaving or quitting stops their jobs too.
    Pass a `stop` if something else may also end the job, and an `executor` to choose the thread.
    """
    stop = stop or Event()
    try:
        return await asyncio.get_running_loop().run_in_executor(executor, job, stop)
    except asyncio.CancelledError:
        stop.set()
        raise


@asynccontextmanager
async def at_most(seconds: float) -> AsyncIterator[None]:
    """Leave the block quietly if it is still waiting after so many seconds."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            yield
