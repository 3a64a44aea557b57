"""Steps through a stored game."""

from textual.app import ComposeResult
from textual.content import Content

from ttt_tui.match import Match
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.game_stepper import ONWARD, STUDY, GameStepper
from ttt_tui.tui.screens.coach.review import ReviewScreen
from ttt_tui.tui.screens.coach.stepper import AUTOPLAY, STEPPING
from ttt_tui.tui.screens.coach.widgets.players import Players
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.wording import describe_result


class ReplayScreen(GameStepper, inherit_bindings=False):
    """The board after any number of a match's moves."""

    # Listed in full, as the order decides which keys stay in a narrow footer.
    BINDINGS = [*STEPPING, AUTOPLAY, key("v", "review", "review"), *ONWARD, *STUDY, *Page.BINDINGS]

    def __init__(self, match: Match) -> None:
        super().__init__(say("replay.title", game=game_title(match.game.key)), match, 0)

    def panel(self) -> ComposeResult:
        yield Players(self.whole).data_bind(Page.palette)
        yield from super().panel()

    def situation(self) -> Content:
        whole = self.whole
        if self.ply < whole.ply:
            return super().situation()
        result = describe_result(whole) if whole.outcome else say("outcome.unfinished")
        return Content.assemble(super().situation(), "  ", (result, "bold"))

    def action_review(self) -> None:
        self.note_help()
        self.app.push_screen(ReviewScreen(self.whole, self.ply or None))
