"""A replay with every move judged, which opens on the lesson of the game."""

from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.coach import words
from ttt_tui.coach.lines import played_out
from ttt_tui.coach.review import Review, punishment, review_match
from ttt_tui.coach.verdicts import Verdict
from ttt_tui.match import Match
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.advice import label_content
from ttt_tui.tui.screens.coach.game_stepper import ONWARD, STUDY, GameStepper
from ttt_tui.tui.screens.coach.retry import RetryScreen
from ttt_tui.tui.screens.coach.stepper import AUTOPLAY, STEPPING
from ttt_tui.tui.screens.coach.thinking import engine_at_work
from ttt_tui.tui.screens.coach.widgets.lead_graph import LeadGraph
from ttt_tui.tui.screens.coach.widgets.players import Players
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.words import Words
from ttt_tui.tui.work import stoppable

ROOM_FOR_ALL = 18
"""In fewer rows than this, the words on a mistake have the panel to themselves."""
HOLD = 3
"""For how many steps' time the eye rests on the mistake, and then on what it led to."""


class ReviewScreen(GameStepper, inherit_bindings=False):
    """Opens on the lesson, unless it is given a move."""

    BINDINGS = [
        key("t", "retry", "retry"),
        *STEPPING,
        *ONWARD,
        key("n", "lesson", "lesson"),
        key("m", "decisive", "decisive"),
        *STUDY,
        AUTOPLAY,
        *Page.BINDINGS,
    ]
    DEFAULT_CSS = """
    ReviewScreen {
        LeadGraph, #remark { margin-top: 1; }
        #remark { min-height: 5; }
        &.-medium LeadGraph { height: 3; }
        &.-medium .-advising #remark, &.-short LeadGraph, .-tight #remark { display: none; }
        .-tight.-teaching Players, .-tight.-teaching MoveList { display: none; }
        .-tight.-teaching #remark { display: block; margin: 0; }
    }
    """

    reviewed: var[Review | None] = var(None, init=False, bindings=True)
    sequel = var("", init=False)
    """Words on the line that is being played out in place of the game's own moves."""

    def __init__(self, match: Match, ply: int | None = None) -> None:
        heading = say("review.title", game=game_title(match.game.key))
        super().__init__(heading, match, match.ply if ply is None else ply)
        kind = "review.accuracy_title" if match.game.is_exact else "review.accuracy_estimate"
        self.players = Players(match, say(kind))
        self.graph, self.remark = LeadGraph(), Words(id="remark")
        self.graph.marks = match.players[0].mark, match.players[1].mark
        self._seeks_lesson = ply is None

    def panel(self) -> ComposeResult:
        yield self.players.data_bind(Page.palette)
        yield from (self.graph, self.remark)
        yield from super().panel()

    def on_mount(self) -> None:
        self._review()

    @property
    def verdict(self) -> Verdict | None:
        """On the move just shown, if somebody played it."""
        return self.reviewed.judged.get(self.ply) if self.reviewed else None

    @property
    def restart_ply(self) -> int:
        """Before a mistake, unless it was the computer's and so is there to be punished."""
        verdict, players = self.verdict, self.whole.players
        if not (verdict and verdict.label in words.SIGNS):
            return self.ply
        gift = players[verdict.side].opponent and players[verdict.side.other].is_local_person
        return self.ply if gift else self.ply - 1

    def situation(self) -> Content:
        if not self.reviewed:
            return Content(say("coach.thinking"))
        if self.sequel:
            return Content.styled(self.sequel, "bold")
        if not (verdict := self.verdict):
            return super().situation()
        label = Content.assemble(super().situation(), "  ", label_content(verdict.label))
        if verdict.oversight and not self.side.display:
            mistake = say(f"mistake.{verdict.oversight.kind}")
            return Content.assemble(f"{self.ply}. ", label_content(verdict.label, mistake))
        if self.has_class("-short"):
            return label
        return Content.assemble(label, "\n", words.describe_move(self.whole, verdict))

    def describe(self) -> None:
        super().describe()
        self.status.busy = self.playing or not self.reviewed
        if reviewed := self.reviewed:
            title = f"{say('review.the_lesson')}\n" * (self.ply == reviewed.lesson_ply)
            remark = words.remark_on(reviewed, self.ply)
            self.remark.update(Content.assemble((title, "bold $text-primary"), remark))
        self.graph.current = self.ply
        self.side.set_class(bool(self.advice), "-advising")
        self.side.set_class(bool(self.verdict and self.verdict.oversight), "-teaching")
        self.side.set_class(self.app.size.height < ROOM_FOR_ALL, "-tight")

    def watch_reviewed(self, reviewed: Review) -> None:
        signs = [words.SIGNS.get(each.label, " ") for each in reviewed.judged.values()]
        self.move_list.signs = [" "] * self.whole.start_ply + signs
        self.players.accuracies = words.describe_accuracies(reviewed)
        self.graph.leads = reviewed.leads
        self.describe()

    def watch_sequel(self) -> None:
        self.describe()

    def on_lead_graph_picked(self, message: LeadGraph.Picked) -> None:
        self.action_jump(message.ply)

    def action_jump(self, ply: int) -> None:
        self.workers.cancel_group(self, "punishment")
        self.sequel, self._seeks_lesson = "", False
        super().action_jump(ply)

    def action_lesson(self) -> None:
        if self.reviewed and (ply := self.reviewed.lesson_ply):
            self.action_jump(ply)
            if self.reviewed.judged[ply].oversight:
                self._play_punishment(self.reviewed.judged[ply])

    def action_decisive(self) -> None:
        if self.reviewed and (ply := self.reviewed.decisive_ply):
            self.action_jump(ply)

    def action_retry(self) -> None:
        if verdict := self.verdict:
            self.action_jump(self.ply)
            self.app.push_screen(RetryScreen(self.whole.at(self.ply - 1), verdict))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "retry":
                return bool(self.verdict and self.verdict.label != "best")
            case "lesson":
                return bool(self.reviewed and self.reviewed.lesson_ply)
            case "decisive":
                return bool(self.reviewed and self.reviewed.decisive_ply)
        return super().check_action(action, parameters)

    @work(group="review")
    async def _review(self) -> None:
        with engine_at_work(self):
            self.reviewed = await stoppable(partial(review_match, self.whole))
            if self._seeks_lesson:
                self.action_lesson()

    @work(group="punishment")
    async def _play_punishment(self, verdict: Verdict) -> None:
        """Show on the board what the mistake allowed or missed, and come back to it."""
        moves = (await stoppable(partial(punishment, self.whole.game, verdict))).moves
        before, follows = self.whole.at(self.ply - 1), moves[0] == verdict.move
        await self.pause(HOLD)
        for count in range(1 + follows, len(moves) + 1):
            self.match = played_out(before, moves[:count])
            shown = words.list_moves(*moves[follows:count])
            self.sequel = say("review.follows" if follows else "review.instead", moves=shown)
            await self.pause(HOLD if count == len(moves) else 1)
        self.sequel, self.ply = "", self.ply
