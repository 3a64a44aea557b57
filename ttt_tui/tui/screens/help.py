"""The rules, the keys and the opponents, on one page."""

from collections.abc import Mapping

from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult

from ttt_tui.games import GAMES
from ttt_tui.opponents.ladders import ladder
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.board.scene import BEST, FLAGS, LAST, WINNING
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.explorer import ExplorerScreen
from ttt_tui.tui.screens.menu.screen import MenuScreen
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.screens.play.game import GameScreen
from ttt_tui.tui.widgets.key_bar import LAST_KEYS, listed_keys
from ttt_tui.tui.widgets.text import PlainText, ScrollArea

TERM_WIDTH = 13
TERMS = {
    "keys": {
        "←↑↓→ hjkl": "arrows",
        "⏎ space": "enter",
        "1–9": "digits",
        "u": "undo",
        "i": "hint",
        "c": "coach",
        "m": "coached",
        "a": "analysis",
        "w": "threats",
        "o": "line",
        "e": "explore",
        "b": "beads",
        "g": "resign",
        "r": "again",
        "n": "next",
        "v": "review",
        "t": "drill",
        "c ": "share",
        "s": "settings",
    },
    "menu": {"p": "play", "m": "even", "2": "pvp", "v": "pick_level", "- +": "step_level"},
    "everywhere": {"?": "help", "esc": "back", "ctrl+p": "palette", "q ctrl+c": "quit"},
    "marks": {
        "┏ ┓  ▼": "cursor",
        LAST: "last",
        f"━━ {WINNING}": "winning",
        "▶╎ ╎◀": "sent",
        BEST: "best",
        " ".join(FLAGS.values()): "threat",
    },
}
MINIMAX_KEYS = {
    "n": "step",
    "b": "step_back",
    "c": "next_cut",
    "m": "next_move",
    "z": "finish",
    "x": "pruning",
    "- +": "depth",
}
MONTE_CARLO_KEYS = {"n": "stage", "b": "step_back", "i x c m": "playouts"}
TREE_KEYS = {"← →": "branch", "f": "reroot", "u": "uproot", "w": "threats"}


def _explorer_keys(explorer: ExplorerScreen) -> dict[str, str]:
    """Explain all the keys of a search, including those that work only during stepping."""
    keys = (MINIMAX_KEYS if explorer.is_minimax else MONTE_CARLO_KEYS) | TREE_KEYS
    if explorer.check_action("switch_method", ()):
        keys["s"] = "method"
    return {term: say(f"help.{meaning}") for term, meaning in keys.items()}


class HelpScreen(Page):
    """A glossary: first the keys of the screen beneath, then the rules, other keys and levels."""

    BINDINGS = [key("question_mark", "back")]
    DEFAULT_CSS = """
    HelpScreen ScrollArea { align-horizontal: center; padding: 0 2; }
    HelpScreen ScrollArea PlainText { max-width: 90; padding-right: 1; }
    HelpScreen.-narrow ScrollArea { padding: 0 0 0 1; }
    """

    def __init__(self) -> None:
        super().__init__(say("help.title"))
        below = self.app.screen
        # The keys of the menu and of a game are explained further down.
        keys = [] if isinstance(below, MenuScreen | GameScreen) else listed_keys(below)
        own = [each for each in keys if each.key not in LAST_KEYS]
        self._keys_below = {self.app.get_key_display(each): say(each.description) for each in own}
        if isinstance(below, ExplorerScreen):
            self._keys_below = _explorer_keys(below)

    def compose_body(self) -> ComposeResult:
        sections = {say("help.here"): self._keys_below} if self._keys_below else {}
        sections[say("help.rules")] = {game_title(game): say(f"rules.{game}") for game in GAMES}
        sections |= {
            say(f"help.{name}"): {term: say(f"help.{meaning}") for term, meaning in terms.items()}
            for name, terms in TERMS.items()
        }
        levels = ladder(self.settings.chosen_game)
        sections[say("help.levels", game=game_title(self.settings.game))] = {
            f"{level.number} {level.name}": level.description for level in levels
        }
        with ScrollArea():
            for heading, terms in sections.items():
                yield PlainText(heading, classes="section")
                yield PlainText(self._glossary(terms))

    def _glossary(self, terms: Mapping[str, str]) -> Table:
        table = Table.grid(expand=True)
        term_style = Style(color=self.palette.accent.rich_color, bold=True)
        table.add_column(width=TERM_WIDTH, style=term_style, overflow="fold")
        table.add_column(ratio=1, overflow="fold")
        for term, meaning in terms.items():
            table.add_row(Text(term), Text(meaning))
        return table
