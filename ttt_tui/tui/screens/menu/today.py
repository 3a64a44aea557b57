"""The menu's one suggestion of what to do today."""

import asyncio
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from textual.reactive import var

from ttt_tui.rules import Game
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.menu.entries import KEYS
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.text import PlainText

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp


class TodayLine(PlainText):
    """Suggests the daily puzzle while it is waiting, and then the next lesson. A click opens it."""

    DEFAULT_CSS = """
    TodayLine { height: 1; margin-top: 1; text-align: center; background: $surface; }
    """

    app: "TttApp"

    has_room = var(False)

    def on_mount(self) -> None:
        self._show("daily", say("menu.today_daily"))  # This stands until the history is read.

    def watch_has_room(self, has_room: bool) -> None:
        self.display = has_room

    async def suggest(self, game: Game) -> None:
        """Read the player's progress in a game, and show what would suit it."""
        if not await self.app.archive.exists():  # A first launch need not load the database.
            return
        # The coach is too heavy for the first frame, and too slow to import on the event loop.
        await asyncio.to_thread(import_module, "ttt_tui.practice.today")
        from ttt_tui.practice.today import suggestion

        if found := await self.app.look_up(partial(suggestion, game=game), None):
            self._show(*found)

    def _show(self, entry: str, words: str) -> None:
        self.update(key_hint(self.app, key(KEYS[entry], ""), words))
