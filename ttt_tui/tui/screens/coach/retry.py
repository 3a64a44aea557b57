"""Another go at a move from a reviewed game."""

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.coach.verdicts import Verdict
from ttt_tui.coach.words import describe_value
from ttt_tui.match import Match
from ttt_tui.rules import Move, name_of
from ttt_tui.text import say
from ttt_tui.tui import routes
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.advice import label_content, on_values
from ttt_tui.tui.screens.coach.coached import INSIGHTS, CoachedPage
from ttt_tui.tui.screens.coach.studying import taken_over
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.move_list import MoveList
from ttt_tui.tui.widgets.words import Words


class RetryScreen(CoachedPage, inherit_bindings=False):
    """Judges each attempt, until the player finds a best move or asks to be shown."""

    BINDINGS = [
        key("a,i", "reveal", "reveal"),
        key("p", "play_on", "play_on"),
        *INSIGHTS,
        *Page.BINDINGS,
    ]

    DEFAULT_CSS = "RetryScreen.-short MoveList { display: none; }"

    tried: var[Verdict | None] = var(None, init=False)

    def __init__(self, before: Match, verdict: Verdict) -> None:
        super().__init__(say("retry.title"), before)
        self.before, self.verdict = before, verdict
        self.found: tuple[Move, ...] = ()
        """The best move, once the player has found one."""

    def panel(self) -> ComposeResult:
        name, move = self.before.to_move.name, name_of(self.verdict.move)
        heading = say("retry.heading"), "bold $text-primary"
        yield Words(Content.assemble(heading, "\n", say("retry.task", name=name, move=move)))
        yield self.advice_panel
        yield MoveList(self.before).data_bind(Page.palette, CoachedPage.match)

    def choose(self, move: Move) -> None:
        """Every attempt is made in the same position, even after one that was right."""
        after = self.before.play(self.before.position.turn, move)
        tried = self.verdict._replace(move=move)
        if tried.label == "best":
            self.found = (move,)
            self.advise("values", None)
        self.match = after if tried.label == "best" else self.before
        self.tried = tried

    def describe(self) -> None:
        self.board.preview = self.match is self.before
        if self.picking or not (tried := self.tried):
            self.status.report(self.picking or self.headline or say("retry.prompt"))
            return
        words = "retry.found" if tried.label == "best" else "retry.again"
        result = say(words, result=describe_value(tried.played))
        self.status.report(Content.assemble(label_content(tried.label), "  ", result))

    def watch_tried(self) -> None:
        self.describe()
        self.refresh_bindings()

    def action_reveal(self) -> None:
        """The review's own values, so that they agree with the verdicts."""
        self.match, self.tried = self.before, None
        self.advise("values", on_values(self.before, self.verdict.analysis))

    def action_play_on(self) -> None:
        self.post_message(routes.Play(taken_over(self.settings, self.before, *self.found)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play_on":
            return not any(self.before.position.after(move).outcome for move in self.found)
        return super().check_action(action, parameters)
