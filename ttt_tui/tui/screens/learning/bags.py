"""The screen for browsing what a learner knows, by playing moves."""

from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.content import Content

from ttt_tui.learning.learner import Learner
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.match import Match
from ttt_tui.opponents.names import name_opponent
from ttt_tui.rules import Move
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.engines import using_engine
from ttt_tui.tui.keys import EARLY, key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.advice import AdvicePanel
from ttt_tui.tui.widgets.learner_panel import thoughts_advice
from ttt_tui.tui.widgets.move_list import MoveList


class BagsScreen(BoardPage):
    """A board on which the player moves for both sides, and sees what the learner thinks."""

    BINDINGS = [key("u", "undo", "undo", rank=EARLY), key("r", "clear", "clear")]

    def __init__(self, learner: Learner) -> None:
        self._messages = "beads" if isinstance(learner, Matchboxes) else "chances"
        heading = say(f"{self._messages}.browser", name=name_opponent(learner.game, learner.name))
        super().__init__(heading, Match.blank(learner.game))
        self.learner, self.thoughts = learner, AdvicePanel()

    def compose_panel(self) -> ComposeResult:
        yield self.thoughts
        yield MoveList(self.match).data_bind(BoardPage.match, BoardPage.settings)

    def on_mount(self) -> None:
        self._ask_learner(self.match)

    def watch_match(self, match: Match) -> None:
        self._ask_learner(match)

    def play_move(self, move: Move) -> None:
        self.match = self.match.play(self.match.position.turn, move)

    def compute_status_text(self) -> Content:
        state = "over" if self.match.outcome else "hint"
        return self.brief_advice or Content(say(f"{self._messages}.browser_{state}"))

    def action_undo(self) -> None:
        self.match = self.match.at(max(self.match.ply - 1, 0))

    def action_clear(self) -> None:
        self.match = self.match.at(0)

    @work(exclusive=True)
    async def _ask_learner(self, match: Match) -> None:
        think = partial(thoughts_advice, self.learner, match.position)
        with using_engine(self, match.game):
            advice = await run_stoppable(think)
            self.thoughts.advise("learner", None if match.outcome else advice)
