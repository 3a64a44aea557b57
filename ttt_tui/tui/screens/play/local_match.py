"""A match on this machine, with all that must be told of its moves."""

from typing import TYPE_CHECKING

from ttt_tui.learning.opponent import LearningOpponent
from ttt_tui.lineup import next_match
from ttt_tui.match import Mark, Match
from ttt_tui.opponents.registry import Opponent
from ttt_tui.progress.counting import is_rated
from ttt_tui.referee import LocalReferee
from ttt_tui.storage.archive import deferred

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp

MOVES_TO_BE_UNDER_WAY = 3


class LocalMatch:
    """Makes a match's referee, and passes each change to the archive, score, bots and learners."""

    def __init__(self, app: "TttApp", match: Match, *, is_stored: bool = True) -> None:
        self._app, self._is_stored = app, is_stored
        self._previous, self.first_settings = match, app.settings
        """The settings as they were when the match was opened."""
        names = {player.mark: player.opponent for player in match.players if player.opponent}
        self.learners = {
            name: LearningOpponent(match.game, name, app.archive, lambda: app.settings.learning)
            for name in names.values()
            if name in match.game.learners
        }
        self._bots = {mark: app.bots[name] for mark, name in names.items() if name in app.bots}
        opponents: dict[Mark, Opponent] = {
            mark: self.learners[name].choose
            for mark, name in names.items()
            if name in self.learners
        }
        self.referee = LocalReferee(match, app.rng, opponents | self._bots)
        self._pass_on(match)
        self.referee.subscribe(self._pass_on)

    @property
    def is_under_way(self) -> bool:
        """Whether the match has gone on for long enough that ending it early is giving up."""
        match = self.referee.match
        return not match.outcome and match.ply - match.start_ply >= MOVES_TO_BE_UNDER_WAY

    def give_up(self) -> None:
        """Leave the match for good. It is lost if it is rated, and otherwise stays unfinished."""
        match = self.referee.match
        if self.is_under_way and is_rated(match):
            self.referee.resign_person()
        elif self._is_stored and match.ply > match.start_ply and not match.outcome:
            self._app.archive.save(deferred("storage.recording:abandon_match", match))

    def leave_for_next(self) -> Match:
        """Give the match up, and return the one that "Play again" starts."""
        self.give_up()
        app = self._app
        return next_match(self.referee.match, self.first_settings, app.settings, app.rng)

    def _pass_on(self, match: Match) -> None:
        self._app.scores.note(match)
        self._app.turns.note(match)
        if self._is_stored and match is not self._previous:
            self._app.archive.save_match(match, before=self._previous)
        self._previous = match
        for bot in self._bots.values():
            bot.follow(match)
        for learner in self.learners.values():
            learner.follow(match)
