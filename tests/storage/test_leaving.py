"""However the real app is left, the one file holds every move and the terminal is as it was."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.helpers import PATIENCE, TTT, store
from tests.storage.helpers import games_in_a_copy, locked

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX terminals")

RESTORED = [b"\x1b[?1049l", b"\x1b[?1003l", b"\x1b[?25h"]
"""The usual screen, no mouse reports, and the cursor."""


def read_until(terminal, *wanted):
    seen = b""
    while not all(each in seen for each in wanted):
        assert select.select([terminal], [], [], PATIENCE)[0], seen
        seen += terminal.read(65536)


@contextmanager
def moves_waiting():
    """The app with two moves that a lock has kept out of the file, and its terminal.

    That is not its controlling terminal, so closing it sends no signal.
    """
    store()
    ours, theirs = os.openpty()
    size = {"COLUMNS": "100", "LINES": "30"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    command = [*TTT, "--mode", "pvp"]
    with (
        os.fdopen(ours, "r+b", buffering=0) as terminal,
        subprocess.Popen(command, **streams, env=os.environ | size, start_new_session=True) as app,
    ):
        try:
            with locked():
                read_until(terminal, b"to move")
                terminal.write(b"51")
                read_until(terminal, b"locked")
            yield app, terminal
        finally:
            os.close(theirs)
            app.kill()


@pytest.mark.parametrize("way", [b"q", b"\x03", "SIGINT", "SIGTERM", "SIGHUP"], ids=repr)
def test_a_key_or_a_signal(home, way):
    with moves_waiting() as (app, terminal):
        if isinstance(way, bytes):
            terminal.write(way)
        else:
            app.send_signal(getattr(signal, way))
        read_until(terminal, *RESTORED)
        assert app.wait(PATIENCE) == 0
    assert games_in_a_copy(home / "history.db") == ["51"]


def test_a_terminal_that_dies_in_silence(home):
    with moves_waiting() as (app, terminal):
        terminal.close()
        app.wait(PATIENCE)
    assert games_in_a_copy(home / "history.db") == ["51"]


def test_a_closed_standard_output_gets_a_sentence():
    command = ["sh", "-c", 'exec "$@" >&-', "sh", *TTT, "analyze", "5"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr.count("\n"), done.stderr[:7]) == (1, 1, "error: ")
