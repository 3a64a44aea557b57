"""How soon the Connect 4 learner stops training, or being tested, once it is told to. Linux."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from statistics import median
from threading import Event, Timer, get_ident

from benchmarks.measure import heading, note
from ttt_tui.errors import Stopped
from ttt_tui.games import CONNECT4
from ttt_tui.learning.stored import StoredLearner
from ttt_tui.learning.training import Training

STOPS = 25
LONGEST_RUN = 1.0
FIRST_GAMES = 10_000
"""After so many it is tested against most of the ladder."""


def delay(job: Callable[[Event], object], after: float) -> tuple[float, float]:
    """The seconds from a stop to the job's end: on its thread's processor, and on the clock."""
    clocks = time.pthread_getcpuclockid(get_ident()), time.CLOCK_MONOTONIC
    stop, asked = Event(), list[float]()

    def ask() -> None:
        asked.extend(map(time.clock_gettime, clocks))
        stop.set()

    Timer(after, ask).start()
    with suppress(Stopped):
        while not stop.is_set():
            job(stop)
    used, passed = (time.clock_gettime(each) - at for each, at in zip(clocks, asked, strict=True))
    return used, passed


def main() -> None:
    heading(f"From a request to stop to the stop, at {STOPS} random moments")
    rng = Random(0)
    training = Training(StoredLearner(CONNECT4, "learner"), rng)
    training.play(FIRST_GAMES, Event())
    training.grade(Event(), ladder=True)  # Loads the solver.
    jobs = {
        "testing": partial(training.grade, ladder=True),
        "self-play": partial(training.play, 10**9),
    }
    for name, job in jobs.items():
        delays = [delay(job, rng.uniform(0, LONGEST_RUN)) for _ in range(STOPS)]
        for clock, each in zip(("processor", "clock"), zip(*delays, strict=True), strict=True):
            note(
                f"{name}, {clock} time",
                f"median {median(each) * 1000:.1f} ms, most {max(each) * 1000:.1f} ms",
            )


if __name__ == "__main__":
    main()
