"""The screen that plays out the best moves from a position."""

from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content

from ttt_tui.coach.lines import best_line, played_out
from ttt_tui.coach.review.verdicts import Verdict
from ttt_tui.coach.words import describe_move, sentence
from ttt_tui.match import Match
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.engines import using_engine
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.coach_panel import THREATS_KEY, CoachPanel
from ttt_tui.tui.widgets.playback import AUTOPLAY_KEY, STEP_KEYS, Playback
from ttt_tui.tui.widgets.text import PlainText
from ttt_tui.tui.wording import describe_end_of_line


class LineScreen(BoardPage):
    """Finds the best line and plays it until a key takes over. The real match does not change."""

    BINDINGS = [*STEP_KEYS, AUTOPLAY_KEY, THREATS_KEY]
    DEFAULT_CSS = "LineScreen.-short #about, LineScreen.-narrow #about { display: none; }"

    def __init__(self, match: Match, first: Verdict | None = None) -> None:
        """The line begins with the move of `first` if that is given, whether it is best or not."""
        heading = say("line.title", game=game_title(match.game.key))
        self._first_moves = [first.move] if first else []
        self._lesser_move = ""
        """The name of the first move, if it is not a best one."""
        if first and first.played not in first.analysis.best:
            self._lesser_move = describe_move(match.game, first.move)
            heading = say("line.title_after", move=self._lesser_move)
        super().__init__(heading, match, playable=False)
        self.about = PlainText(id="about", classes="muted")
        self.playback = Playback(match, match.ply, first_ply=match.ply)

    def compose_panel(self) -> ComposeResult:
        yield self.about
        yield self.playback.data_bind(BoardPage.settings, BoardPage.is_on_top)
        yield CoachPanel(self.board).data_bind(BoardPage.match)

    def on_playback_moved(self, message: Playback.Moved) -> None:
        self.match, self.is_busy = message.match, message.is_playing

    def compute_status_text(self) -> Content:
        first_ply = self.playback.first_ply
        number, count = self.match.ply - first_ply, self.playback.match.ply - first_ply
        if self.brief_advice or not number:
            return self.brief_advice or Content(say("line.start" if count else "coach.thinking"))
        key = "replay.position" if self._lesser_move else "line.position"
        place = Content(say(key, number=number, count=count))
        return place + "  " + describe_end_of_line(self.match) if self.match.outcome else place

    @on(events.Mount)
    @work
    async def _find_line(self) -> None:
        start = self.match
        with using_engine(self, start.game):
            find = partial(best_line, start.game, start.position, opening=self._first_moves)
            line = await run_stoppable(find)
            about = say("line.proven" if line.proven else "line.estimated")
            if self._lesser_move:
                key = "line.proven_after" if line.proven else "line.estimated_after"
                about = sentence(key, move=self._lesser_move)
            self.about.update(about)
            self.playback.match = played_out(start, line.moves)
            self.playback.go_to(start.ply + 1)
            self.playback.play()
