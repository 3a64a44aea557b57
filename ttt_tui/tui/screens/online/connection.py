"""The status line of the screens that lead into an online game."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING

from textual import work

from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.online.client.seats import Destination, Seat
from ttt_tui.text import explain, say
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.wording import refusal_content

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp

CLIENT_MODULES = ("ttt_tui.online.client.entering", "ttt_tui.tui.screens.online.game")
RETRY_SECONDS = 1
TEMPORARY_FAILURES = {"unreachable", "not_answering", "busy"}
"""The failures that a player who returns to a seat can wait out."""


class ConnectionStatus(Status):
    """Connects to a game and opens its board. Until then it says how that is going."""

    app: "TttApp"

    _is_connecting = False
    _destination: Destination = None

    def connect(self, destination: Destination) -> None:
        """Connect to a game, in place of any other that it was connecting to."""
        if not self._is_connecting or destination != self._destination:
            self._is_connecting, self._destination = True, destination
            self.show(say("online.connecting"), is_busy=True)
            self._connect(destination)

    def stop_connecting(self) -> None:
        self._is_connecting = False
        self.workers.cancel_group(self, "connection")

    def show_failure(self, error: TttError) -> None:
        self.show(refusal_content(explain(error)))

    async def give_up(self, seat: Seat) -> str:
        """Resign a seat's game and forget the seat. Return what to tell the player, or raise."""
        self.stop_connecting()
        self.show(say("online.giving_up"), is_busy=True)
        await _import(*CLIENT_MODULES)
        from ttt_tui.online.client.entering import give_up
        from ttt_tui.online.situation import is_ending_unseen

        def save(match: Match) -> None:
            if match.moves:
                self.app.archive.save_match(match)

        view = await give_up(seat, self._may_host, save)
        if seat.hosted_port and is_ending_unseen(view):
            return say("online.gave_up_unseen", name=view.o_name)
        return say("online.gave_up")

    @work(group="imports")
    async def import_ahead(self) -> None:
        """Import what connecting and hosting need, while the player is still choosing."""
        await self.app.wait_for_paint(self.screen)
        await _import(*CLIENT_MODULES, "ttt_tui.online.hosting")

    @work(exclusive=True, group="connection")
    async def _connect(self, destination: Destination) -> None:
        await _import(*CLIENT_MODULES)
        from ttt_tui.online.client.entering import enter

        game, name = self.app.settings.chosen_game, self.app.settings.names[0]
        while True:
            try:
                self.app.open("online_game", await enter(destination, game, name, self._may_host))
                return
            except TttError as error:
                self.show_failure(error)
                if not (isinstance(destination, Seat) and error.reason in TEMPORARY_FAILURES):
                    self._is_connecting = False
                    return
            self.show(self.text + f"\n{say('online.awaiting_host')}", is_busy=True)
            await asyncio.sleep(RETRY_SECONDS)

    async def _may_host(self, public_address: str) -> bool:
        question = Dialog(say("online.go_public", address=public_address))
        return bool(await self.app.push_screen_wait(question))


async def _import(*modules: str) -> None:
    for module in modules:
        await asyncio.to_thread(import_module, module)
