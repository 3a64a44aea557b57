"""Times a program in a real pseudo-terminal, by the bytes that it writes.

Nothing emulates the screen here, since that would take longer than what is being timed.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter, sleep
from typing import Self

import pexpect
import psutil

from tests.terminal import KEYS

PATIENCE = 20
FLOOR = [sys.executable, str(Path(__file__).with_name("floor_app.py"))]


class PtyApp:
    """`launch` is the time from starting the process until `first_text` was painted."""

    def __init__(self, argv: Sequence[str], first_text: str, size=(80, 24), **env: str) -> None:
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **env}
        start = perf_counter()
        self.child = pexpect.spawn(argv[0], list(argv[1:]), env=env, dimensions=size[::-1])
        self.child.delaybeforesend = None
        self.wait_for(first_text)
        self.launch = perf_counter() - start
        self.process = psutil.Process(self.child.pid)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.child.kill(9)
        self.child.close()

    def wait_for(self, *texts: str) -> None:
        """Until each has been painted, in this order."""
        seen, deadline = b"", perf_counter() + PATIENCE
        for text in map(str.encode, texts):
            while text not in seen:
                if perf_counter() > deadline:
                    raise TimeoutError(f"never painted: {text!r}")
                seen = seen[-200:] + self.child.read_nonblocking(1 << 16, PATIENCE)
            seen = seen.partition(text)[2]

    def rest(self, seconds: float) -> None:
        """Let time pass, discarding output."""
        end = perf_counter() + seconds
        with suppress(pexpect.TIMEOUT):
            while (left := end - perf_counter()) > 0:
                self.child.read_nonblocking(1 << 16, left)

    def press(self, key: str, *texts: str) -> float:
        """The time from sending a key until `texts` are painted."""
        start = perf_counter()
        self.child.send(KEYS.get(key, key))
        self.wait_for(*texts)
        return perf_counter() - start

    def cpu_while_idle(self, seconds: float) -> float:
        before = sum(self.process.cpu_times()[:2])
        sleep(seconds)
        return (sum(self.process.cpu_times()[:2]) - before) / seconds
