"""Asks before something that cannot be undone."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import ModalScreen

from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.text import Text

YES, NO = key("y", "answer(True)", "yes"), key("n", "answer(False)", "no")


class ConfirmScreen(ModalScreen[None]):
    """A question, answered by key or by click."""

    BINDINGS = [YES, NO, key("escape", "answer(False)"), key("q", "app.quit")]
    DEFAULT_CSS = """
    ConfirmScreen { align: center middle; }
    ConfirmScreen Text {
        width: 46; max-width: 100%; height: auto; padding: 1 2;
        text-align: center; border: round $error; background: $surface;
    }
    """

    def __init__(self, question: str, then: Callable[[], object]) -> None:
        super().__init__()
        self.question, self._then = question, then

    def compose(self) -> ComposeResult:
        answers = key_hint(self.app, YES), "      ", key_hint(self.app, NO)
        yield Text(Content.assemble((self.question, "bold"), "\n\n", *answers))

    def action_answer(self, yes: bool) -> None:
        if self.is_active:
            self.app.pop_screen()
            if yes:
                self._then()
