"""One-line choosers."""

from collections.abc import Mapping
from dataclasses import dataclass

from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.games import GAMES
from ttt_tui.summary import game_title
from ttt_tui.tui.keys import forward, key
from ttt_tui.tui.widgets.text import MUTED, clickable


class Choice(Widget, can_focus=True):
    """A label and one of several values, stepped through by arrows or clicks."""

    BINDINGS = [key("left,h", "step(-1)", "change", "←→"), key("right,l,enter", "step(1)")]
    DEFAULT_CSS = "Choice { padding: 0 1; }"
    ALLOW_SELECT = False

    options: reactive[Mapping[str, str]] = reactive(dict)
    """What is shown for each value."""
    value = reactive("")

    @dataclass
    class Changed(Message):
        """Posted when the player has picked another value. Setting `value` posts nothing."""

        choice: "Choice"
        value: str

    def __init__(
        self, label: str, options: Mapping[str, str], value: str, *, id: str, indent: int = 0
    ) -> None:
        """The value starts at the column `indent`, or after the label if that is longer."""
        super().__init__(id=id)
        self.label = Content(label and f"{label} ")
        self.label = self.label.pad_right(max(0, indent - self.label.cell_length))
        self.options, self.value = options, value
        self.auto_links = False

    def render(self) -> Content:
        arrow = "bold $text-primary" if self.has_focus else MUTED
        left, right = "◀▶" if self.has_focus else "‹›"
        value = (f"{self.options.get(self.value, self.value)} ", "bold")
        back = clickable(Content.styled(f"{left} ", arrow), "step(-1)")
        return self.label + back + clickable(Content.assemble(value, (right, arrow)), "step(1)")

    def action_step(self, step: int) -> None:
        values = list(self.options)
        here = values.index(self.value) if self.value in values else -step
        self.action_pick(values[(here + step) % len(values)])

    def action_pick(self, value: str) -> None:
        self.value = value
        self.post_message(self.Changed(self, value))


class GameTabs(Choice, inherit_bindings=False):
    """A choice between the games, all in view. A click on one leaves the focus where it was."""

    BINDINGS = [key("left,h", "step(-1)", "change", "←→"), key("right,l", "step(1)")]
    FOCUS_ON_CLICK = False

    def __init__(self, game: str) -> None:
        super().__init__("", {name: game_title(name) for name in GAMES}, game, id="game")

    def action_switch(self, step: int) -> None:
        self.action_step(step)

    def render(self) -> Content:
        return Content("").join(map(self._tab, self.options))

    def _tab(self, value: str) -> Content:
        words = self.options[value]
        if value == self.value:
            tab = Content.styled(f"[{words}]" if self.app.no_color else f" {words} ", "bold")
            tab = tab.stylize("$background on $mark-o")
        else:
            tab = Content.styled(f" {words} ", "$foreground 70%")
        return clickable(tab, f"pick({value!r})")


SWITCH_GAME_KEYS = [
    key("left,h", forward(GameTabs.action_switch, -1), "game", "←→", priority=True),
    key("right,l,g", forward(GameTabs.action_switch, 1), priority=True),
]
"""The keys for a screen that has `GameTabs`, and no other use for the arrows."""


class Controls(HorizontalGroup):
    """A screen's choosers: side by side or, in a narrow window, one above the other."""

    DEFAULT_CSS = """
    Controls { margin: 1 0; }
    Controls Choice { width: 1fr; }
    """
