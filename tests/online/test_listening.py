"""Listening on Windows, with that system's errors injected as CPython's source raises them."""

import asyncio
import errno
import socket
import struct
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.helpers import Server
from ttt_tui.errors import TttError
from ttt_tui.online import listening
from ttt_tui.text import explain


@pytest.mark.parametrize(
    ("number", "cause", "sentence"),
    [
        (errno.EACCES, "An attempt was made to access a socket", "the system reserves that port"),
        (10049, "The requested address is not valid", ": The requested address is not valid."),
    ],
)
def test_a_port_that_windows_refuses_is_explained(monkeypatch, number, cause, sentence):
    monkeypatch.setattr(socket.socket, "bind", Mock(side_effect=OSError(number, cause)))
    with pytest.raises(TttError) as refusal:
        listening.listen("127.0.0.1", 0)
    assert sentence in explain(refusal.value)


def test_connections_that_are_reset_at_once_neither_close_the_port_nor_fill_the_log():
    reset_on_close = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    with Server() as server:
        for _ in range(50):
            with socket.create_connection(("127.0.0.1", server.port)) as hasty:
                hasty.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset_on_close)
        assert server.http.get("/health").status_code == 200


@pytest.mark.skipif(sys.platform == "win32", reason="This only acts as Windows")
def test_windows_loop_accepts_again_after_any_error_and_keeps_quiet(monkeypatch, caplog):
    failures = [OSError(errno.EINVAL, "Invalid argument"), ConnectionResetError()]

    class Proactor:
        async def accept(self, listener):
            if failures:
                raise failures.pop()
            return "a connection"

    def proactor_loop(proactor):
        loop = asyncio.SelectorEventLoop()
        loop.proactor = proactor
        return loop

    async def accept(listener):
        return await asyncio.get_running_loop().proactor.accept(listener)

    monkeypatch.setattr(listening, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(asyncio, "IocpProactor", Proactor, raising=False)
    monkeypatch.setattr(asyncio, "ProactorEventLoop", proactor_loop, raising=False)
    with closing(listening.new_event_loop()) as loop:
        with socket.socket() as listener:
            assert loop.run_until_complete(accept(listener)) == "a connection"
        failures.append(OSError(errno.EBADF, "The listener is closed"))
        with pytest.raises(OSError, match="closed"):
            loop.run_until_complete(accept(listener))
        for error in (ConnectionResetError(), KeyError()):
            loop.call_exception_handler({"message": type(error).__name__, "exception": error})
    assert caplog.messages == ["KeyError"]
