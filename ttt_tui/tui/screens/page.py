"""The base of every screen: a title, a body and a footer of keys."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from textual import events, work
from textual.app import ComposeResult
from textual.content import Content
from textual.css.query import NoMatches
from textual.reactive import var
from textual.screen import Screen

from ttt_tui.analysis.analyser import engine_for
from ttt_tui.config.settings import Settings
from ttt_tui.text import say
from ttt_tui.tui.board.scene import Palette
from ttt_tui.tui.engines import EngineWanted
from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.key_bar import KeyBar
from ttt_tui.tui.widgets.text import PlainText
from ttt_tui.tui.window import HEIGHTS, MIN_HEIGHT, MIN_WIDTH, WIDTHS, Window

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp

APP_NAME = Content.assemble(("t", "bold $mark-x"), ("t", "bold $primary"), ("t", "bold $mark-o"))


class Page(Screen[None]):
    """A screen with a title bar and a footer. A subclass yields the rest from `compose_body`."""

    BINDINGS = [key("escape", "back", "back")]
    REPLACES: ClassVar[Literal["its kind", "all"] | None] = "its kind"
    """Which open screens this one closes, each with those above it. The menu always stays."""
    HORIZONTAL_BREAKPOINTS = WIDTHS
    VERTICAL_BREAKPOINTS = HEIGHTS

    app: "TttApp"

    settings = var(Settings(), init=False)
    palette: var[Palette] = var(None, init=False)  # type: ignore[arg-type]
    """The board's colours and symbols. The app sets this and `settings` on every open page."""
    window = var(Window(), init=False)
    is_on_top = var(False, init=False)
    """Whether this is the screen that the player sees, and no other covers it."""
    heading = var("", init=False)
    remark = var("", init=False)
    """A few words beside the heading, such as that an engine is loading."""
    is_warming_up = var(False, init=False)
    """Whether an engine that this page wants is still loading."""
    title_text = var(Content())

    def __init__(self, heading: str) -> None:
        super().__init__(classes=self.app.breakpoint_classes(self))
        self.set_reactive(Page.window, Window(*self.app.size))
        self.set_reactive(Page.settings, self.app.settings)
        self.set_reactive(Page.palette, self.app.palette)
        self.set_reactive(Page.heading, heading)

    def compose(self) -> ComposeResult:
        yield PlainText(id="heading").data_bind(text=Page.title_text)
        yield from self.compose_body()
        yield KeyBar()
        yield PlainText(say("app.too_small", width=MIN_WIDTH, height=MIN_HEIGHT), id="too-small")

    def compose_body(self) -> ComposeResult:
        """Yield the widgets between the title and the footer."""
        yield from ()

    def compute_title_text(self) -> Content:
        heading, remark = (self.heading, "bold"), (self.remark, "italic")
        return Content.assemble(APP_NAME, "  ", heading, "   ", remark)

    def on_resize(self, event: events.Resize) -> None:
        self.window = Window(*event.size)

    def on_screen_resume(self) -> None:
        self.is_on_top = True

    def on_screen_suspend(self) -> None:
        self.is_on_top = False

    @work(exclusive=True, group="engine")
    async def on_engine_wanted(self, message: EngineWanted) -> None:
        """Load the game's compiled engine, if it has one, and say so until it is ready."""
        await self.app.wait_for_paint(self)
        if (engine := engine_for(message.game)) and not engine.is_ready():
            engine.prepare()
            self.is_warming_up = True
            self.remark = "" if self.window.is_narrow else say("board.loading")
            while not engine.is_ready():
                await asyncio.sleep(0.05)
        self.is_warming_up, self.remark = False, ""

    def ask(self, dialog: Screen[Any], then: Callable[[Any], Any]) -> None:
        """Open a dialog, and call `then` with its answer unless that is No or Escape."""
        self.app.push_screen(dialog, lambda answer: then(answer) if answer else None)

    def action_back(self) -> None:
        self.dismiss()

    async def action_forward(self, widget: str, action: str, *parameters: object) -> None:
        """Run an action of one of this page's widgets. See `keys.forward`."""
        await self.app.run_action(("", action, parameters), self.query_one(widget))

    def check_action(self, action: str, parameters: tuple[Any, ...]) -> bool | None:
        """Let a widget say whether an action that is forwarded to it is available."""
        if action != "forward":
            return True
        widget, action, *rest = parameters
        with suppress(NoMatches):  # Bindings are first looked at before the widgets are mounted.
            return bool(self.query_one(widget).check_action(action, tuple(rest)))
        return False
