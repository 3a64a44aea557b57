"""Browses a learner's bags by playing moves."""

from textual.app import ComposeResult

from ttt_tui.learning.matchbox import Memory
from ttt_tui.match import Match
from ttt_tui.rules import Game, Move
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.beads import bead_notes
from ttt_tui.tui.widgets.move_list import MoveList
from ttt_tui.tui.widgets.table import board_with_panel
from ttt_tui.tui.widgets.text import Text


class BagsScreen(BoardPage):
    """The player moves for both sides, and sees the bag of each position."""

    BINDINGS = [key("u", "undo", "undo"), key("r", "clear", "clear")]

    def __init__(self, game: Game, memory: Memory) -> None:
        super().__init__(say("beads.browser", name=memory.name), Match.blank(game))
        self.memory = memory
        self.move_list = MoveList(self.board.match)

    def content(self) -> ComposeResult:
        about = say("beads.about", games=f"{self.memory.games:,}")
        yield board_with_panel(self.board, Text(about, classes="prose"), self.move_list)
        yield self.status

    def on_mount(self) -> None:
        self._show(self.board.match)

    def choose(self, move: Move) -> None:
        match = self.board.match
        self._show(match.play(match.position.turn, move))

    def action_undo(self) -> None:
        match = self.board.match
        self._show(match.at(max(len(match.moves) - 1, 0)))

    def action_clear(self) -> None:
        self._show(self.board.match.at(0))

    def _show(self, match: Match) -> None:
        self.board.show(match, bead_notes(self.memory, match.position))
        self.move_list.show(match)
        self.status.report(say("beads.browser_over" if match.outcome else "beads.browser_hint"))
