"""Plays batches in several processes, and reports each game as it ends."""

import copyreg
import os
import signal
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import cache, partial
from multiprocessing import get_context
from multiprocessing.queues import Queue
from multiprocessing.sharedctypes import Synchronized
from queue import Empty
from random import Random
from threading import Event, Thread

from ttt_tui.errors import Stopped, TttError
from ttt_tui.games import game_named
from ttt_tui.learning.opponent import saved_opponent
from ttt_tui.rules import Game
from ttt_tui.tournament.pairing import Pairing, PlayedGame
from ttt_tui.tournament.schedule import Batch

POLL_SECONDS = 0.01
SET_BY_TTT = "set by ttt"

copyreg.pickle(Game, lambda game: (game_named, (game.key,)))
copyreg.pickle(TttError, lambda error: (partial(TttError, **error.details), (error.reason,)))


def play_batches(
    make_pairing: Callable[..., Pairing], batches: Sequence[Batch], jobs: int, stop: Event
) -> Generator[PlayedGame, None, None]:
    """Yield games as they end, until `stop` is set. Closing the generator ends every process."""
    context = get_context("spawn")
    # Python would let a bot called `random.py` in the current folder replace that module in the
    # workers. They undo this as they start, so that the bots do not inherit it.
    os.environ.setdefault("PYTHONSAFEPATH", SET_BY_TTT)
    taken = context.Value("i", 0)
    results: Queue[PlayedGame | TttError] = context.Queue()
    # The workers stop when this line closes, as it also does if this process is killed.
    stop_reader, stop_writer = context.Pipe(duplex=False)
    arguments = make_pairing, batches, taken, results, stop_reader.recv_bytes
    workers = [context.Process(target=_work, args=arguments) for _ in batches[:jobs]]
    left = sum(len(batch.openings) for batch in batches)
    try:
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # The workers inherit this.
        for worker in workers:
            worker.start()
        signal.signal(signal.SIGINT, usual)
        # A signal to the whole group ends the workers too, and so is no failure of theirs.
        while left and all(worker.is_alive() for worker in workers) and not stop.is_set():
            try:
                result = results.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if isinstance(result, TttError):
                raise result
            if not stop.is_set():  # The worker learns of Ctrl+C later, and may have blamed a bot.
                left -= 1
                yield result
        if left and not stop.is_set():
            raise TttError("worker_died")
    finally:
        stop_writer.close()
        for worker in filter(context.Process.is_alive, workers):
            worker.join()


def _work(
    make_pairing: Callable[..., Pairing],
    batches: Sequence[Batch],
    taken: "Synchronized[int]",
    results: "Queue[PlayedGame | TttError]",
    read_line: Callable[[], object],
) -> None:
    """Play batches that no other process has `taken`, until the line from its parent closes."""

    def stop_with_parent() -> None:
        with suppress(EOFError, OSError):
            read_line()
        stop.set()

    if os.environ.get("PYTHONSAFEPATH") == SET_BY_TTT:
        del os.environ["PYTHONSAFEPATH"]
    signal.signal(signal.SIGINT, lambda *_: None)  # Bots would inherit SIG_IGN, but not this.
    results.cancel_join_thread()  # Once told to stop, nobody is reading.
    stop = Event()
    Thread(target=stop_with_parent, daemon=True).start()
    built_in = cache(saved_opponent)  # A learner's memory is read once, and not for each batch.
    while not stop.is_set():
        with taken.get_lock():
            number, taken.value = taken.value, taken.value + 1
        if number >= len(batches):
            stop.wait()  # To end now would look like a failure.
            return
        try:
            pair, openings, seed = batches[number]
            rng = Random(seed)
            with make_pairing(pair, built_in) as pairing:
                for opening in openings:
                    results.put(pairing.play(rng, stop, opening))
                    pairing.swap_sides()
        except Stopped:
            continue
        except TttError as error:
            results.put(TttError(error.reason, **error.details))  # A subclass cannot be pickled.
