"""Browses what a learner knows, by playing moves."""

from functools import partial

from textual import work
from textual.app import ComposeResult

from ttt_tui.learning.learner import Learner
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.match import Match
from ttt_tui.rules import Move
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.screens.learning.opinions import thoughts
from ttt_tui.tui.screens.learning.turns import in_turn
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.move_list import MoveList


class BagsScreen(BoardPage):
    """The player moves for both sides, and sees what the learner thinks of each position."""

    BINDINGS = [key("u", "undo", "undo"), key("r", "clear", "clear")]

    def __init__(self, learner: Learner) -> None:
        self._words = "beads" if isinstance(learner, Matchboxes) else "chances"
        heading = say(f"{self._words}.browser", name=learner.name)
        super().__init__(heading, Match.blank(learner.game))
        self.learner = learner

    def panel(self) -> ComposeResult:
        yield self.advice_panel
        yield MoveList(self.match).data_bind(Page.palette, BoardPage.match)

    def on_mount(self) -> None:
        self._look()

    def watch_match(self, before: Match, match: Match) -> None:
        super().watch_match(before, match)
        self._look()

    def choose(self, move: Move) -> None:
        self.match = self.match.play(self.match.position.turn, move)

    def describe(self) -> None:
        hint = say(f"{self._words}.browser_{'over' if self.match.outcome else 'hint'}")
        self.status.report(self.headline or hint)

    def action_undo(self) -> None:
        self.match = self.match.at(max(self.match.ply - 1, 0))

    def action_clear(self) -> None:
        self.match = self.match.at(0)

    @work(exclusive=True)
    async def _look(self) -> None:
        match, archive = self.match, self.app.archive
        think = partial(thoughts, self.learner, match.position)
        self.advise("learner", None if match.outcome else await in_turn(archive, think))
