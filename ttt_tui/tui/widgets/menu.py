"""A list of things to do."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events, on
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList

from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.text import MUTED

FIRST_WIDTH = 36
"""The width to assume in the first frame, which is painted before the menu knows its size."""


class MenuEntry(NamedTuple):
    """One line of a menu."""

    label: str
    action: str
    """The action that choosing it runs on the screen."""
    about: str = ""
    hint: str = ""
    """What stands at the right, such as its key."""
    is_dim: bool = False


class Menu(OptionList):
    """A list of entries, spread out if there is room. The mouse highlights as the arrows do."""

    BINDINGS = [
        key("up,k", "cursor_up", "move", "↑↓"),
        key("down,j", "cursor_down"),
        key("enter,space", "select", "choose", "⏎"),
    ]
    DEFAULT_CSS = """
    Menu, Menu:focus { height: 1fr; background: transparent; background-tint: transparent; }
    Menu > .option-list--separator { color: transparent; }
    Menu > .option-list--option-hover { background: transparent; }
    Menu > .option-list--option-highlighted { background: $surface; text-style: none; }
    Menu:focus > .option-list--option-highlighted {
        color: $background; background: $primary; text-style: bold;
    }
    """

    entries: var[Sequence[MenuEntry]] = var((), init=False)

    def __init__(self, entries: Sequence[MenuEntry]) -> None:
        super().__init__(markup=False, compact=True)
        self.entries = entries

    @property
    def entry(self) -> MenuEntry:
        return self.entries[self.highlighted or 0]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := event.style.meta.get("option")) is not None:
            self.highlighted = index
            self.focus()

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        for index, option in enumerate(self.options):
            if not (line := self._line(index)).is_same(Content.from_text(option.prompt)):  # type: ignore[arg-type]
                self.replace_option_prompt_at_index(index, line)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        await self.app.run_action(self.entry.action, self.screen)

    @on(events.Resize)
    def watch_entries(self) -> None:
        index, count = self.highlighted or 0, len(self.entries)
        hides_rules = not (self.app.no_color or self.app.native_ansi_color)
        gap = [None] if self.size.height >= 2 * count - 1 and hides_rules else []
        self.set_options([row for at in range(count) for row in (*gap, self._line(at))][len(gap) :])
        self.highlighted = min(index, count - 1) if count else None

    def _line(self, index: int) -> Content:
        entry, here = self.entries[index], index == self.highlighted
        hint = Content.styled(f" {entry.hint} ", "" if here else MUTED)
        scrolls = 0 < self.size.height < len(self.entries)
        room = max((self.size.width or FIRST_WIDTH) - hint.cell_length - scrolls, 1)
        label = Content(f" {'▶' if here else ' '} {entry.label}")
        line = label.truncate(room, ellipsis=True, pad=True) + hint
        return line.stylize("$foreground 40%") if entry.is_dim and not here else line
