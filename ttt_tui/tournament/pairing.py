"""Two entrants at one board, for game after game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from random import Random
from threading import Event
from typing import NamedTuple

from ttt_tui.errors import Stopped
from ttt_tui.match import Mark, Match
from ttt_tui.opponents.bots.bot import Bot
from ttt_tui.opponents.bots.terms import Clock, Forfeit
from ttt_tui.opponents.registry import Opponent
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Game, Move
from ttt_tui.tournament.entrants import Entrant

BuiltIns = Callable[[Game, str], Opponent]
"""Makes a built-in opponent from its name."""


class Played(NamedTuple):
    """A finished game. A forfeit stands in the match as a resignation."""

    match: Match
    names: tuple[str, str]
    """The first side's entrant, then the second's."""
    forfeit: str | None
    """The report for the bot's author."""


class Seat(NamedTuple):
    entrant: Entrant
    opponent: Opponent


@contextmanager
def seated(
    game: Game, entrants: Sequence[Entrant], clock: Clock, built_ins: BuiltIns
) -> Iterator[list[Seat]]:
    """The entrants, ready to play. Their bots' processes all end on leaving."""
    with ExitStack() as bots:
        yield [
            Seat(entrant, bots.enter_context(Bot(entrant.program, game, clock)))
            if entrant.program
            else Seat(entrant, built_ins(game, entrant.opponent))
            for entrant in entrants
        ]


def _referee(
    game: Game, first: Seat, second: Seat, rng: Random, opening: Sequence[Move]
) -> LocalReferee:
    """The referee of a new match, in which `first` is X."""
    match = Match.begin(game, (first.entrant.player("X"), second.entrant.player("O")), opening)
    opponents: Mapping[Mark, Opponent] = {"X": first.opponent, "O": second.opponent}
    referee = LocalReferee(match, rng, opponents)
    for opponent in opponents.values():
        if isinstance(opponent, Bot):
            opponent.follow(match)
            referee.subscribe(opponent.follow)
    return referee


def play_game(
    game: Game, first: Seat, second: Seat, rng: Random, stop: Event, opening: Sequence[Move] = ()
) -> Played:
    """Play one game to its end, or raise `Stopped`."""
    referee, report = _referee(game, first, second, rng, opening), None
    try:
        while turn := referee.computer_turn():
            if stop.is_set():
                raise Stopped
            referee.finish_turn(turn, turn._replace(stop=stop).think())
    except Forfeit as forfeit:
        referee.resign(referee.match.position.turn)
        report = forfeit.report()
    return Played(referee.match, (first.entrant.name, second.entrant.name), report)
