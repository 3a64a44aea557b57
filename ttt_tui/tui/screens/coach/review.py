"""A replay with every move judged, which opens on the lesson of the game."""

from collections.abc import Iterator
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
from ttt_tui.rules import name_of
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.advice import label_content
from ttt_tui.tui.screens.coach.coached import COACHING
from ttt_tui.tui.screens.coach.game_stepper import ONWARD, GameStepper
from ttt_tui.tui.screens.coach.retry import RetryScreen
from ttt_tui.tui.screens.coach.stepper import STEPPING
from ttt_tui.tui.screens.coach.thinking import engine_at_work
from ttt_tui.tui.screens.coach.widgets.lead_graph import LeadGraph
from ttt_tui.tui.screens.coach.widgets.players import Players
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.words import Words
from ttt_tui.tui.work import stoppable

HOLD = 3
"""For how many steps' time the eye rests on the mistake, and then on what it led to."""


class ReviewScreen(GameStepper, inherit_bindings=False):
    """Opens on the lesson, unless it is given a move."""

    BINDINGS = [
        key("t", "retry", "retry"),
        *STEPPING[:-1],
        key("n", "lesson", "lesson"),
        key("m", "decisive", "decisive"),
        *ONWARD,
        STEPPING[-1],
        *COACHING,
        *Page.BINDINGS,
    ]
    DEFAULT_CSS = """
    ReviewScreen {
        LeadGraph, #verdict { margin-top: 1; }
        #verdict { min-height: 3; }
        &.-tall LeadGraph { height: 7; }
        &.-usual.-medium .table > Status, &.-wide.-medium .table > Status { min-height: 3; }
        &.-usual.-tall .table > Status, &.-wide.-tall .table > Status { min-height: 4; }
        &.-short LeadGraph, &.-narrow LeadGraph { display: none; }
        &.-short #verdict { margin: 0; }
        &.-medium .-advising LeadGraph, &.-medium .-advising #verdict { display: none; }
    }
    """

    reviewed: var[Review | None] = var(None, init=False, bindings=True)
    sequel = var("", init=False)
    """Words on the line that is being played out in place of the game's own moves."""

    def __init__(self, match: Match, ply: int | None = None) -> None:
        heading = say("review.title", game=game_title(match.game.key))
        super().__init__(heading, match, match.ply if ply is None else ply)
        self.players = Players(match, say("review.accuracy_title"))
        self.graph, self.about = LeadGraph(), Words(id="verdict")
        self.graph.marks = match.players[0].mark, match.players[1].mark
        self._seeks_lesson = ply is None

    def panel(self) -> ComposeResult:
        yield self.players.data_bind(Page.palette)
        yield from (self.graph, self.about)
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
        first = Content.styled(self.sequel, "bold") or super().situation()
        if (verdict := self.verdict) and not self.sequel:
            first = Content.assemble(first, "  ", label_content(verdict.label))
        if self.is_cramped or not (remark := self._remark(self.reviewed)):
            return first
        return Content.assemble(first, "\n", remark)

    def describe(self) -> None:
        super().describe()
        self.graph.current = self.ply
        self.query_one(".panel").set_class(bool(self.advice), "-advising")
        if self.reviewed:
            remark = self._remark(self.reviewed) if self.is_cramped else ""
            self.about.update(remark or Content("\n").join(self._facts(self.reviewed)))
            self.players.display = self.move_list.display = not (
                remark and self.has_class("-short")
            )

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

    def _remark(self, reviewed: Review) -> str:
        """The one sentence that there is to say here, if any."""
        if (verdict := self.verdict) and (mistake := words.explain_mistake(self.whole, verdict)):
            return mistake
        if self.ply == reviewed.decisive_ply and self.whole.game.is_exact:
            return say("review.decisive" if self.whole.outcome else "review.last_turn")
        if self.ply in {0, reviewed.decisive_ply, self.whole.ply}:
            return words.describe_decision(reviewed)
        return "" if verdict else say("review.given")

    def _facts(self, reviewed: Review) -> Iterator[Content]:
        if self.ply == reviewed.lesson_ply:
            yield Content.styled(say("review.the_lesson"), "bold $text-primary")
        if verdict := self.verdict:
            name, result = (
                self.whole.players[verdict.side].name,
                words.describe_value(verdict.played),
            )
            yield Content(
                say("review.played", name=name, move=name_of(verdict.move), result=result)
            )
            if verdict.label != "best":
                yield Content(say("review.better", result=words.describe_value(verdict.best)))
        elif not self.whole.game.is_exact:
            yield Content.styled(say("review.estimate"), "$text-muted")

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
