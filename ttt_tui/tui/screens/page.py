"""What all screens share: a title, a footer of keys, and the keys that work everywhere."""

import asyncio
from typing import Any

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from ttt_tui.analysis.analyser import solver_for
from ttt_tui.rules import Game
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.key_bar import KeyBar
from ttt_tui.tui.widgets.text import Text

MIN_WIDTH, MIN_HEIGHT = 40, 12
WIDTHS = [(0, "-narrow"), (72, "-usual"), (110, "-wide")]
HEIGHTS = [(0, "-short"), (22, "-medium"), (34, "-tall")]


class SizeNote(Text, can_focus=True):
    """Covers a page that does not fit, and keeps keys from acting on it unseen."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key not in {"q", "ctrl+c"}


class Page(Screen[Any]):
    """A screen between a title and a footer. Subclasses fill it in `content`."""

    BINDINGS = [key("escape", "back", "back")]
    HORIZONTAL_BREAKPOINTS = WIDTHS
    VERTICAL_BREAKPOINTS = HEIGHTS

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self._title_bar = Text(self._title(), id="heading")
        self._size_note: SizeNote | None = None
        self._covered_focus: Widget | None = None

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

    @on(events.ScreenResume)
    def _keep_fresh_styles(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:  # Just mounted, so Textual need not work the styles out again.
            event.refresh_styles = False

    def on_resize(self, event: events.Resize) -> None:
        too_small = event.size.width < MIN_WIDTH or event.size.height < MIN_HEIGHT
        if too_small and not self._size_note:
            note = say("app.too_small", width=MIN_WIDTH, height=MIN_HEIGHT)
            self._size_note, self._covered_focus = SizeNote(note), self.focused
            self.mount(self._size_note)
            self._size_note.focus()
        elif self._size_note and not too_small:
            self.set_focus(self._covered_focus)
            self._size_note.remove()
            self._size_note = None

    @property
    def is_cramped(self) -> bool:
        return self.has_class("-narrow") or self.has_class("-short")

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()
