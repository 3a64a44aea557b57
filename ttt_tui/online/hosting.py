"""Serves one game from inside the app, on a thread of its own."""

import asyncio
from contextlib import ExitStack, closing
from threading import Event, Thread

from ttt_tui.files import data_path
from ttt_tui.online.client.links import server_url
from ttt_tui.online.client.seats import Seat
from ttt_tui.online.limits import Limits
from ttt_tui.online.network import EVERY_ADDRESS, LOOPBACK, Address
from ttt_tui.online.server.listening import listen
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.online.server.service import Service
from ttt_tui.online.wire import NewGame
from ttt_tui.rules import Game
from ttt_tui.storage import HOSTED_FILE
from ttt_tui.storage.database import Database

LIMITS = Limits(requests_per_minute=1200, connections=200)


class Host:
    """Listens on one address and on loopback, from its making until `stop`. Its methods block."""

    def __init__(self, address: Address, port: int = 0) -> None:
        self.address = address
        with ExitStack() as cleanup:
            first = cleanup.enter_context(listen(address.listened, port))
            self._listeners = [first]
            bound, self.port = first.getsockname()[:2]
            if bound not in {LOOPBACK, EVERY_ADDRESS[0]}:
                self._listeners.append(cleanup.enter_context(listen(LOOPBACK, self.port)))
            self._database = cleanup.enter_context(closing(Database(data_path(HOSTED_FILE))))
            self._cleanup = cleanup.pop_all()
        self.guests_url = server_url(address.offered, self.port)
        self.own_url = server_url(LOOPBACK, self.port)

    def open_game(self, game: Game, name: str) -> Seat:
        opened = asyncio.run(Rooms(self._database, LIMITS).open(game, NewGame(name=name), ""))
        return Seat(self.own_url, str(opened.id), "X", opened.token, opened.invite or "", self.port)

    def serve(self, series: str) -> None:
        stop = Event()
        service = Service(Rooms(self._database, LIMITS, series), self._listeners, stop)
        thread = Thread(target=service.run_until_stopped, name="host", daemon=True)
        thread.start()
        self._cleanup.callback(thread.join)
        self._cleanup.callback(stop.set)

    def stop(self) -> None:
        """Save what is waiting, close the database and free the port."""
        self._cleanup.close()
