"""What all screens share: a title, a footer of keys, and the keys that work everywhere."""

import asyncio
from typing import Any

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from ttt_tui.analysis.analyser import solver_for
from ttt_tui.rules import Game
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.widgets.key_bar import KeyBar
from ttt_tui.tui.widgets.text import Text

MIN_WIDTH, MIN_HEIGHT = 40, 12
WIDTHS = [(0, "-narrow"), (72, "-usual"), (110, "-wide")]
HEIGHTS = [(0, "-short"), (22, "-medium"), (34, "-tall")]


def key(keys: str, action: str, label: str = "", display: str | None = None) -> Binding:
    """A binding that is listed in the footer if it has a `label`, a key of `[keys]`.

    Priority bindings run as the app reads each key. They skip the trip through the widgets'
    queues, so they answer sooner and a burst of keys takes effect in the order typed.
    """
    description = label and f"keys.{label}"
    return Binding(keys, action, description, bool(label), display, priority=True)


class Page(Screen[Any]):
    """A screen between a title and a footer. Subclasses fill it in `content`."""

    BINDINGS = [Binding("escape", "back", "keys.back")]
    HORIZONTAL_BREAKPOINTS = WIDTHS
    VERTICAL_BREAKPOINTS = HEIGHTS

    def __init__(self, heading: str, *, id: str | None = None) -> None:
        """`id` names the app's action that opens this screen, if one does."""
        super().__init__(id=id)
        self.heading = heading
        self._title_bar = Text(self._title(), id="heading")
        self._size_note: Text | None = None

    def content(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        # Textual would add these after the first layout, and then do styles and layout again.
        breakpoints = zip(self.app.size, (WIDTHS, HEIGHTS), strict=True)
        classes = [[name for at, name in each if at <= size][-1] for size, each in breakpoints]
        self.add_class(*classes, update=False)
        yield self._title_bar
        yield from self.content()
        yield KeyBar()

    def set_heading(self, heading: str) -> None:
        self.heading = heading
        self._title_bar.update(self._title())

    @work(exclusive=True, group="solver")
    async def load_solver(self, game: Game) -> None:
        """Get the game's solver ready, if it has one, with a word on screen meanwhile."""
        await host(self).first_frame.wait()
        if (solver := solver_for(game)) and not solver.is_ready():
            solver.prepare()
            self._title_bar.update(self._title(say("board.loading")))
            while not solver.is_ready():
                await asyncio.sleep(0.05)
            self._title_bar.update(self._title())

    def _title(self, aside: str = "") -> Content:
        name = (("t", "bold $mark-x"), ("t", "bold $primary"), ("t", "bold $mark-o"))
        return Content.assemble(*name, "  ", (self.heading, "bold"), "   ", (aside, "italic"))

    def on_resize(self, event: events.Resize) -> None:
        too_small = event.size.width < MIN_WIDTH or event.size.height < MIN_HEIGHT
        if too_small and not self._size_note:
            note = say("app.too_small", width=MIN_WIDTH, height=MIN_HEIGHT)
            self._size_note = Text(note, id="too-small")
            self.mount(self._size_note)
        if self._size_note:
            self._size_note.display = too_small

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()
