"""The rules, the keys and the opponents, on one page."""

from collections.abc import Iterable

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from ttt_tui.games import GAMES
from ttt_tui.opponents.registry import DEPTHS
from ttt_tui.settings import CHOICES
from ttt_tui.text import say
from ttt_tui.tui.art.scene import LAST, WINNING
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.wording import describe_opponent

TERM_WIDTH = 13
KEYS = {
    "keys": {
        "←↑↓→ hjkl": "arrows",
        "⏎ space": "enter",
        "1–9": "digits",
        "u": "undo",
        "i": "hint",
        "a": "analysis",
        "v": "review",
        "e": "explore",
        "b": "beads",
        "r": "again",
        "s": "settings",
    },
    "everywhere": {"?": "help", "esc": "back", "ctrl+p": "palette", "q ctrl+c": "quit"},
    "marks": {"┏ ┓  ▼": "cursor", LAST: "last", WINNING: "winning", "◆": "best"},
}


class HelpScreen(Page):
    """One scrolling sheet."""

    BINDINGS = [key("question_mark", "back")]
    DEFAULT_CSS = """
    HelpScreen VerticalScroll { align-horizontal: center; padding: 0 2; }
    HelpScreen Static { max-width: 76; }
    """

    def __init__(self) -> None:
        super().__init__(say("help.title"))

    def content(self) -> ComposeResult:
        with Sheet():
            yield Static(id="sheet")

    def on_resize(self, event: events.Resize) -> None:
        width = min(event.size.width - 6, 76)
        sections = {
            name: [(term, say(f"help.{meaning}")) for term, meaning in keys.items()]
            for name, keys in KEYS.items()
        }
        sections["rules"] = [(say(f"game.{key}"), say(f"rules.{key}")) for key in GAMES]
        sections["opponents"] = [
            *(
                (name, describe_opponent(name))
                for name in CHOICES["difficulty"]
                if name not in DEPTHS
            ),
            ("depth-N", say("opponent.depth", depth="N")),
        ]
        lines = [line for name, rows in sections.items() for line in _section(name, rows, width)]
        self.query_one(Static).update(Content("\n").join(lines))


class Sheet(VerticalScroll):
    """Scrolls by the keys that move the cursor elsewhere."""

    BINDINGS = [
        key("up,k", "scroll_up", "scroll", "↑↓"),
        key("down,j", "scroll_down"),
    ]


def _section(name: str, rows: Iterable[tuple[str, str]], width: int) -> Iterable[Content]:
    yield Content()
    yield Content.styled(say(f"help.{name}"), "bold $mark-o")
    for term, meaning in rows:
        for number, line in enumerate(Content(meaning).wrap(max(width - TERM_WIDTH, 10))):
            lead = Content.styled("" if number else term, "bold $text-primary")
            yield lead.truncate(TERM_WIDTH, pad=True) + line
