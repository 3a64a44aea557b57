"""The screen that steps through a stored game."""

from textual.app import ComposeResult
from textual.content import Content

from ttt_tui.lineup import continuation
from ttt_tui.match import Match
from ttt_tui.opponents.bots.forfeits import describe_forfeit
from ttt_tui.sharing import share_text
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.coach_panel import REPLAY_COACH_KEYS, CoachPanel
from ttt_tui.tui.widgets.playback import AUTOPLAY_KEY, STEP_KEYS, Playback
from ttt_tui.tui.widgets.scoreboard import Scoreboard
from ttt_tui.tui.wording import describe_result


class ReplayScreen(BoardPage):
    """The board after any number of a match's moves, beside its players, its moves and a coach."""

    BINDINGS = [
        *STEP_KEYS,
        AUTOPLAY_KEY,
        key("v", "review", "review"),
        key("p", "play_on", "play_on"),
        key("b", "analyse", "board"),
        key("c", "copy", "share"),
        *REPLAY_COACH_KEYS,
    ]

    def __init__(self, match: Match) -> None:
        heading = say("replay.title", game=game_title(match.game.key))
        super().__init__(heading, match.at(0), playable=False)
        self.whole_match = match
        self.playback, self.coach = Playback(match, 0), CoachPanel(self.board)
        # Help would be unfair in an online game that is still going on.
        self.coach.is_allowed = bool(match.outcome) or not match.is_online

    def compose_panel(self) -> ComposeResult:
        yield Scoreboard(self.whole_match).data_bind(BoardPage.settings)
        yield self.playback.data_bind(BoardPage.settings, BoardPage.is_on_top)
        yield self.coach.data_bind(BoardPage.match)

    def on_playback_moved(self, message: Playback.Moved) -> None:
        self.match, self.is_busy = message.match, message.is_playing

    def on_help_given(self) -> None:
        self.whole_match = self.app.mark_assisted(self.whole_match)

    def compute_status_text(self) -> Content:
        whole = self.whole_match
        place = Content(say("replay.position", number=self.match.ply, count=whole.ply))
        if self.brief_advice or self.match.ply < whole.ply:
            return self.brief_advice or place
        result = describe_result(whole) if whole.outcome else say("outcome.unfinished")
        if forfeit := describe_forfeit(whole):
            # Its first sentence says what happened, and the rest how to mend it.
            result = forfeit.partition(". ")[0] if self.window.is_cramped else forfeit
        return Content.assemble(place, "  ", (result, "bold"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "review" | "analyse":
                return self.coach.is_allowed
            case "play_on":
                return self.coach.is_allowed and not self.match.position.outcome
        return super().check_action(action, parameters)

    def action_review(self) -> None:
        self.on_help_given()
        self.app.open("review", self.whole_match)

    def action_analyse(self) -> None:
        self.on_help_given()
        self.app.open("analysis", self.whole_match, self.match.ply)

    def action_play_on(self) -> None:
        self.app.play(continuation(self.whole_match, self.match.ply, self.settings))

    def action_copy(self) -> None:
        self.playback.pause()
        self.copy_text(share_text(self.whole_match))
