"""What a replay and a review share."""

from ttt_tui.config.lineup import continuation
from ttt_tui.rules import name_of
from ttt_tui.tui import routes
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.coached import ANALYSIS, INSIGHTS, UNLISTED_HINT, CoachedPage
from ttt_tui.tui.screens.coach.stepper import Stepper
from ttt_tui.tui.screens.coach.studying import copy, helped

ONWARD = [key("p", "play_on", "play_on"), key("b", "board", "board")]
STUDY = [key("c", "copy", "copy"), UNLISTED_HINT, ANALYSIS, *INSIGHTS]


class GameStepper(Stepper, CoachedPage):
    """The coach's keys, and the ways on from any move."""

    @property
    def is_live(self) -> bool:
        """Whether it is an online game that is still going on, in which help would be unfair."""
        return self.whole.is_online and not self.whole.outcome

    @property
    def can_be_helped(self) -> bool:
        return super().can_be_helped and not self.is_live

    @property
    def restart_ply(self) -> int:
        """Where playing on would begin."""
        return self.ply

    def note_help(self) -> None:
        self.whole = helped(self.app.archive, self.whole)

    def action_play_on(self) -> None:
        self.post_message(routes.Play(continuation(self.whole, self.restart_ply, self.settings)))

    def action_board(self) -> None:
        self.note_help()
        self.post_message(routes.Analyse(self.whole, self.ply))

    def action_copy(self) -> None:
        self.playing = False
        copy(self, name_of(*self.whole.moves))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in {"board", "review", "play_on"} and self.is_live:
            return False
        if action == "play_on":
            return not self.whole.positions[self.restart_ply].outcome
        return super().check_action(action, parameters)
