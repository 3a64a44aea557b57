"""The statistics screen."""

from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.summary import game_title
from ttt_tui.text import explain, say
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.choice import Choice, Controls
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.work import preload

if TYPE_CHECKING:
    from ttt_tui.storage.stats import GameStats


class StatsScreen(Page):
    """One view at a time, of one game at a time."""

    AUTO_FOCUS = "#view"
    BINDINGS = [
        key("g", "next_game", "game"),
        key("p", "app.play", "play"),
        key("up,down,k,j", "app.focus_next"),
    ]
    DEFAULT_CSS = """
    StatsScreen {
        VerticalScroll { align: center middle; }
        Chart { margin: 0 1; }
        .figures { width: auto; height: auto; text-wrap: nowrap; }
        .beside { height: 1fr; content-align: left middle; margin-right: 2; }
        .caption { height: 2; padding: 0 1; text-align: center; color: $text-muted; }
        &.-narrow Board { display: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__(say("stats.title"))
        self.sheet = Vertical()
        self._stats: dict[str, GameStats] | None = None

    def content(self) -> ComposeResult:
        views = {key: say(f"stats.{key}") for key in ("record", "sides", "openings")}
        games = {key: game_title(key) for key in GAMES}
        self.view = Choice(say("stats.view"), views, "record", lambda _: self._show(), id="view")
        self.game = Choice(
            say("column.game"), games, host(self).settings.game, lambda _: self._show(), id="game"
        )
        yield Controls(self.view, self.game)
        yield self.sheet

    def on_mount(self) -> None:
        self._show()

    def action_next_game(self) -> None:
        self.game.action_step(1)

    @work(exclusive=True)
    async def _show(self) -> None:
        await preload("ttt_tui.tui.widgets.figures")
        from ttt_tui.storage.stats import statistics
        from ttt_tui.tui.widgets.figures import VIEWS

        widgets: list[Widget] = [Text(say("stats.none_yet"), classes="empty")]
        try:
            if self._stats is None:
                self._stats = await host(self).archive.read(statistics)
            if stats := self._stats.get(self.game.value):
                widgets = list(VIEWS[self.view.value](GAMES[self.game.value], stats))
        except TttError as error:
            widgets = [Text(explain(error), classes="empty")]
        self.call_later(self._replace, widgets)

    async def _replace(self, widgets: list[Widget]) -> None:
        async with self.sheet.batch():
            await self.sheet.remove_children()
            await self.sheet.mount_all(widgets)
