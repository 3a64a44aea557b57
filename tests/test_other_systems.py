"""What Windows is documented to do, acted out here. Bots and servers have their own such tests."""

import ctypes
import errno
import io
import signal
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from threading import Thread
from types import SimpleNamespace

import pytest

from tests.helpers import PATIENCE
from ttt_tui.cli import output, signals
from ttt_tui.errors import BadInput
from ttt_tui.storage.connections import connect

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="This only acts as Windows")


@pytest.mark.parametrize("name", [r"\\server\share\history.db", r"C:\Zoë #1\100%25?.db"])
def test_sqlite_is_given_a_path_as_windows_spells_it(tmp_path, monkeypatch, name):
    """SQLite reads a URI alike on every system. Here, the whole path is then one file's name."""
    monkeypatch.chdir(tmp_path)
    with closing(connect(PureWindowsPath(name))) as connection:
        connection.execute("CREATE TABLE games (id)")
    assert (tmp_path / name).stat().st_size > 0


def test_a_closed_pipe_is_a_broken_pipe_although_windows_calls_it_invalid(monkeypatch):
    class ClosedPipe(io.BytesIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    stdout = io.TextIOWrapper(ClosedPipe(), write_through=True)
    monkeypatch.setattr(output, "sys", SimpleNamespace(platform="win32"))
    output.with_closed_pipe_mended(stdout)
    with pytest.raises(BrokenPipeError):
        print("game", file=stdout)


class Console(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


def test_on_windows_only_standard_output_must_be_the_console(monkeypatch):
    module = sys.modules["ttt_tui.cli.launch"]  # In the package, its function hides it.
    monkeypatch.setattr(module, "os", SimpleNamespace(name="nt"))
    streams = SimpleNamespace(stdin=Console(), stdout=Console(), stderr=io.StringIO())
    monkeypatch.setattr(module, "sys", streams)
    module.require_terminal()
    streams.stdout, streams.stderr = streams.stderr, streams.stdout
    with pytest.raises(BadInput, match="stdout_redirected"):
        module.require_terminal()


def test_closing_the_console_stops_a_command_and_gives_it_time_to_tidy_up(monkeypatch):
    """Windows calls the handler on a new thread, and kills the process once that returns."""
    handlers = []
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, _: handlers.append(handler))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr(signals, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(signals, "_watch_console", signals._watch_console.__wrapped__)
    ctrl_c, close, received = 0, 2, []
    with signals.handling_signals(lambda number, _: received.append(number)):
        [handler] = handlers
        assert not handler(ctrl_c)
        (windows := Thread(target=handler, args=[close], daemon=True)).start()
        for _ in range(PATIENCE * 100):
            windows.join(0.01)
            if received:
                break
    assert (received, windows.is_alive()) == ([signal.SIGTERM], True)
    assert not handler(close)  # With nothing to tidy up, the process may end at once.
