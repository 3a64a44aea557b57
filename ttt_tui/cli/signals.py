"""Ctrl+C, SIGTERM and a closed window all end a command in the same, orderly way."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event, Thread
from types import FrameType

INTERRUPTED = 130
STANDARD_ERROR = 2
SIGNALS = [signal.SIGINT, signal.SIGTERM]
if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # nohup
    SIGNALS.append(signal.SIGHUP)


@contextmanager
def stop_requests() -> Iterator[Event]:
    """Within this, Ctrl+C and its kin only set the event. They end the command on leaving."""
    stop = Event()
    with handling(lambda *_: stop.set()):
        yield stop
    if stop.is_set():
        sys.exit(INTERRUPTED)


@contextmanager
def serving() -> Iterator[Event]:
    """For a server, whose usual end this is. A terminal that dies in silence sets the event too."""
    stop = Event()

    def watch_terminal() -> None:
        while not stop.wait(1):
            if not os.isatty(STANDARD_ERROR):
                stop.set()

    if os.isatty(STANDARD_ERROR):
        Thread(target=watch_terminal, daemon=True).start()
    with handling(lambda *_: stop.set()):
        try:
            yield stop
        finally:
            stop.set()


def interruptible() -> AbstractContextManager[None]:
    """Within this, they all raise `KeyboardInterrupt`, so that open files are tidied up."""
    return handling(signal.default_int_handler)


@contextmanager
def handling(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    usual = {number: signal.signal(number, handler) for number in SIGNALS}
    try:
        yield
    finally:
        for number, previous in usual.items():
            signal.signal(number, previous)
