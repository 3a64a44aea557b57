"""A page on which moves are picked, in the same way wherever there is a board to play on."""

from collections.abc import Callable
from functools import partial
from string import digits

from textual import events

from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.rules import Move
from ttt_tui.text import explain, say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.status import Status


class BoardPage(Page):
    """Turns arrows, digits and clicks into calls of `choose`."""

    BINDINGS = [
        key("left,h", "step(-1, 0)"),
        key("right,l", "step(1, 0)"),
        key("up,k", "step(0, -1)"),
        key("down,j", "step(0, 1)"),
        key("enter,space", "choose_at_cursor", "play", "⏎"),
        *(key(digit, f"choose({int(digit) - 1})") for digit in digits),
    ]

    def __init__(self, heading: str, match: Match) -> None:
        super().__init__(heading)
        self.board = Board(match, playable=True)
        self.status = Status()

    def choose(self, move: Move) -> None:
        """Act on a move of this game. An error raised here is shown in the status line."""
        raise NotImplementedError

    def action_step(self, right: int, down: int) -> None:
        self.board.step(right, down)

    def action_choose_at_cursor(self) -> None:
        self.action_choose(self.board.cursor)

    def action_choose(self, move: Move) -> None:
        if move not in self.board.match.game.moves:
            self._refuse_key(str(move + 1))
            return
        self.board.point_at(move)
        self.attempt(partial(self.choose, move))

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something that may be refused, and if it is, say why in the status line."""
        try:
            action()
        except TttError as error:
            self.status.warn(explain(error))

    def on_board_clicked(self, click: Board.Clicked) -> None:
        self.action_choose(click.move)

    def on_key(self, event: events.Key) -> None:
        if (
            event.is_printable
            and event.key not in self.active_bindings
            and self.check_action("choose_at_cursor", ())
        ):
            self._refuse_key(event.character or "")

    def _refuse_key(self, char: str) -> None:
        last = len(self.board.match.game.moves)
        self.status.warn(say("error.no_such_key", move=char, last=last))
