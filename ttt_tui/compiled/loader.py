"""Loads a compiled engine on a thread of its own. This module is light; the engines are not.

numba takes half a second to import, and a few seconds to compile an engine for the first time.
"""

from collections.abc import Callable
from concurrent.futures import Future, wait
from pkgutil import resolve_name
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

from ttt_tui.errors import Stopped, TttError

Loaded = TypeVar("Loaded")

POLL_SECONDS = 0.01

cache_missed = Event()
"""Set once this process has had to compile anything."""


class Loader(Generic[Loaded]):
    """Imports `module:attribute` once, when the engine is first wanted, and shares it."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._engine: Future[Loaded] = Future()
        self._started = Lock()
        self._in_background = False

    def prepare(self) -> None:
        """Begin loading in the background, and return at once."""
        self._in_background = True
        self._start()

    def is_ready(self) -> bool:
        """Return whether loading is over. If it failed, `get` says why."""
        return self._engine.done()

    def compiles_in_background(self, stop: Event) -> bool:
        """Return whether `prepare` has had to compile, and is still at it.

        This waits until that is known, which takes as long as importing numba.
        """
        if self._in_background:
            self._wait_until(lambda: self.is_ready() or cache_missed.is_set(), stop)
        return self._in_background and not self.is_ready()

    def get(self, stop: Event | None = None) -> Loaded:
        """Wait for the engine. Raise `Stopped` if called off, or `TttError` if it cannot load."""
        self._start()
        self._wait_until(self.is_ready, stop)
        if error := self._engine.exception():
            cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
            raise TttError("engine_unavailable", cause=cause) from error
        return self._engine.result()

    def _start(self) -> None:
        if self._started.acquire(blocking=False):  # Never released: only one caller gets it.
            Thread(target=self._run, name="load engine", daemon=True).start()

    def _wait_until(self, is_over: Callable[[], bool], stop: Event | None) -> None:
        while not is_over():
            if stop and stop.is_set():
                raise Stopped
            wait([self._engine], POLL_SECONDS)

    def _run(self) -> None:
        try:
            self._engine.set_result(resolve_name(self._name))
        except BaseException as error:
            self._engine.set_exception(error)
