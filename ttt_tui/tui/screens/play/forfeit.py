"""Tells a bot's author why it forfeited."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen

from ttt_tui.opponents.bots.terms import Forfeit
from ttt_tui.text import explain, say
from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.words import Words

CLOSE = key("escape", "dismiss", "close")


class ForfeitScreen(ModalScreen[None]):
    """The cause, over the end of the bot's standard error, which is too wide for the panel."""

    BINDINGS = [CLOSE, key("enter", "dismiss"), key("q", "app.quit")]
    DEFAULT_CSS = """
    ForfeitScreen { align: center middle; }
    ForfeitScreen VerticalScroll {
        width: 76; max-width: 100%; height: auto; max-height: 100%; padding: 1 2;
        border: round $error; background: $surface;
        border-title-style: bold; border-subtitle-align: center; border-subtitle-color: $foreground;
    }
    ForfeitScreen #stderr { padding: 0 1; background: $background; }
    """

    def __init__(self, forfeit: Forfeit) -> None:
        super().__init__()
        self.forfeit = forfeit

    def compose(self) -> ComposeResult:
        with VerticalScroll() as frame:
            frame.border_title = Content(say("board.forfeit"))
            frame.border_subtitle = key_hint(self.app, CLOSE)
            yield Words(explain(self.forfeit))
            if self.forfeit.last_lines:
                yield Words(say("forfeit.stderr"), classes="section")
                yield Words("\n".join(self.forfeit.last_lines), id="stderr")
