"""Listening on Windows, with that system's errors injected as CPython's source raises them."""

import errno
import socket
from unittest.mock import Mock

import pytest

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
