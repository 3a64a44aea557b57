"""Asks before something that cannot be undone."""

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import ModalScreen

from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.words import Words

YES, NO = key("y", "dismiss(True)", "yes"), key("n", "dismiss(False)", "no")


class Confirm(ModalScreen[bool]):
    """A question, answered by key or by click."""

    BINDINGS = [YES, NO, key("escape", "dismiss(False)"), key("q", "app.quit")]
    DEFAULT_CSS = """
    Confirm { align: center middle; }
    Confirm Words {
        width: 46; max-width: 100%; padding: 1 2;
        text-align: center; border: round $error; background: $surface;
    }
    """

    def __init__(self, question: str) -> None:
        super().__init__()
        self.question = question

    def compose(self) -> ComposeResult:
        answers = key_hint(self.app, YES), "      ", key_hint(self.app, NO)
        yield Words(Content.assemble((self.question, "bold"), "\n\n", *answers))
