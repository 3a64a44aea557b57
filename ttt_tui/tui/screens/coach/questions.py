"""What the analysis board asks: for a position, and for an opponent."""

from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Input

from ttt_tui.coach.variations import Moves
from ttt_tui.config.settings import Settings
from ttt_tui.errors import TttError
from ttt_tui.opponents.ladders import rung_of
from ttt_tui.rules import Game
from ttt_tui.text import explain, say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.menu.entries import levels, other_opponents
from ttt_tui.tui.widgets.field import TextBox
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.menu import Menu
from ttt_tui.tui.widgets.words import Words
from ttt_tui.tui.wording import refusal_content

T = TypeVar("T")
CANCEL = key("escape", "dismiss", "back")


class Question(ModalScreen[T]):
    """A box over the board. Escape answers None."""

    BINDINGS = [CANCEL]
    DEFAULT_CSS = """
    Question {
        align: center middle;
        VerticalGroup {
            width: 56; max-width: 100%; max-height: 100%; padding: 0 1;
            border: round $primary; background: $surface;
        }
        #question { margin-bottom: 1; text-style: bold; }
        #cancel { dock: bottom; padding-top: 1; }
        Menu, Menu:focus { height: 9; max-height: 50vh; }
    }
    """

    def __init__(self, question: str, game: Game) -> None:
        super().__init__()
        self.question, self.game = question, game

    def content(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        with VerticalGroup():
            yield Words(self.question, id="question")
            yield from self.content()
            yield Words(key_hint(self.app, CANCEL), id="cancel")


class WhichPosition(Question[Moves]):
    """Stays open, with the cause, until the text is a position."""

    def __init__(self, game: Game, text: str) -> None:
        super().__init__(say("analysis.ask_position"), game)
        self.box, self.remark = TextBox(text, compact=True), Words(say("analysis.position_about"))

    def content(self) -> ComposeResult:
        yield from (self.box, self.remark)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.game.position_after(moves := self.game.parse(event.value))
        except TttError as error:
            self.remark.update(refusal_content(explain(error)))
        else:
            self.dismiss(moves)


class WhichOpponent(Question[str]):
    """The ladder and then everyone else, starting at the player's own level."""

    BINDINGS = [key("q", "app.quit")]

    def __init__(self, game: Game, settings: Settings) -> None:
        super().__init__(say("analysis.ask_level"), game)
        rungs = levels(game, (), settings)[: len(game.ladder)]
        self.menu = Menu([*rungs, *other_opponents(game)])
        own = rung_of(game, settings.opponent_in(game.key))
        self.menu.highlighted = own.level - 1 if own else 0

    def content(self) -> ComposeResult:
        yield self.menu

    def action_choose(self, opponent: str) -> None:
        self.dismiss(opponent)
