"""A learner changes on the archive's thread, so it is also read and trained there."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TypeVar

from ttt_tui.storage.archive import Archive

T = TypeVar("T")


async def in_turn(archive: Archive, job: Callable[[Event], T]) -> T:
    """Run `job(stop)` there. Cancelling the worker that awaits it sets `stop`."""
    stop = Event()
    try:
        return await archive.in_turn(partial(job, stop))
    finally:
        stop.set()
