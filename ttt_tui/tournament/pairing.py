"""Plays games between two entrants."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from random import Random
from threading import Event
from typing import NamedTuple

from ttt_tui.errors import Stopped
from ttt_tui.learning.opponent import saved_opponent
from ttt_tui.match import Match
from ttt_tui.opponents.bots.bot import Answer, Bot
from ttt_tui.opponents.bots.forfeits import Forfeit
from ttt_tui.opponents.bots.time_limits import TimeLimits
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
    """What is known about the bots' moves, if the game was played `with_answers`."""


class Contestant(NamedTuple):
    """An entrant together with the opponent that makes its moves."""

    entrant: Entrant
    opponent: Opponent


@contextmanager
def open_contestants(
    game: Game,
    entrants: Sequence[Entrant],
    limits: TimeLimits,
    make_built_in: Callable[[Game, str], Opponent] = saved_opponent,
) -> Iterator[list[Contestant]]:
    """Make the entrants ready to play, and end their bots' processes on leaving."""
    with ExitStack() as bots:
        yield [
            Contestant(entrant, bots.enter_context(Bot(entrant.program, game, limits)))
            if entrant.program
            else Contestant(entrant, make_built_in(game, entrant.opponent))
            for entrant in entrants
        ]


def play_game(
    game: Game,
    first: Contestant,
    second: Contestant,
    rng: Random,
    stop: Event,
    opening: Sequence[Move] = (),
    *,
    with_answers: bool = False,
) -> PlayedGame:
    """Play one game to its end, with `first` as X, or raise `Stopped`."""
    match = Match.begin(game, (first.entrant.player("X"), second.entrant.player("O")), opening)
    referee = LocalReferee(match, rng, {"X": first.opponent, "O": second.opponent})
    answers: list[Answer] = []
    for bot in (first.opponent, second.opponent):
        if isinstance(bot, Bot):
            bot.follow(match)
            referee.subscribe(bot.follow)
            bot.on_answer = answers.append if with_answers else None
    names = first.entrant.name, second.entrant.name
    try:
        while turn := referee.computer_turn():
            if stop.is_set():
                raise Stopped
            referee.finish_turn(turn, turn._replace(stop=stop).think())
    except Forfeit as forfeit:
        if stop.is_set():  # Ctrl+C also kills a bot that is just being started.
            raise Stopped from forfeit
        referee.resign(referee.match.position.turn, forfeit.cause)
        return PlayedGame(referee.match, names, forfeit, answers)
    return PlayedGame(referee.match, names, None, answers)
