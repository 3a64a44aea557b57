"""A list of things to do."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message

from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.rows import Rows


class Entry(NamedTuple):
    name: str
    """A key of `[menu]` in the messages."""
    key: str
    action: str


class Menu(Rows, can_focus=True):
    """Entries with their shortcuts, spread out if there is room and scrolled if there is not."""

    BINDINGS = [
        key("up,k", "step(-1)", "move", "↑↓"),
        key("down,j", "step(1)"),
        key("enter,space", "choose", "choose", "⏎"),
    ]

    class Highlighted(Message):
        """Another entry is now under the pointer."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__()
        self.entries = entries
        self._dimmed: Collection[str] = ()
        self._index = 0
        self._scrolled = 0

    @property
    def highlighted(self) -> Entry:
        return self.entries[self._index]

    def offer(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.redraw()

    def highlight(self, name: str) -> None:
        self._highlight([entry.name for entry in self.entries].index(name))

    def dim(self, names: Collection[str]) -> None:
        """Show these entries as having nothing to offer just now."""
        self._dimmed = names
        self.redraw()

    def rows(self) -> list[Content]:
        return [Content() if index is None else self._line(index) for index in self._entry_rows()]

    def action_step(self, step: int) -> None:
        self._highlight((self._index + step) % len(self.entries))

    async def action_choose(self) -> None:
        await self.screen.run_action(self.highlighted.action)

    def on_mouse_scroll_down(self) -> None:
        self._highlight(min(self._index + 1, len(self.entries) - 1))

    def on_mouse_scroll_up(self) -> None:
        self._highlight(max(self._index - 1, 0))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point_at(event.y)

    async def on_click(self, event: events.Click) -> None:
        if self._point_at(event.y):
            await self.action_choose()

    def _point_at(self, y: int) -> bool:
        index = dict(enumerate(self._entry_rows())).get(y)
        if index is not None:
            self._highlight(index)
        return index is not None

    def _highlight(self, index: int) -> None:
        if index != self._index:
            self._index = index
            self._scrolled = min(max(self._scrolled, index - self.size.height + 1), index)
            self.redraw()
            self.post_message(self.Highlighted())

    def _entry_rows(self) -> list[int | None]:
        """The entry on each row, if any."""
        height, count = self.size.height, len(self.entries)
        self._scrolled = min(self._scrolled, max(count - height, 0))  # The window may have grown.
        if count > height:
            return list(range(count)[self._scrolled : self._scrolled + height])
        spaced = [row for index in range(count) for row in (index, None)][:-1]
        rows = spaced if len(spaced) <= height else list(range(count))
        return [*[None] * ((height - len(rows)) // 2), *rows]

    def _line(self, index: int) -> Content:
        entry, chosen = self.entries[index], index == self._index
        more_below = index == self._scrolled + self.size.height - 1 < len(self.entries) - 1
        sign = "▶" if chosen else "↓" if more_below else "↑" if index == self._scrolled > 0 else " "
        label = Content(f" {sign} {say(f'menu.{entry.name}')}")
        label = label.truncate(max(self.size.width - 3, 1), ellipsis=True, pad=True)
        if chosen:
            return Content.assemble(label, f" {entry.key} ").stylize("bold $background on $primary")
        line = Content.assemble(label, (f" {entry.key} ", "$foreground 60%"))
        return line.stylize("$foreground 35%") if entry.name in self._dimmed else line
