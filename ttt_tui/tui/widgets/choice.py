"""A one-line chooser."""

from collections.abc import Callable, Mapping

from textual import events
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget

from ttt_tui.tui.keys import key


class Choice(Widget, can_focus=True):
    """A label and one of several values, stepped through by arrows or clicks."""

    BINDINGS = [
        key("left,h", "step(-1)", "change", "←→"),
        key("right,l,enter", "step(1)"),
    ]
    ALLOW_SELECT = False

    def __init__(
        self,
        label: str,
        options: Mapping[str, str],
        value: str,
        apply: Callable[["Choice"], object],
        *,
        id: str,
        indent: int = 0,
    ) -> None:
        """`options` maps each value to what is shown for it, which starts at `indent` or later.

        A change calls `apply` at once, since a message could be overtaken by the next key.
        """
        super().__init__(id=id)
        self.label = Content(f"{label} ").pad_right(max(0, indent - Content(label).cell_length - 1))
        self._apply = apply
        self.options = options
        self.value = value

    def offer(self, options: Mapping[str, str], value: str) -> None:
        self.options, self.value = options, value
        self.refresh()

    def render(self) -> Content:
        if self.disabled:
            return Content.assemble(self.label, "  –")
        arrow = "bold $text-primary" if self.has_focus else "$foreground 60%"
        left, right = "◀▶" if self.has_focus else "‹›"
        value = (f" {self.options[self.value]} ", "bold")
        return Content.assemble(self.label, (left, arrow), value, (right, arrow))

    def action_step(self, step: int) -> None:
        values = list(self.options)
        self.offer(self.options, values[(values.index(self.value) + step) % len(values)])
        self._apply(self)

    def on_click(self, event: events.Click) -> None:
        x = event.x - self.gutter.left - self.label.cell_length
        if x >= -1:
            self.action_step(-1 if x <= 1 else 1)


class Controls(HorizontalGroup):
    """A screen's choosers: side by side or, in a narrow window, one above the other."""

    DEFAULT_CSS = """
    Controls { margin: 1 0; }
    Controls Choice { width: 1fr; }
    """
