"""Shares out the server's slow work, such as computer moves and analyses, among its clients."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from ttt_tui.errors import BadInput, Stopped, TttError
from ttt_tui.online.limits import Limits
from ttt_tui.opponents.registry import HARD_PLAYOUTS
from ttt_tui.threads import run_stoppable

T = TypeVar("T")


def check_effort(playouts: int) -> int:
    """Return `playouts`, unless they would cost more than a move by `hard`."""
    if playouts > HARD_PLAYOUTS:
        raise BadInput("playouts_range", limit=f"{HARD_PLAYOUTS:,}")
    return playouts


class Client(NamedTuple):
    """Whoever has asked for some work."""

    address: str
    wait_until_gone: Callable[[], Awaitable[object]] = asyncio.Future
    """Returns once nobody waits for the answer. By default that is never."""


class ThinkingPool:
    """Runs slow jobs on threads, so that no client can hold up another.

    Each kind of job, such as an analysis of Ultimate, has its own threads and its own queue. One
    client may use all of those threads but one, and half of the queue.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._threads = defaultdict[str, ThreadPoolExecutor](
            partial(ThreadPoolExecutor, limits.thinkers, "thinker")
        )
        self._jobs: dict[Event, tuple[str, str]] = {}
        """The kind and the client's address of each unfinished job, by its stop event."""
        self._shares = WeakValueDictionary[tuple[str, str], asyncio.Semaphore]()

    def refuse_if_full(self, kind: str, client: Client) -> None:
        """Raise if there is no room for another job of this kind from this client."""
        owners = [address for each, address in self._jobs.values() if each == kind]
        capacity = self._limits.queue
        if len(owners) >= capacity or owners.count(client.address) >= capacity / 2:
            raise TttError("server_busy")

    async def run(self, kind: str, client: Client, job: Callable[[Event], T]) -> T:
        """Return the result of `job(stop)`. The job is stopped if its client goes away."""

        async def run_within_share() -> T:
            share = asyncio.Semaphore(max(1, self._limits.thinkers - 1))
            async with self._shares.setdefault((kind, client.address), share):
                return await run_stoppable(job, stop=stop, executor=self._threads[kind])

        self.refuse_if_full(kind, client)
        stop = Event()
        self._jobs[stop] = kind, client.address
        work = asyncio.create_task(run_within_share())
        gone = asyncio.ensure_future(client.wait_until_gone())
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if not work.done() or isinstance(work.exception(), Stopped):
                raise TttError("server_busy")
            return work.result()
        finally:
            work.cancel()
            gone.cancel()
            del self._jobs[stop]

    def interrupt(self) -> None:
        for stop in self._jobs:
            stop.set()

    def close(self) -> None:
        self.interrupt()
        for threads in self._threads.values():
            threads.shutdown(cancel_futures=True)
