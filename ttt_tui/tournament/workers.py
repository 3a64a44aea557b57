"""Plays batches in a pool of processes, and reports each game as it ends."""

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
from ttt_tui.learning.learners import saved_opponent
from ttt_tui.opponents.bots.time_limits import TimeLimits
from ttt_tui.rules import Game
from ttt_tui.tournament.pairing import PlayedGame, open_contestants, play_game
from ttt_tui.tournament.schedule import Batch

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

POLL_SECONDS = 0.05
SET_BY_TTT = "set by ttt"
QUEUED_BATCHES = 8
"""How many batches wait for each job: enough to keep it busy, and few enough to queue at once."""

copyreg.pickle(Game, lambda game: (game_named, (game.key,)))


class Conditions(NamedTuple):
    """What is the same for every game of a tournament."""

    game: Game
    limits: TimeLimits
    with_answers: bool
    """Whether to keep the time and the standard error of each move of a bot."""


def play_batches(
    conditions: Conditions, batches: Sequence[Batch], jobs: int, stop: Event
) -> Generator[PlayedGame, None, None]:
    """Yield games as they end, until `stop` is set. Closing the generator ends every process."""
    context = get_context("spawn")
    # Python would let a bot called `random.py` in the current folder replace that module in the
    # pool's processes. They undo this as they start, so that the bots do not inherit it.
    os.environ.setdefault("PYTHONSAFEPATH", SET_BY_TTT)
    games: Queue[PlayedGame] = context.Queue()
    ended: SimpleQueue[Future[None]] = SimpleQueue()
    stop_reader, stop_writer = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (conditions, games, stop_reader))
    waiting, left = iter(batches), sum(len(batch.openings) for batch in batches)

    def hand_out(count: int) -> None:
        for batch in islice(waiting, count):
            pool.submit(_play, batch).add_done_callback(ended.put)

    try:
        with _ignoring_ctrl_c():  # The first batches start the processes, which inherit this.
            hand_out(jobs * QUEUED_BATCHES)
        while left and not stop.is_set():
            while not ended.empty():
                ended.get().result()  # Raises what the batch raised.
                hand_out(1)
            try:
                played = games.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if stop.is_set():  # The worker learns of Ctrl+C later, and may have blamed a bot.
                return
            left -= 1
            yield played
    except BrokenProcessPool as error:
        if not stop.is_set():  # A signal to the whole group reaches the workers too.
            raise TttError("worker_died") from error
    finally:
        stop_writer.close()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


class _Worker(NamedTuple):
    """What a process of the pool keeps from one batch to the next."""

    conditions: Conditions
    games: "Queue[PlayedGame]"
    stop: Event


_worker: _Worker
_built_in = cache(saved_opponent)
"""Reads a learner's memory once in each process, and not for each batch."""


def _start_worker(
    conditions: Conditions, games: "Queue[PlayedGame]", stop_reader: Connection
) -> None:
    global _worker
    _worker = _Worker(conditions, games, Event())
    if os.environ.get("PYTHONSAFEPATH") == SET_BY_TTT:
        del os.environ["PYTHONSAFEPATH"]
    signal.signal(signal.SIGINT, lambda *_: None)  # Bots would inherit SIG_IGN, but not this.
    games.cancel_join_thread()  # Once told to stop, nobody is reading.
    Thread(target=_follow_parent, args=[stop_reader], daemon=True).start()


def _follow_parent(stop_reader: Connection) -> None:
    """Stop playing when the line closes, and do not outlive a parent that was killed."""
    with suppress(EOFError, OSError):
        stop_reader.recv_bytes()
    _worker.stop.set()
    if parent := parent_process():
        parent.join()
    os._exit(1)


def _play(batch: Batch) -> None:
    (game, limits, with_answers), games, stop = _worker
    rng = Random(batch.seed)
    with (
        suppress(Stopped),
        open_contestants(game, batch.pair, limits, _built_in) as (first, second),
    ):
        for opening in batch.openings:
            games.put(play_game(game, first, second, rng, stop, opening, with_answers=with_answers))
            first, second = second, first
