"""Talks to a running bot over three pipes, each with a thread, so that no bot can block ttt."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from io import BufferedReader
from queue import Empty, Queue, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Event, Thread

import psutil

OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Only Windows has it.
MAX_OUTPUT = 4096
MAX_ERRORS = 1_000_000
"""The bytes that a bot may write to each stream for one move."""
KEPT_ERRORS = 2000
CHUNK = 65536
GRACE_SECONDS = 0.25
"""How long a bot has to end by itself once its input is closed."""
BOOKMARK = b"\xff"
"""What ttt writes into a bot's standard error to find the end of it. UTF-8 never has this byte."""
BOOKMARK_SECONDS = 5


class PipeProblem(Enum):
    """What may come from a bot in place of a line."""

    END = auto()
    OUTPUT_FLOOD = auto()
    ERROR_FLOOD = auto()


class Pipes:
    """Sends lines to a new process and receives its own, in bounded memory."""

    def __init__(
        self, command: Sequence[str], variables: Mapping[str, str], echo_errors: bool = False
    ) -> None:
        """Start the process, without a shell and out of reach of Ctrl+C.

        With `echo_errors`, its standard error is copied to ttt's own.
        """
        # The bot's ends stay open here too: one to show afterwards what it left unread, and
        # the other for the bookmark.
        self._input_reader, input_writer = os.pipe()
        error_reader, self._error_writer = os.pipe()
        try:
            self._process = Popen(
                command,
                stdin=self._input_reader,
                stdout=PIPE,
                stderr=self._error_writer,
                # Python on Windows would write to a pipe in the local code page.
                env={**os.environ, "PYTHONIOENCODING": "utf-8", **variables},
                start_new_session=True,
                creationflags=OWN_GROUP,
            )
        except OSError:
            for pipe in (self._input_reader, input_writer, error_reader, self._error_writer):
                os.close(pipe)
            raise
        self._echo_errors = echo_errors
        self._to_send: SimpleQueue[bytes | None] = SimpleQueue()
        # A SimpleQueue waits for ever if a signal is handled just as its timeout runs out.
        self._received: Queue[bytes | PipeProblem] = Queue()
        self._bookmark_read = Event()
        self._output_size = self._errors_size = 0
        self._last_errors = b""
        Thread(target=self._write, args=[input_writer], daemon=True).start()
        Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        self._error_thread = Thread(target=self._read_errors, args=[error_reader], daemon=True)
        self._error_thread.start()

    def send(self, line: bytes) -> None:
        self._output_size = self._errors_size = 0
        self._to_send.put(line)

    def receive(self, seconds: float) -> bytes | PipeProblem | None:
        """Return the next line that is not blank, or None if nothing comes in time."""
        try:
            return self._received.get(timeout=seconds)
        except Empty:
            return None

    def exit_status(self, seconds: float = 0) -> int | None:
        with suppress(TimeoutExpired):
            return self._process.wait(seconds)
        return None

    def take_errors(self) -> str:
        """Return the end of what the bot has written to standard error since this was last called.

        An answer can overtake what was written before it, so this waits for the rest to be read.
        """
        self._bookmark_read.clear()
        with suppress(BlockingIOError):  # The bot has made the pipe non-blocking, and filled it.
            os.write(self._error_writer, BOOKMARK)
            self._bookmark_read.wait(BOOKMARK_SECONDS)
        errors, self._last_errors = self._last_errors, b""
        return errors.decode(errors="replace")

    def close_input(self) -> None:
        self._to_send.put(None)

    def end(self) -> bytes:
        """End the bot and all that it started. Return the first byte that it left unread."""
        self._kill()
        self.close_input()
        os.close(self._error_writer)
        self._error_thread.join(GRACE_SECONDS)
        with os.fdopen(self._input_reader, "rb", buffering=0) as unread:
            return unread.read(1)

    def _kill(self) -> None:
        """Kill the process, its descendants and its group, any of which may be ending by itself."""
        process = self._process
        with suppress(psutil.Error):
            is_alive = process.poll() is None
            for child in psutil.Process(process.pid).children(recursive=True) if is_alive else ():
                with suppress(psutil.Error):
                    child.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # Nothing in it is alive.
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()

    def _write(self, pipe: int) -> None:
        with suppress(OSError), os.fdopen(pipe, "wb", buffering=0) as stream:
            while line := self._to_send.get():
                stream.write(line)

    def _read(self, stream: BufferedReader) -> None:
        with stream:
            while line := stream.readline(MAX_OUTPUT + 1):
                self._output_size += len(line)
                if self._output_size > MAX_OUTPUT:
                    self._received.put(PipeProblem.OUTPUT_FLOOD)
                    break
                if not line.isspace():
                    self._received.put(line)
            self._received.put(PipeProblem.END)

    def _read_errors(self, pipe: int) -> None:
        """Read to the end even after a flood, since a full pipe would block the bookmark."""
        with os.fdopen(pipe, "rb", buffering=0) as stream:
            while chunk := stream.read(CHUNK):
                if self._errors_size <= MAX_ERRORS:
                    self._keep_errors(chunk.replace(BOOKMARK, b""))
                if BOOKMARK in chunk:
                    self._bookmark_read.set()

    def _keep_errors(self, errors: bytes) -> None:
        self._last_errors = (self._last_errors + errors)[-KEPT_ERRORS:]
        self._errors_size += len(errors)
        if self._errors_size > MAX_ERRORS:
            self._received.put(PipeProblem.ERROR_FLOOD)
        if self._echo_errors:
            with suppress(OSError):  # Nobody may be reading.
                sys.stderr.buffer.write(errors)
                sys.stderr.buffer.flush()
