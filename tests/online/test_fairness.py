"""One client's slow requests hold up nobody else, and end when the client goes."""

import json
import socket
from contextlib import ExitStack
from queue import Queue
from threading import Event

import pytest
from websockets.sync.client import connect

from tests.helpers import PATIENCE
from tests.online.tables import heard, serving
from ttt_tui.errors import Stopped
from ttt_tui.referee import ComputerTurn

ANALYSIS = "GET /analysis/ultimate"


class SlowJobs:
    """Stands in for slow work. `started` gets the stop event of each job that has a thread."""

    def __init__(self):
        self.started, self.may_finish = Queue(), Event()

    def run(self, stop):
        self.started.put(stop)
        while not self.may_finish.is_set():
            if stop.wait(0.005):
                raise Stopped

    def next_started(self):
        return self.started.get(timeout=PATIENCE)


@pytest.fixture
def analyses(monkeypatch):
    jobs = SlowJobs()
    monkeypatch.setattr(
        "ttt_tui.online.server.routes.analysis_report",
        lambda game, moves, stop, playouts: jobs.run(stop),
    )
    return jobs


@pytest.fixture
def replies(monkeypatch):
    jobs, think = SlowJobs(), ComputerTurn.think
    monkeypatch.setattr(ComputerTurn, "think", lambda turn, stop: jobs.run(stop) or think(turn))
    return jobs


def send(server, request, client="10.0.0.1", body=None, token=""):
    """Send a request as a proxy on loopback would for `client`, and do not wait for its answer."""
    connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    text = json.dumps(body) if body else ""
    connection.sendall(
        f"{request} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {client}\r\n"
        f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(text)}\r\n\r\n{text}".encode()
    )
    server.http.get("/health")  # By this answer, the request has been read too.
    return connection


def move_against_the_computer(server, client="10.0.0.1"):
    game = server.http.post("/games/tictactoe", json={"opponent": "easy"}).json()
    path, move = f"/games/{game['id']}", {"move": "5", "ply": 1}
    return path, send(server, f"POST {path}/moves", client, move, game["token"])


def test_a_flood_takes_one_thread_and_half_the_queue_and_stops_when_its_sockets_close(analyses):
    with serving(queue=8) as server, ExitStack() as others:
        with ExitStack() as sockets:
            flood = [sockets.enter_context(send(server, ANALYSIS)) for _ in range(5)]
            assert flood[-1].recv(12) == b"HTTP/1.1 503"
            running = analyses.next_started()

            others.enter_context(send(server, ANALYSIS, "10.0.0.2"))
            neighbours = analyses.next_started()
            _, move = move_against_the_computer(server)  # Even from the flood's own address.
            assert others.enter_context(move).recv(12) == b"HTTP/1.1 201"
        assert running.wait(PATIENCE)
        assert not neighbours.is_set()


def test_a_reply_that_nobody_waits_for_is_stopped_and_played_when_asked_for(server, replies):
    path, move = move_against_the_computer(server)
    with move:
        thinking = replies.next_started()
    assert thinking.wait(PATIENCE)
    replies.may_finish.set()
    while (moves := server.http.get(path).json()["moves"]) == "5":
        pass
    assert len(moves) == 2


def test_a_reply_goes_on_for_a_client_that_listens(server, replies):
    path, move = move_against_the_computer(server)
    replies.next_started()
    with connect(f"ws{server.url[4:]}{path}/events", proxy=None) as listener:
        assert heard(listener)["moves"] == "5"
        move.close()
        server.http.get("/health")
        replies.may_finish.set()
        assert len(heard(listener)["moves"]) == 2
