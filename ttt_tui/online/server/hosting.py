"""Serves one game from inside the app, on a thread of its own."""

import asyncio
import os
from contextlib import ExitStack
from threading import Thread

import ifaddr

from ttt_tui.files import data_path
from ttt_tui.online.client.seats import Seat
from ttt_tui.online.limits import Limits
from ttt_tui.online.server.app import listen, make_server
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.online.wire import NewGame
from ttt_tui.rules import Game
from ttt_tui.storage import HOSTED_FILE
from ttt_tui.storage.database import Database

LIMITS = Limits(requests_per_minute=1200, connections=200)
EVERY_ADDRESS = "0.0.0.0"
LIKELIEST = ("192.168.", "10.", "172.")


def local_network_address() -> str:
    """The address by which others are likeliest to reach this machine."""
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [a for a in addresses if isinstance(a, str) and not a.startswith(("127.", "169.254."))]
    ranked = (each for start in (*LIKELIEST, "") for each in usable if each.startswith(start))
    return next(ranked, "127.0.0.1")


class Host:
    """Listens from its making until `stop`. All its methods block."""

    def __init__(self, port: int = 0) -> None:
        chosen = os.environ.get("TTT_HOST_ADDRESS")
        self._listener = listen(chosen or EVERY_ADDRESS, port)
        self.port: int = self._listener.getsockname()[1]
        self.public_url = f"http://{chosen or local_network_address()}:{self.port}"
        self._own_url = f"http://{chosen or '127.0.0.1'}:{self.port}"
        self._database = Database(data_path(HOSTED_FILE))
        self._cleanup = ExitStack()
        self._cleanup.callback(self._listener.close)
        self._cleanup.callback(self._database.close)

    def open_game(self, game: Game, name: str) -> Seat:
        opened = asyncio.run(Rooms(self._database, LIMITS).open(game, NewGame(name=name), ""))
        return Seat(self._own_url, opened["id"], "X", opened["token"], opened["invite"], self.port)

    def serve(self, seat: Seat) -> None:
        rooms = Rooms(self._database, LIMITS)
        rooms.only_series = seat.game_id
        server = make_server(rooms, self._listener)
        thread = Thread(target=server.run, args=([self._listener],), name="host", daemon=True)
        thread.start()
        self._cleanup.callback(thread.join)
        self._cleanup.callback(setattr, server, "should_exit", True)

    def stop(self) -> None:
        self._cleanup.close()
