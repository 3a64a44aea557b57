"""Holds the options and the set-up that the commands which take bots share."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import CallbackParam, Option

from ttt_tui.cli.databases import own_database
from ttt_tui.errors import BadInput
from ttt_tui.match import Match, now
from ttt_tui.opponents.bots.forfeits import PATIENT_LIMITS, TimeLimits
from ttt_tui.opponents.registry import check_opponent, is_path
from ttt_tui.rules import Game

if TYPE_CHECKING:
    from ttt_tui.opponents.bots.bot import Bot

LONGEST_TIME = 3600
MAX_JOBS = 61
"""Each job is a process, so a mistyped number must not swamp the machine."""
GAMES_PER_WRITE = 2000
SECONDS_PER_WRITE = 2


def _checked_seconds(option: CallbackParam, seconds: float) -> float:
    if not 0 < seconds <= LONGEST_TIME:
        raise BadInput("bad_seconds", option=option.opts[0], limit=LONGEST_TIME)
    return seconds


Seconds = partial(Option, metavar="SECONDS", callback=_checked_seconds)
MoveTime = Annotated[float, Seconds(help="A bot's time for each move.")]
StartTime = Annotated[float, Seconds(help="Its extra time for its first move.")]
Record = Annotated[bool, Option("--record", help="Store the games in your history.")]
Jobs = Annotated[
    int | None, Option(min=1, metavar="N", help="Games to play at once. Default: one per core.")
]


def count_jobs(asked: int | None) -> int:
    """Return how many games to play at once."""
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))  # A container may have fewer than its machine.
    else:
        cores = os.cpu_count() or 1
    return min(asked or cores, MAX_JOBS)


@contextmanager
def open_bots(
    game: Game, texts: Sequence[str], limits: TimeLimits = PATIENT_LIMITS
) -> Iterator[tuple[list[str], dict[str, "Bot"]]]:
    """Give each opponent's name in a match, and the bots among them by that name.

    On leaving, the bots are ended, and the last forfeit of each is printed.
    """
    if not any(map(is_path, texts)):
        yield [check_opponent(game, text) for text in texts], {}
        return
    from ttt_tui.opponents.bots.bot import Bot
    from ttt_tui.tournament.entrants import read_entrants

    entrants = read_entrants(game, texts)
    bots = {name: Bot(program, game, limits) for name, program, _ in entrants if program}
    try:
        with ExitStack() as closing:
            for bot in bots.values():
                closing.enter_context(bot)
            yield [entrant.opponent for entrant in entrants], bots
    finally:
        for forfeit in filter(None, (bot.last_forfeit for bot in bots.values())):
            print(forfeit.report(), file=sys.stderr)


@contextmanager
def recording(is_wanted: bool) -> Iterator[Callable[[Match], None]]:
    """Give a function that stores matches in batches, if wanted. The rest are stored on leaving."""
    if not is_wanted:
        yield lambda _: None
        return
    from ttt_tui.storage.recording import add_finished

    batch: list[Match] = []

    def store() -> None:
        with database.writing() as session:
            add_finished(session, batch)
        batch.clear()

    def add(match: Match) -> None:
        batch.append(match)
        if (
            len(batch) >= GAMES_PER_WRITE
            or (now() - batch[0].created_at).total_seconds() > SECONDS_PER_WRITE
        ):
            store()

    with own_database() as database:
        store()  # A file that cannot be written is better found before the games than after.
        try:
            yield add
        finally:
            store()
