"""What a board adds when a learner sits at it."""

from ttt_tui.learning.opponent import LearningOpponent
from ttt_tui.match import Mark, Match
from ttt_tui.opponents.registry import Opponent
from ttt_tui.tui.screens.play.local import LocalScreen


class Learning(LocalScreen):
    """A learner plays from its memory, and learns from the result."""

    def opponents(self, match: Match) -> dict[Mark, Opponent]:
        app, game = self.app, match.game
        names = {p.mark: p.opponent for p in match.players if p.opponent in game.learners}
        self.learners = {
            name: LearningOpponent(game, name, app.archive, lambda: app.settings.learning)
            for name in set(names.values())
        }
        learners = {mark: self.learners[name].choose for mark, name in names.items()}
        return super().opponents(match) | learners

    def follow(self, match: Match) -> None:
        for learner in self.learners.values():
            learner.follow(match)
        super().follow(match)
