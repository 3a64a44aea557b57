"""The menu's line for the level."""

from collections.abc import Collection

from textual.content import Content
from textual.reactive import reactive

from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.menu.entries import BEATEN
from ttt_tui.tui.widgets.choice import Choice
from ttt_tui.tui.widgets.words import clickable


class Level(Choice):
    """Its arrows step along the ladder, and its name opens the whole list."""

    BINDINGS = [key("enter,space", "screen.enter('levels')", "levels", "⏎")]

    beaten: reactive[Collection[str]] = reactive(())

    def render(self) -> Content:
        left, right = "◀▶" if self.has_focus else "‹›"
        name = Content.assemble(
            (self.options.get(self.value, self.value), "bold"),
            (f" {BEATEN}" * (self.value in self.beaten), "bold $text-success"),
        )
        room = max(self.size.width - 6, 1)
        name = name.pad_left(max(room - name.cell_length, 0) // 2).truncate(room, pad=True)
        return Content.assemble(
            clickable(Content.styled(f" {left} ", "bold $text-primary"), "step(-1)"),
            clickable(name, "screen.enter('levels')"),
            clickable(Content.styled(f" {right} ", "bold $text-primary"), "step(1)"),
        )
