"""Serves one game from inside the app, on a thread of its own."""

import asyncio
from contextlib import ExitStack, closing
from threading import Event, Thread

from ttt_tui.files import data_path
from ttt_tui.online.client.links import host_name, server_url
from ttt_tui.online.client.seats import Seat
from ttt_tui.online.limits import Limits
from ttt_tui.online.listening import EVERY_ADDRESS, LOOPBACK, Address, listen
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.online.server.service import GameServer
from ttt_tui.online.server.thinking import Client
from ttt_tui.online.wire import NewGame
from ttt_tui.rules import Game
from ttt_tui.storage import HOSTED_FILE
from ttt_tui.storage.database import Database

LIMITS = Limits(requests_per_minute=1200, connections=200)


class Host:
    """A server for one game, on one address and on loopback. Starting and stopping it block."""

    def __init__(self, address: Address, served: Seat | Game, name: str = "") -> None:
        """Start serving: a seat to return to, or a new game for the player called `name`."""
        self.address = address
        with ExitStack() as cleanup:
            port = served.hosted_port if isinstance(served, Seat) else 0
            listeners = [cleanup.enter_context(listen(address.listened, port))]
            bound, port = listeners[0].getsockname()[:2]
            if bound not in {LOOPBACK, EVERY_ADDRESS}:
                listeners.append(cleanup.enter_context(listen(LOOPBACK, port)))
            database = cleanup.enter_context(closing(Database(data_path(HOSTED_FILE))))
            self.seat = served if isinstance(served, Seat) else _open(database, served, name, port)
            self._tunnel_names: list[str] = []
            self.use_tunnel(self.seat.tunnel)

            stop, rooms = Event(), Rooms(database, LIMITS, self.seat.game_id)
            service = GameServer(rooms, listeners, stop, self._tunnel_names)
            thread = Thread(target=service.run_until_stopped, name="host", daemon=True)
            thread.start()
            cleanup.callback(thread.join)
            cleanup.callback(stop.set)
            self._cleanup = cleanup.pop_all()

    def use_tunnel(self, tunnel: str) -> None:
        """Answer to a tunnel's address, and to no earlier one's. An empty one stands for none."""
        self._tunnel_names[:] = [host_name(tunnel)] if tunnel else []
        self.guests_url = tunnel or server_url(self.address.offered, self.seat.hosted_port)

    def stop(self) -> None:
        """Save what is waiting, close the database and free the port."""
        self._cleanup.close()


def _open(database: Database, game: Game, name: str, port: int) -> Seat:
    opened = asyncio.run(Rooms(database, LIMITS).open(game, NewGame(name=name), Client(LOOPBACK)))
    server = server_url(LOOPBACK, port)
    return Seat(server, str(opened.id), "X", opened.token, opened.invite or "", port)
