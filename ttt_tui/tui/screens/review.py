"""A replay with every move judged."""

from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import AwaitMount

from ttt_tui.analysis.review import Verdict, decisive_ply, review
from ttt_tui.match import Match
from ttt_tui.rules import name_of
from ttt_tui.summary import describe_option
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.replay import ReplayScreen
from ttt_tui.tui.widgets.lead_graph import LeadGraph
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import LABEL_SIGNS, label_content
from ttt_tui.tui.work import stoppable


class ReviewScreen(ReplayScreen):
    """Opens on the move that decided the game."""

    BINDINGS = [
        key("d", "decisive", "decisive"),
        key("t", "retry", "retry"),
        key("space", "autoplay"),
        key("c", "copy"),
    ]
    DEFAULT_CSS = """
    ReviewScreen {
        #verdict { height: 7; }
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
        first = verdicts[0]
        self.graph.show(
            [first.leader(first.best), *(v.leader(v.played) for v in verdicts)], self.ply
        )
        if not self.ply:
            self.verdict.update(self._summary())
            return
        verdict, player = verdicts[self.ply - 1], self.match.players[(self.ply - 1) % 2]
        played = say(
            "review.played",
            name=player.name,
            move=name_of(verdict.move),
            result=describe_option(verdict.played),
        )
        lines = [label_content(verdict.label), Content(played)]
        if verdict.label != "best":
            lines.append(Content(say("review.better", result=describe_option(verdict.best))))
        if self.ply == decisive_ply(verdicts):
            lines.append(Content.styled(say("review.decisive"), "bold"))
        self.verdict.update(Content("\n").join(lines))
        position = say("replay.position", number=self.ply, count=len(verdicts))
        self.status.report(Content.assemble(position, "  ", lines[0]))

    def action_decisive(self) -> None:
        if ply := decisive_ply(self.verdicts):
            self.action_jump(ply)
        else:
            self.status.report(self._summary())

    def action_retry(self) -> AwaitMount:
        index = self.ply - 1
        return host(self).go.open("retry", self.match.at(index), self.verdicts[index])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "retry":
            return bool(self.verdicts and self.ply) and self.verdicts[self.ply - 1].label != "best"
        if action == "decisive":
            return bool(self.verdicts)
        return action != "review" and super().check_action(action, parameters)

    def _summary(self) -> str:
        ply = decisive_ply(self.verdicts)
        return say("review.decided", number=ply) if ply else say("review.flawless")

    @work(exclusive=True)
    async def _review(self) -> None:
        opened_at = self.ply
        self.verdicts = await stoppable(partial(review, self.match.game, self.match.moves))
        self.move_list.signs = [LABEL_SIGNS[verdict.label] for verdict in self.verdicts]
        seek = self._seek_decisive and self.ply == opened_at
        self.show(decisive_ply(self.verdicts) or 0 if seek else self.ply)
