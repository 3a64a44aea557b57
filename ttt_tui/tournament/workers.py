"""Plays bouts in a pool of processes, and reports each game as it ends."""

import copyreg
import os
import signal
import sys
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import cache
from itertools import islice
from multiprocessing import get_context, parent_process
from multiprocessing.queues import Queue
from queue import Empty, SimpleQueue
from random import Random
from threading import Event, Thread
from typing import NamedTuple

from ttt_tui.errors import Stopped, TttError
from ttt_tui.games import game_named
from ttt_tui.opponents.bots.terms import Clock
from ttt_tui.rules import Game
from ttt_tui.tournament.pairing import BuiltIns, Played, play_game, seated
from ttt_tui.tournament.schedule import Bout

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

POLL_SECONDS = 0.05
BOUTS_IN_HAND = 8
"""For each job: enough that it never waits, and few enough that the first game starts at once."""

copyreg.pickle(Game, lambda game: (game_named, (game.key,)))


def play_bouts(
    game: Game, bouts: Sequence[Bout], clock: Clock, built_ins: BuiltIns, jobs: int, stop: Event
) -> Generator[Played, None, None]:
    """Games in the order that they end, until `stop` is set. Closing this ends every process."""
    context = get_context("spawn")
    games: Queue[Played] = context.Queue()
    ended: SimpleQueue[Future[None]] = SimpleQueue()
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _begin, (game, clock, built_ins, games, lifeline))
    waiting, left = iter(bouts), sum(len(bout.openings) for bout in bouts)

    def hand_out(count: int) -> None:
        for bout in islice(waiting, count):
            pool.submit(_play, bout).add_done_callback(ended.put)

    try:
        with _deaf_to_ctrl_c():  # The first bouts start the processes, which inherit this.
            hand_out(jobs * BOUTS_IN_HAND)
        while left and not stop.is_set():
            while not ended.empty():
                ended.get().result()  # Raises what the bout raised.
                hand_out(1)
            try:
                played = games.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            left -= 1
            yield played
    except BrokenProcessPool as error:
        if not stop.is_set():  # A signal to the whole group reaches the workers too.
            raise TttError("worker_died") from error
    finally:
        held_end.close()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


class _Worker(NamedTuple):
    """What a process of the pool keeps from one bout to the next."""

    game: Game
    clock: Clock
    built_ins: BuiltIns
    games: "Queue[Played]"
    stop: Event


_worker: _Worker


def _begin(
    game: Game, clock: Clock, built_ins: BuiltIns, games: "Queue[Played]", lifeline: Connection
) -> None:
    global _worker
    _worker = _Worker(game, clock, cache(built_ins), games, Event())
    signal.signal(signal.SIGINT, lambda *_: None)  # Bots would inherit SIG_IGN, but not this.
    games.cancel_join_thread()  # Once told to stop, nobody is reading.
    Thread(target=_follow_parent, args=[lifeline], daemon=True).start()


def _follow_parent(lifeline: Connection) -> None:
    """Stop playing when the line closes, and do not outlive a parent that was killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    _worker.stop.set()
    if parent := parent_process():
        parent.join()
    os._exit(1)


def _play(bout: Bout) -> None:
    game, clock, built_ins, games, stop = _worker
    rng = Random(bout.seed)
    with suppress(Stopped), seated(game, bout.pair, clock, built_ins) as (first, second):
        for opening in bout.openings:
            games.put(play_game(game, first, second, rng, stop, opening))
            first, second = second, first
