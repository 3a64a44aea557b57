"""The screen that gives the player another try at a move from a reviewed game."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.coach.lines import played_out
from ttt_tui.coach.review.verdicts import Verdict
from ttt_tui.coach.words import describe_move, describe_value, say_of_side
from ttt_tui.lineup import take_over
from ttt_tui.match import Match
from ttt_tui.practice.attempts import Attempt
from ttt_tui.practice.puzzles import Puzzle
from ttt_tui.rules import Move
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.advice import Advice
from ttt_tui.tui.widgets.attempt_panel import ATTEMPT_KEYS, AttemptPanel, attempt_status
from ttt_tui.tui.widgets.coach_panel import STUDY_KEYS, CoachPanel, label_content


class RetryScreen(BoardPage):
    """Judges each try, until the player finds a best move or asks to be shown."""

    BINDINGS = [*ATTEMPT_KEYS, key("p", "play_on", "play_on"), *STUDY_KEYS]

    attempt: var[Attempt] = var(None, init=False)  # type: ignore[arg-type]

    def __init__(self, before: Match, verdict: Verdict) -> None:
        """`before` is the match up to the move, and `verdict` is on the move that was played."""
        super().__init__(say("retry.title"), before)
        tries = (verdict._replace(move=move) for move in before.position.legal_moves())
        accepted = tuple(each.move for each in tries if each.label == "best")
        puzzle = Puzzle(before.moves, verdict.analysis, "good", 1, accepted=accepted)
        self.set_reactive(RetryScreen.attempt, Attempt.at(puzzle))
        self.before, self.panel = before, AttemptPanel()
        move = describe_move(before.game, verdict.move)
        task = say_of_side(before, verdict.side, "retry.task", move=move)
        self.panel.card = Advice(say("retry.heading"), task, summary="")

    def compose_panel(self) -> ComposeResult:
        yield self.panel.data_bind(BoardPage.match, RetryScreen.attempt)
        yield CoachPanel(self.board).data_bind(BoardPage.match)

    def play_move(self, move: Move) -> None:
        self.panel.play(move)

    async def delay_key(self, key: events.Key) -> None:
        await self.panel.delay_key(key)

    def on_attempt_panel_advanced(self, message: AttemptPanel.Advanced) -> None:
        self.attempt = attempt = message.attempt
        self.match = played_out(self.before, attempt.moves_shown[self.before.ply :])
        self.board.shows_cursor = attempt.awaits_player

    def compute_status_text(self) -> Content:
        if self.attempt.state != "solved":
            task = attempt_status(self.attempt, self.mark_to_move)
            return self.second_digit_prompt or self.brief_advice or task
        value = describe_value(self.attempt.analysis.option(self.attempt.played[0]))
        return label_content("best", say("retry.found", result=value))

    def compute_previews_move(self) -> bool:
        return self.attempt.awaits_player

    def action_play_on(self) -> None:
        """Play on against the computer from the board as it is shown."""
        self.app.play(take_over(self.settings, self.before, *self.attempt.played))
