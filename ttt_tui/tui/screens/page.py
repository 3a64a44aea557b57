"""What all screens share: a title, a footer of keys, the settings, and the way back."""

import asyncio

from textual import getters, work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from ttt_tui.analysis.analyser import engine_for
from ttt_tui.config.settings import Settings
from ttt_tui.rules import Game
from ttt_tui.text import say
from ttt_tui.tui.board.scene import Palette
from ttt_tui.tui.input import MIN_HEIGHT, MIN_WIDTH, PacedScreen
from ttt_tui.tui.keys import key
from ttt_tui.tui.shell import Shell
from ttt_tui.tui.widgets.key_bar import KeyBar
from ttt_tui.tui.widgets.words import Words

WIDTHS = [(0, "-too-narrow"), (MIN_WIDTH, "-narrow"), (72, "-usual"), (100, "-wide")]
HEIGHTS = [(0, "-too-short"), (MIN_HEIGHT, "-short"), (22, "-medium"), (30, "-tall")]


class Page(PacedScreen):
    """A screen between a title and a footer. Subclasses fill it in `content`."""

    BINDINGS = [key("escape", "back", "back")]
    HORIZONTAL_BREAKPOINTS = WIDTHS
    VERTICAL_BREAKPOINTS = HEIGHTS

    app = getters.app(Shell)
    settings = var(Settings(), init=False)
    """The app sets this and `palette` on every open page. Widgets `data_bind` to them."""
    palette: var[Palette] = var(None, init=False)  # type: ignore[arg-type]
    focused: var[Widget | None] = var(None)
    """Textual's own would paint the whole screen again at each move of the focus."""
    heading = var("", init=False)
    aside = var("", init=False)
    """A passing remark beside the heading."""

    def __init__(self, heading: str) -> None:
        # Textual adds the breakpoints only after a first paint, which would show as a flicker.
        sizes = zip(self.app.size, (WIDTHS, HEIGHTS), strict=True)
        classes = (max(each for each in steps if each[0] <= size)[1] for size, steps in sizes)
        super().__init__(classes=" ".join(classes))
        self.set_reactive(Page.settings, self.app.settings)
        self.set_reactive(Page.palette, self.app.palette)
        self.set_reactive(Page.heading, heading)
        self._title_bar = Words(self._title(), id="heading")

    def content(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield from self.content()
        yield KeyBar()
        yield Words(say("app.too_small", width=MIN_WIDTH, height=MIN_HEIGHT), id="too-small")

    @property
    def is_cramped(self) -> bool:
        return self.has_class("-narrow") or self.has_class("-short")

    def watch_heading(self) -> None:
        self._title_bar.update(self._title(), layout=False)

    def watch_aside(self) -> None:
        self._title_bar.update(self._title(), layout=False)

    async def wait_for_refresh(self) -> bool:
        """While the app starts, Textual would return before anything has been painted."""
        await self.app.ready.wait()
        return await super().wait_for_refresh()

    @work(exclusive=True, group="engine")
    async def load_engine(self, game: Game) -> None:
        """Get the game's compiled engine ready, if it has one, with a word on screen meanwhile."""
        await self.wait_for_refresh()
        if (engine := engine_for(game)) and not engine.is_ready():
            engine.prepare()
            self.aside = "" if self.has_class("-narrow") else say("board.loading")
            while not engine.is_ready():
                await asyncio.sleep(0.05)
        self.aside = ""

    def action_back(self) -> None:
        self.dismiss()

    def _title(self) -> Content:
        name = (("t", "bold $mark-x"), ("t", "bold $primary"), ("t", "bold $mark-o"))
        return Content.assemble(*name, "  ", (self.heading, "bold"), "   ", (self.aside, "italic"))
