"""The rules, the keys and the opponents, on one page."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size

from ttt_tui.config.settings import CHOICES
from ttt_tui.games import GAMES
from ttt_tui.opponents.registry import DEPTHS
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.board.scene import BEST, LAST, WINNING
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.key_bar import LAST_KEYS, listed_keys
from ttt_tui.tui.widgets.rows import Rows
from ttt_tui.tui.wording import describe_opponent

TERM_WIDTH = 13
TERMS = {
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
    "marks": {"┏ ┓  ▼": "cursor", LAST: "last", WINNING: "winning", BEST: "best"},
}


class HelpScreen(Page):
    """One scrolling sheet."""

    BINDINGS = [key("question_mark", "back")]
    DEFAULT_CSS = """
    HelpScreen Scroller { align-horizontal: center; padding: 0 2; }
    HelpScreen Glossary { width: 100%; max-width: 90; height: auto; }
    """

    def __init__(self) -> None:
        super().__init__(say("help.title"))
        covered = any(map(host(self).go.is_showing, ("menu", "game")))  # By the sections below.
        keys = [] if covered else listed_keys(self.app.screen)
        own = [each for each in keys if each.key not in LAST_KEYS]
        self._here = {self.app.get_key_display(each): say(each.description) for each in own}

    def content(self) -> ComposeResult:
        yield Scroller(Glossary(self._here))


class Scroller(VerticalScroll):
    """Scrolls by the keys that move the cursor elsewhere."""

    BINDINGS = [key("up,k", "scroll_up", "scroll", "↑↓"), key("down,j", "scroll_down")]


class Glossary(Rows):
    """Terms under headings, each beside its meaning."""

    def __init__(self, here: dict[str, str]) -> None:
        """`here` has the keys of the screen that help was asked from."""
        super().__init__()
        self._sections = {"here": here} if here else {}
        self._sections |= {
            name: {term: say(f"help.{meaning}") for term, meaning in terms.items()}
            for name, terms in TERMS.items()
        }
        self._sections["rules"] = {game_title(game): say(f"rules.{game}") for game in GAMES}
        named = {
            name: describe_opponent(name) for name in CHOICES["difficulty"] if name not in DEPTHS
        }
        self._sections["opponents"] = named | {"depth-N": say("opponent.depth", depth="N")}

    def rows(self) -> list[Content]:
        return list(self._lay_out(self.size.width))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._lay_out(width)))

    def _lay_out(self, width: int) -> Iterable[Content]:
        room = max(width - TERM_WIDTH, 10)
        for name, terms in self._sections.items():
            yield from (Content(), Content.styled(say(f"help.{name}"), "bold $mark-o"))
            for term, words in terms.items():
                meaning = Content(words)
                for number, line in enumerate(
                    meaning.wrap(room) if meaning.cell_length > room else [meaning]
                ):
                    lead = Content.styled("" if number else term, "bold $text-primary")
                    yield lead.truncate(TERM_WIDTH, pad=True) + line
