"""Servers on loopback, and games on them."""

import json
import socket
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Lock, Thread
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

from tests.helpers import PATIENCE
from ttt_tui.files import data_path
from ttt_tui.online.client.links import server_url
from ttt_tui.online.limits import Limits
from ttt_tui.online.listening import listen
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.online.server.service import GameServer, open_exclusively

FIRST_PLAYER_WINS = {
    "tictactoe": "1539742",
    "connect4": "4343434",
    "ultimate": "1449922993355221177553311189912551",
}


class Running(NamedTuple):
    url: str
    port: int
    http: httpx.Client
    hanging: Lock
    """While it is held, the server's event loop stands still."""


class HangingEvent(Event):
    """The server looks at its stop event ten times a second, and waits while `tick` is held."""

    def __init__(self):
        super().__init__()
        self.tick = Lock()

    def is_set(self):
        with self.tick:
            return super().is_set()


@contextmanager
def serving(file="server.db", port=0, public=False, only_series=None, **limits):
    """The real server on a thread, which starts far sooner than `ttt serve`."""
    stop = HangingEvent()
    with open_exclusively(data_path(file)) as database, listen("127.0.0.1", port) as listener:
        url, port = server_url(*listener.getsockname()), listener.getsockname()[1]
        rooms = Rooms(database, Limits(**limits), only_series)
        service = GameServer(rooms, [listener], stop, public=public)
        thread = Thread(target=service.run_until_stopped)
        thread.start()
        try:
            with httpx.Client(
                base_url=url, timeout=PATIENCE, trust_env=False, verify=False
            ) as http:
                yield Running(url, port, http, stop.tick)
        finally:
            stop.set()
            thread.join()


class Table:
    """A game between two people."""

    def __init__(self, server, game="tictactoe", join=True):
        self.http, self.server = server.http, server
        made = self.http.post(f"/games/{game}", json={"name": "Ann"})
        assert made.status_code == 201
        self.path, self.invite = f"/games/{made.json()['id']}", made.json()["invite"]
        self.tokens = {"X": made.json()["token"]}
        if join:
            self.tokens["O"] = self.join(self.invite).json()["token"]

    def join(self, invite, name="Bob"):
        return self.http.post(f"{self.path}/join", json={"invite": invite, "name": name})

    def seat(self, mark):
        return {"Authorization": f"Bearer {self.tokens.get(mark, mark)}"}

    def post(self, mark, what, body=None):
        return self.http.post(f"{self.path}/{what}", json=body, headers=self.seat(mark))

    def move(self, mark, move, ply):
        return self.post(mark, "moves", {"move": move, "ply": ply})

    def play(self, moves, start=1):
        """`moves` are digits, or a list of longer names."""
        marks = "XO" if self.get()["first"] == "X" else "OX"
        for ply, move in enumerate(moves, start):
            assert self.move(marks[(ply - 1) % 2], move, ply).status_code == 201

    def rematch(self):
        self.post("X", "rematch")
        self.path = f"/games/{self.post('O', 'rematch').json()['next_game']}"

    def get(self):
        return self.http.get(self.path).json()

    @property
    def link(self):
        return f"{self.server.url}{self.path}#{self.invite}"

    def listen(self, mark=None, **options):
        url = f"ws{self.server.url[4:]}{self.path}/events"
        return connect(
            url, additional_headers=self.seat(mark) if mark else {}, proxy=None, **options
        )


@contextmanager
def impostor(answer, status=200):
    """Something else on loopback, which gives every GET the same answer. Yields its address."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(f"HTTP/1.0 {status} Whatever\r\n\r\n{answer}".encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def heard(connection):
    return json.loads(connection.recv(PATIENCE))
