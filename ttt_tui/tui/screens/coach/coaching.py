"""The coach's keys on a board."""

from textual import work

from ttt_tui.analysis.analyser import analyse
from ttt_tui.coach.hints import hint
from ttt_tui.coach.words import explain_hint
from ttt_tui.match import Match
from ttt_tui.text import say
from ttt_tui.tui import routes
from ttt_tui.tui.board.scene import BEST, Note
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.play.local import LocalScreen
from ttt_tui.tui.widgets.advice import Advice
from ttt_tui.tui.work import stoppable


class Coaching(LocalScreen):
    """Any help marks the match as assisted."""

    BINDINGS = [key("i", "hint", "hint"), key("e", "explore", "explore")]

    def watch_match(self, before: Match, match: Match) -> None:
        if before.moves != match.moves:
            self.workers.cancel_group(self, "coach")
            self.advise("coach", None)
        super().watch_match(before, match)

    @work(exclusive=True, group="coach")
    async def action_hint(self) -> None:
        match = self.match
        analysis = await stoppable(lambda stop: analyse(match.game, match.position, stop))
        words = await stoppable(lambda stop: explain_hint(match, analysis, stop))
        note = Note((BEST, say("coach.hint")), BEST, "good", heat=0.7)
        self.referee.note_assistance()
        self.advise("coach", Advice(say("coach.hint"), words, {hint(analysis).option.move: note}))

    def action_explore(self) -> None:
        self.referee.note_assistance()
        self.post_message(routes.Explore(self.match))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in {"hint", "explore"}:
            return not self.match.outcome
        return super().check_action(action, parameters)
