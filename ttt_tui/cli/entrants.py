"""What the commands that take bots have in common."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from random import Random
from threading import Event
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ttt_tui.cli.stored import own_database
from ttt_tui.errors import BadInput
from ttt_tui.learning.learners import saved_opponent
from ttt_tui.match import Match, now
from ttt_tui.opponents.bots.terms import Clock, Forfeit, is_path
from ttt_tui.rules import Game, Move

if TYPE_CHECKING:
    from ttt_tui.tournament.pairing import Played

LONGEST_TIME = 3600
BATCH = 2000
BATCH_SECONDS = 2

MoveTime = Annotated[float, Option(metavar="SECONDS", help="A bot's time for each move.")]
StartTime = Annotated[float, Option(metavar="SECONDS", help="Its extra time for starting.")]
Record = Annotated[bool, Option("--record", help="Store the games.")]


def clock_of(move_time: float, start_time: float) -> Clock:
    for option, seconds in {"--move-time": move_time, "--start-time": start_time}.items():
        if not 0 < seconds <= LONGEST_TIME:
            raise BadInput("bad_seconds", option=option, limit=LONGEST_TIME)
    return Clock(move_time, start_time)


@contextmanager
def opponent_for(game: Game, text: str, rng: Random) -> Iterator[Callable[[Match], Move]]:
    """A function that asks an opponent, or the bot at a path, for its move in a match."""
    if not is_path(text):
        opponent = saved_opponent(game, text)
        yield lambda match: opponent(match.position, rng, Event())
        return
    from ttt_tui.opponents.bots.bot import Bot
    from ttt_tui.opponents.bots.programs import find_program

    def ask(match: Match) -> Move:
        bot.follow(match)
        return bot(match.position, rng, Event())

    with Bot(find_program(text), game) as bot:
        try:
            yield ask
        except Forfeit as forfeit:
            print(forfeit.report(), file=sys.stderr)
            raise Exit(1) from None


@contextmanager
def reporting(record: bool) -> Iterator[Callable[["Played"], None]]:
    """A function for each finished game, which prints its forfeit and stores it if asked to."""
    with _recording() if record else nullcontext() as store:

        def report(played: "Played") -> None:
            if played.forfeit:
                print(played.forfeit, file=sys.stderr)
            if store:
                store(played.match)

        yield report


@contextmanager
def _recording() -> Iterator[Callable[[Match], None]]:
    """A function that stores matches in batches. The rest are stored on leaving."""
    from ttt_tui.storage.recording import add_finished

    batch: list[Match] = []

    def store() -> None:
        with database.writing() as session:
            add_finished(session, batch)
        batch.clear()

    def add(match: Match) -> None:
        batch.append(match)
        if len(batch) >= BATCH or (now() - batch[0].created_at).total_seconds() > BATCH_SECONDS:
            store()

    with own_database() as database:
        store()  # A file that cannot be written is better found before the games than after.
        try:
            yield add
        finally:
            store()
