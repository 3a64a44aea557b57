"""A one-line text box with a label."""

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
        super().__init__(caption, self.input, id=id)
