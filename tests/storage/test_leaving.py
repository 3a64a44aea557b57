"""However the real app is left, the one file holds all that waited, and the terminal is mended."""

import os
import select
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.helpers import PATIENCE, TTT, sql, store
from tests.storage.helpers import games_in_a_copy, locked

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX terminals")

RESTORED = [b"\x1b[?1049l", b"\x1b[?1003l", b"\x1b[?25h"]
"""The usual screen, no mouse reports, and the cursor."""
WIN_AGAINST_A_LEARNER = "--difficulty menace --from 1425 --first human", b"locked", b"3", b"Victory"
GIVE_UP_A_PUZZLE = "puzzle", b"Win in", b"a", b"locked"
"""The command line, the word to wait for, a key, and the word that shows that it was taken."""


@pytest.fixture(autouse=True)
def one_wording(home):
    """The warning covers the result box, so the status line has to show that a game is won."""
    (home / "messages.toml").write_text('result.victory = "Victory"')


def read_until(terminal, *wanted):
    seen = b""
    while not all(each in seen for each in wanted):
        assert select.select([terminal], [], [], PATIENCE)[0], seen
        seen += terminal.read(65536)


@contextmanager
def saves_waiting(arguments, ready, key, taken, *, stays_locked=False):
    """The app with something that a lock has kept out of the file, and its terminal.

    That is not its controlling terminal, so closing it sends no signal.
    """
    store()
    ours, theirs = os.openpty()
    size = {"COLUMNS": "100", "LINES": "30"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    command = [*TTT, *arguments.split()]
    with (
        os.fdopen(ours, "r+b", buffering=0) as terminal,
        subprocess.Popen(command, **streams, env=os.environ | size, start_new_session=True) as app,
    ):
        try:
            with ExitStack() as lock:
                lock.enter_context(locked())
                read_until(terminal, ready)
                terminal.write(key)
                read_until(terminal, taken)
                if not stays_locked:
                    lock.close()
                yield app, terminal
        finally:
            os.close(theirs)
            app.kill()


def leave(app, terminal, way):
    if isinstance(way, bytes):
        terminal.write(way)
    else:
        app.send_signal(getattr(signal, way))
    read_until(terminal, *RESTORED)
    assert app.wait(PATIENCE) == 0


def test_a_game_that_still_cannot_be_saved_is_printed():
    with saves_waiting(*WIN_AGAINST_A_LEARNER, stays_locked=True) as (app, terminal):
        terminal.write(b"q")
        read_until(terminal, b"ttt board --game tictactoe 14253", b"could not be saved")
        assert app.wait(PATIENCE) == 1


@pytest.mark.parametrize("way", [b"q", b"\x03", "SIGINT", "SIGTERM", "SIGHUP"], ids=repr)
def test_a_key_or_a_signal(home, way):
    with saves_waiting(*WIN_AGAINST_A_LEARNER) as (app, terminal):
        leave(app, terminal, way)
    assert games_in_a_copy(home / "history.db") == ["14253"]
    assert sql("SELECT games FROM learners", file=home.parent / "copy.db") == [(1,)]


def test_a_terminal_that_dies_in_silence(home):
    with saves_waiting(*WIN_AGAINST_A_LEARNER) as (app, terminal):
        terminal.close()
        app.wait(PATIENCE)
    assert games_in_a_copy(home / "history.db") == ["14253"]
    assert sql("SELECT games FROM learners", file=home.parent / "copy.db") == [(1,)]


@pytest.mark.parametrize("way", [b"q", "SIGHUP"], ids=repr)
def test_a_puzzle_result_is_stored_on_the_way_out_too(home, way):
    with saves_waiting(*GIVE_UP_A_PUZZLE) as (app, terminal):
        leave(app, terminal, way)
    assert games_in_a_copy(home / "history.db") == []
    assert sql("SELECT kind FROM puzzle_events", file=home.parent / "copy.db") == [
        ("dealt",),
        ("conceded",),
    ]


def test_a_closed_standard_output_gets_a_sentence():
    command = ["sh", "-c", 'exec "$@" >&-', "sh", *TTT, "analyze", "5"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr.count("\n"), done.stderr[:7]) == (1, 1, "error: ")
