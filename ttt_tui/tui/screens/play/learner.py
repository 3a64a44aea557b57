"""What a board adds when a learner sits at it."""

from functools import partial

from textual import work
from textual.reactive import var

from ttt_tui.errors import TttError
from ttt_tui.learning.opponent import LearningOpponent
from ttt_tui.match import Mark, Match
from ttt_tui.opponents.registry import Opponent
from ttt_tui.text import explain, say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.learning.opinions import lesson, thoughts
from ttt_tui.tui.screens.play.local import LocalScreen
from ttt_tui.tui.widgets.advice import Advice
from ttt_tui.tui.work import stoppable


class Learning(LocalScreen):
    """A learner plays from its memory, shows what it thinks, and learns from the result."""

    BINDINGS = [key("b", "thoughts", "beads")]

    shows_thoughts = var(False, init=False)

    def opponents(self, match: Match) -> dict[Mark, Opponent]:
        app, game = self.app, match.game
        names = {p.mark: p.opponent for p in match.players if p.opponent in game.learners}
        self.learners = {
            name: LearningOpponent(game, name, app.archive, lambda: app.settings.learning)
            for name in names.values()
        }
        learners = {mark: self.learners[name].choose for mark, name in names.items()}
        return super().opponents(match) | learners

    def follow(self, match: Match) -> None:
        for learner in self.learners.values():
            learner.follow(match)
        super().follow(match)
        if self.learners:
            self._ask_learner()

    def watch_shows_thoughts(self) -> None:
        self._ask_learner()

    def action_thoughts(self) -> None:
        self.shows_thoughts = not self.shows_thoughts

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "thoughts":
            return bool(self.learners) and not self.match.outcome
        return super().check_action(action, parameters)

    @work(exclusive=True, group="learner")
    async def _ask_learner(self) -> None:
        """Of two learners, the one to move speaks."""
        first, *_ = self.learners.values()
        opponent = self.learners.get(self.match.to_move.opponent or "", first)
        try:
            self.advise("learner", await self._advice_of(opponent, self.match))
        except TttError as error:
            self.app.complain(error)

    async def _advice_of(self, opponent: LearningOpponent, match: Match) -> Advice:
        learner = await opponent.settled()
        if opponent.damage:
            return Advice(say("beads.nothing"), explain(opponent.damage))
        if match.outcome:
            if opponent.changes is None or opponent.was_reset:
                why = "beads.reset" if opponent.was_reset else "beads.frozen"
                return Advice(say("beads.nothing"), say(why))
            return lesson(learner, match, opponent.changes)
        if not self.shows_thoughts:
            return Advice(say("beads.offer"))
        if learner.games:  # Once trained, it tells a good move from a bad one, as a hint does.
            self.referee.note_assistance()
        return await stoppable(partial(thoughts, learner, match.position))
