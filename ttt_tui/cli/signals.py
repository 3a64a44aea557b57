"""Lets a long command finish its step, and save, when it is told to stop."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from typer import Exit

INTERRUPTED = 130
SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@contextmanager
def stop_requests() -> Iterator[Event]:
    """Within this, Ctrl+C and its kin only set the event. They end the command on leaving."""
    stop = Event()
    usual = {number: signal.signal(number, lambda *_: stop.set()) for number in SIGNALS}
    try:
        yield stop
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
    if stop.is_set():
        raise Exit(INTERRUPTED)
