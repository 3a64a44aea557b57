"""Plays out best play from a position, and returns."""

from collections.abc import Sequence
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.content import Content

from ttt_tui.coach.lines import best_line, played_out
from ttt_tui.match import Match
from ttt_tui.rules import Move
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.screens.coach.stepper import Stepper
from ttt_tui.tui.screens.coach.studying import describe_end
from ttt_tui.tui.screens.coach.thinking import engine_at_work
from ttt_tui.tui.widgets.words import Words
from ttt_tui.tui.work import stoppable


class LineScreen(Stepper):
    """It plays by itself until a key takes over. Nothing here changes the match."""

    DEFAULT_CSS = "LineScreen.-short #about, LineScreen.-narrow #about { display: none; }"

    def __init__(self, match: Match, opening: Sequence[Move] = ()) -> None:
        heading = say("line.title", game=game_title(match.game.key))
        super().__init__(heading, match, match.ply, first=match.ply)
        self.opening, self.about = opening, Words(id="about", classes="muted")

    def panel(self) -> ComposeResult:
        yield self.about
        yield from super().panel()

    def on_mount(self) -> None:
        self._find()

    def situation(self) -> Content:
        number, count = self.ply - self.first, self.whole.ply - self.first
        if not number:
            return Content(say("line.start" if count else "coach.thinking"))
        words = Content(say("line.position", number=number, count=count))
        return words + "  " + describe_end(self.match) if self.match.outcome else words

    @work
    async def _find(self) -> None:
        start = self.whole
        with engine_at_work(self):
            find = partial(best_line, start.game, start.position, opening=self.opening)
            line = await stoppable(find)
            self.about.update(say("line.proven" if line.proven else "line.estimated"))
            self.whole = played_out(start, line.moves)
            self.ply, self.playing = self.first + 1, True
