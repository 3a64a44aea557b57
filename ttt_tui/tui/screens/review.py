"""A replay with every move judged."""

from collections.abc import Iterator
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import AwaitMount

from ttt_tui.coach.review import Verdict, decisive_ply, review
from ttt_tui.match import Match
from ttt_tui.rules import name_of
from ttt_tui.summary import describe_option
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.screens.replay import ReplayScreen
from ttt_tui.tui.widgets.lead_graph import LeadGraph
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import LABEL_SIGNS, label_content
from ttt_tui.tui.work import stoppable


class ReviewScreen(ReplayScreen, inherit_bindings=False):
    """Opens on the move that decided the game."""

    # Listed in full, so that its own keys come first and are the last to leave a narrow footer.
    BINDINGS = [
        key("t", "retry", "retry"),
        key("m", "decisive", "decisive"),
        *ReplayScreen.BINDINGS,
        *Page.BINDINGS,
    ]
    DEFAULT_CSS = """
    ReviewScreen {
        #verdict { height: 8; }
        &.-tall #verdict { margin-top: 1; }
        &.-tall LeadGraph { margin-top: 1; }
        &.-short #verdict, &.-narrow #verdict { display: none; }
    }
    """

    def __init__(self, match: Match, ply: int | None = None) -> None:
        super().__init__(match, "review.title", len(match.moves) if ply is None else ply)
        self.verdicts: list[Verdict] = []
        self.graph, self.verdict = LeadGraph(match), Text(say("coach.thinking"), id="verdict")
        self._seek_decisive = ply is None

    def panel(self) -> ComposeResult:
        yield from (self.graph, self.verdict, self.move_list)

    def on_mount(self) -> None:
        self.load_solver(self.match.game)
        self._review()

    def show(self, ply: int) -> None:
        super().show(ply)
        if not (verdicts := self.verdicts):
            return
        leaders = [verdicts[0].leader(verdicts[0].best), *(v.leader(v.played) for v in verdicts)]
        self.graph.show(leaders, self.ply)
        if not (verdict := self._verdict):
            self.verdict.update(say("review.given") if self.ply else self._summary())
            return
        self.verdict.update(Content("\n").join(self._describe(verdict)))
        position = say("replay.position", number=self.ply, count=len(verdicts))
        self.status.report(Content.assemble(position, "  ", label_content(verdict.label)))

    def action_decisive(self) -> None:
        if self._decisive:
            self.action_jump(self._decisive)
        else:
            self.status.report(self._summary())

    def action_retry(self) -> AwaitMount:
        return host(self).go.open("retry", self.match.at(self.ply - 1), self._verdict)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "retry":
            return self._verdict is not None and self._verdict.label != "best"
        if action == "decisive":
            return bool(self.verdicts)
        return action != "review" and super().check_action(action, parameters)

    @property
    def _verdict(self) -> Verdict | None:
        """On the move just shown, if somebody played it."""
        judged = self.verdicts and self.ply > self.match.start_ply
        return self.verdicts[self.ply - 1] if judged else None

    @property
    def _decisive(self) -> int | None:
        return decisive_ply(self.verdicts, self.match.start_ply)

    def _summary(self) -> str:
        ply = self._decisive
        return say("review.decided", number=ply) if ply else say("review.flawless")

    def _describe(self, verdict: Verdict) -> Iterator[Content]:
        name = self.match.players[verdict.analysis.position.turn].name
        move, result = name_of(verdict.move), describe_option(verdict.played)
        yield label_content(verdict.label)
        yield Content(say("review.played", name=name, move=move, result=result))
        if verdict.label != "best":
            yield Content(say("review.better", result=describe_option(verdict.best)))
        if self.ply == self._decisive:
            words = say("review.decisive" if self.match.outcome else "review.last_turn")
            yield Content.styled(words, "bold")

    @work(exclusive=True)
    async def _review(self) -> None:
        opened_at, match = self.ply, self.match
        self.verdicts = await stoppable(partial(review, match.game, match.moves))
        signs = [LABEL_SIGNS[verdict.label] for verdict in self.verdicts[match.start_ply :]]
        self.move_list.signs = [" "] * match.start_ply + signs
        seek = self._seek_decisive and self.ply == opened_at
        self.show(self.ply)
        if seek:
            self.action_decisive()
