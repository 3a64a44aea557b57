"""A one-line text box with a label."""

from textual import events
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Input

from ttt_tui.tui.widgets.text import Text

MAX_LENGTH = 500


class Field(HorizontalGroup):
    """Lines up with a `Choice` of the same `indent`. Its `Input` carries the `name`."""

    def __init__(
        self, label: str, value: str, *, name: str, id: str, indent: int, placeholder: str = ""
    ) -> None:
        caption = Text(label)
        caption.styles.width = max(indent, Content(label).cell_length + 1)
        self.input = Input(value, placeholder, name=name, max_length=MAX_LENGTH, compact=True)
        self.input.cursor_blink = False  # An idle screen paints nothing.
        super().__init__(caption, self.input, id=id)


class LinkInput(Input):
    """Takes a pasted link whole, even if it was copied as several lines."""

    BINDINGS = [
        Binding("enter", "submit", "keys.connect", key_display="⏎")
    ]  # Queued, after the text.

    def __init__(self) -> None:
        super().__init__(max_length=MAX_LENGTH)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = "".join(line.strip() for line in event.text.splitlines())
