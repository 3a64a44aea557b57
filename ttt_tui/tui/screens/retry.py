"""Another go at a move from a reviewed game."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import AwaitMount

from ttt_tui.coach.review import Verdict
from ttt_tui.config.lineup import against_computer
from ttt_tui.match import Match
from ttt_tui.rules import Move, name_of
from ttt_tui.summary import describe_option
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.coach import option_notes
from ttt_tui.tui.widgets.table import board_with_panel
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import label_content


class RetryScreen(BoardPage):
    """Judges each attempt, until the player finds a best move or asks to be shown."""

    BINDINGS = [key("a,i", "reveal", "reveal"), key("p", "play_on", "play_on")]

    def __init__(self, before: Match, verdict: Verdict) -> None:
        super().__init__(say("retry.title"), before)
        self.before, self.verdict = before, verdict

    def content(self) -> ComposeResult:
        task = say("retry.task", name=self.before.to_move.name, move=name_of(self.verdict.move))
        yield board_with_panel(self.board, Text(task, classes="prose"))
        yield self.status

    def on_mount(self) -> None:
        self.status.report(say("retry.prompt"))

    def choose(self, move: Move) -> None:
        after = self.before.play(self.before.position.turn, move)
        attempt = self.verdict._replace(move=move)
        found = attempt.label == "best"
        self.board.show(after if found else self.before, preview=not found)
        words = say(
            "retry.found" if found else "retry.again", result=describe_option(attempt.played)
        )
        self.status.report(Content.assemble(label_content(attempt.label), "  ", words))

    def action_reveal(self) -> None:
        self.board.show(self.before, option_notes(self.verdict.analysis))

    def action_play_on(self) -> AwaitMount:
        found = self.board.match.moves[len(self.before.moves) :]
        return host(self).go.board(against_computer(host(self).settings, self.before, *found))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "play_on" or not self.board.match.outcome
