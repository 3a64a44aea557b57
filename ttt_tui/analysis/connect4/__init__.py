"""Exact scores for Connect 4; docs/solver.md explains the method.

This module is the solver's face, and is light to import. The rest needs numba, which takes a
second to load and several to compile, so it comes in on a thread of its own.
"""

from concurrent.futures import Future, wait
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, cast

from ttt_tui.errors import Stopped
from ttt_tui.games.connect4 import Connect4
from ttt_tui.rules import Move, Position

if TYPE_CHECKING:
    from ttt_tui.analysis.connect4.engine import Engine

POLL_SECONDS = 0.01

_engine: "Future[Engine]" = Future()
_started = Lock()


def prepare() -> None:
    """Begin loading in the background, and return at once."""
    if _started.acquire(blocking=False):  # Never released, so only the first caller gets it.
        Thread(target=_load, name="load solver", daemon=True).start()


def is_ready() -> bool:
    """Whether loading is over. If it failed, `score_moves` raises the cause."""
    return _engine.done()


def score_moves(position: Position, stop: Event) -> dict[Move, int]:
    """Score each legal move on the search's scale, first waiting until ready."""
    prepare()
    while not is_ready():
        if stop.is_set():
            raise Stopped
        wait([_engine], POLL_SECONDS)
    return _engine.result().score_moves(cast(Connect4, position), stop)


def _load() -> None:
    try:
        from ttt_tui.analysis.connect4.engine import Engine

        _engine.set_result(Engine())
    except BaseException as error:
        _engine.set_exception(error)
