"""One-line text boxes."""

from textual import events
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Input

from ttt_tui.config.names import PRESENTATION_SELECTORS
from ttt_tui.text import is_control
from ttt_tui.tui.widgets.text import PlainText

MAX_LENGTH = 500


class TextBox(Input):
    """A text box in which typing replaces the old text. It keeps only what is safe to show."""

    line_break = " "
    """What takes the place of each line break in a paste."""

    def __init__(
        self, value: str, placeholder: str = "", *, name: str | None = None, compact: bool = False
    ) -> None:
        super().__init__(value, placeholder, name=name, max_length=MAX_LENGTH, compact=compact)
        self.cursor_blink = False  # An idle screen paints nothing.

    def validate_value(self, value: str) -> str:
        """Drop control characters, and those that make terminals disagree on the width of ❤️."""
        kept = value.translate(PRESENTATION_SELECTORS)
        return "".join(char for char in kept if not is_control(char))

    def on_click(self) -> None:
        if self.selection.is_empty:
            self.select_all()

    def on_paste(self, event: events.Paste) -> None:
        """Join the lines, since a link or a list of moves may have been copied as several."""
        lines = (" ".join(each.split()) for each in event.text.splitlines())
        event.text = self.line_break.join(lines)


class Field(HorizontalGroup):
    """A text box with a label. It lines up with a `Choice` of the same `indent`."""

    DEFAULT_CSS = "Field { padding: 0 1; }"

    def __init__(
        self, label: str, value: str, *, name: str, id: str, indent: int, placeholder: str = ""
    ) -> None:
        caption = PlainText(label)
        caption.styles.width = max(indent, Content(label).cell_length + 1)
        self.input = TextBox(value, placeholder, name=name, compact=True)
        super().__init__(caption, self.input, id=id)

    def on_click(self) -> None:
        self.input.focus()
