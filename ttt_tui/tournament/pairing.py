"""Plays games between two entrants."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from random import Random
from threading import Event
from typing import NamedTuple

from ttt_tui.errors import Stopped
from ttt_tui.learning.opponent import saved_opponent
from ttt_tui.lineup import computers
from ttt_tui.match import MARKS, Match
from ttt_tui.opponents.bots.bot import Answer, Bot
from ttt_tui.opponents.bots.forfeits import Forfeit, TimeLimits
from ttt_tui.opponents.registry import Opponent
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Game, Move
from ttt_tui.tournament.entrants import Entrant


class PlayedGame(NamedTuple):
    """A finished game. A forfeit stands in the match as a resignation."""

    match: Match
    names: tuple[str, str]
    """The first side's entrant, then the second's."""
    forfeit: Forfeit | None
    answers: Sequence[Answer] = ()
    """What is known about the bots' moves, if the pairing is one `with_answers`."""


class Pairing(ExitStack):
    """Two entrants that are ready to play. Leaving its `with` block ends their bots' processes."""

    def __init__(
        self,
        game: Game,
        limits: TimeLimits,
        entrants: Sequence[Entrant],
        make_built_in: Callable[[Game, str], Opponent] = saved_opponent,
        with_answers: bool = False,
    ) -> None:
        """Get ready. `with_answers` keeps the time and the standard error of each bot's move."""
        super().__init__()
        self._game, self._entrants, self._with_answers = game, list(entrants), with_answers
        self.opponents = [
            self.enter_context(Bot(entrant.program, game, limits))
            if entrant.program
            else make_built_in(game, entrant.opponent)
            for entrant in entrants
        ]

    def swap_sides(self) -> None:
        self._entrants.reverse()
        self.opponents.reverse()

    def play(self, rng: Random, stop: Event, opening: Sequence[Move] = ()) -> PlayedGame:
        """Play one game to its end, with the first entrant as X, or raise `Stopped`."""
        x, o = self._entrants
        match = Match.begin(self._game, computers(x.opponent, o.opponent), opening)
        referee = LocalReferee(match, rng, dict(zip(MARKS, self.opponents, strict=True)))
        answers: list[Answer] = []
        for bot in self.opponents:
            if isinstance(bot, Bot):
                bot.follow(match)
                referee.subscribe(bot.follow)
                bot.on_answer = answers.append if self._with_answers else None
        try:
            while turn := referee.computer_turn():
                if stop.is_set():
                    raise Stopped
                referee.finish_turn(turn, turn.think(stop))
        except Forfeit as forfeit:
            if stop.is_set():  # Ctrl+C also kills a bot that is just being started.
                raise Stopped from forfeit
            referee.resign(referee.match.position.turn, forfeit.cause)
            return PlayedGame(referee.match, (x.name, o.name), forfeit, answers)
        return PlayedGame(referee.match, (x.name, o.name), None, answers)
