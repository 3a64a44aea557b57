"""Starts a process so that it can be ended together with the processes that it starts."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from subprocess import DEVNULL, Popen

import psutil

if sys.platform == "win32":
    OWN_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    OWN_GROUP = 0


class ProcessTree:
    """A program, started without a shell and out of reach of Ctrl+C, and its descendants."""

    def __init__(
        self,
        command: Sequence[str],
        variables: Mapping[str, str],
        streams: tuple[int, int, int] = (DEVNULL, DEVNULL, DEVNULL),
    ) -> None:
        """Start the program with these standard input, output and error streams."""
        stdin, stdout, stderr = streams
        self.root = Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            env={**os.environ, **variables},
            start_new_session=True,
            creationflags=OWN_GROUP,
        )

    def end(self) -> None:
        """Kill the program, its descendants and its group, any of which may be ending by itself."""
        with suppress(psutil.Error):
            is_alive = self.root.poll() is None
            for child in psutil.Process(self.root.pid).children(recursive=True) if is_alive else ():
                with suppress(psutil.Error):
                    child.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # Nothing in it is alive.
                os.killpg(self.root.pid, signal.SIGKILL)
        self.root.kill()
        self.root.wait()
