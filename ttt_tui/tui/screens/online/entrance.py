"""What the screens that lead into an online game share: connecting, and saying why it failed."""

import asyncio
from importlib import import_module

from textual import work

from ttt_tui.errors import TttError
from ttt_tui.online.client.seats import Destination, Seat
from ttt_tui.text import explain, say
from ttt_tui.tui.screens.confirm import Confirm
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.wording import refusal_content

GAME_SCREEN = "ttt_tui.tui.screens.online.game"
RETRY_SECONDS = 1
PASSING = {"unreachable", "not_answering", "busy"}
"""The failures that a player who returns to a seat can wait out."""


class Entrance(Page):
    """A page with a status line, which gives way to the board once a game is entered."""

    def __init__(self, heading: str) -> None:
        super().__init__(heading)
        self.status = Status()
        self._under_way: list[Destination] = []

    def enter(self, destination: Destination) -> None:
        """Go there, in place of wherever this page was going."""
        if destination not in self._under_way:
            self._under_way = [destination]
            self.status.report(say("online.connecting"), busy=True)
            self._connect(destination)

    def stop_entering(self) -> None:
        self._under_way = []
        self.workers.cancel_group(self, "connection")

    def show_failure(self, error: TttError) -> None:
        self.status.report(refusal_content(explain(error)))

    @work(group="loading")
    async def load_ahead(self) -> None:
        """Import what connecting and hosting need while the player is still choosing."""
        await self.wait_for_refresh()
        for module in (GAME_SCREEN, "ttt_tui.online.hosting"):
            await asyncio.to_thread(import_module, module)

    @work(exclusive=True, group="connection")
    async def _connect(self, destination: Destination) -> None:
        await asyncio.to_thread(import_module, GAME_SCREEN)
        from ttt_tui.tui.screens.online.game import OnlineGameScreen

        while True:
            try:
                screen = await OnlineGameScreen.entered(destination, self.settings, self._may_host)
            except TttError as error:
                self.show_failure(error)
                if not (isinstance(destination, Seat) and error.reason in PASSING):
                    self._under_way = []
                    return
                waiting = f"\n{say('online.awaiting_host')}"
                self.status.report(self.status.message + waiting, busy=True)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                while len(self.app.screen_stack) > 1:
                    self.app.pop_screen()
                self.app.push_screen(screen)
                return

    async def _may_host(self, public_address: str) -> bool:
        question = Confirm(say("online.go_public", address=public_address))
        return await self.app.push_screen_wait(question)
