"""Holds the options and the set-up that the commands which take bots share."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ttt_tui.cli.databases import own_database
from ttt_tui.errors import BadInput
from ttt_tui.match import Match, now
from ttt_tui.opponents.bots.time_limits import PATIENT_LIMITS, TimeLimits
from ttt_tui.opponents.registry import check_opponent, is_path
from ttt_tui.rules import Game

if TYPE_CHECKING:
    from ttt_tui.opponents.bots.bot import Bot

LONGEST_TIME = 3600
MAX_JOBS = 61
"""Each job is a process, so a mistyped number must not swamp the machine."""
GAMES_PER_WRITE = 2000
SECONDS_PER_WRITE = 2

MoveTime = Annotated[float, Option(metavar="SECONDS", help="A bot's time for each move.")]
StartTime = Annotated[float, Option(metavar="SECONDS", help="Its extra time for its first move.")]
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


def time_limits(move_time: float, start_time: float) -> TimeLimits:
    for option, seconds in {"--move-time": move_time, "--start-time": start_time}.items():
        if not 0 < seconds <= LONGEST_TIME:
            raise BadInput("bad_seconds", option=option, limit=LONGEST_TIME)
    return TimeLimits(move_time, start_time)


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
    with ExitStack() as closing:
        for bot in bots.values():
            closing.callback(_print_last_forfeit, closing.enter_context(bot))
        yield [entrant.opponent for entrant in entrants], bots


def _print_last_forfeit(bot: "Bot") -> None:
    if bot.last_forfeit:
        print(bot.last_forfeit.report(), file=sys.stderr)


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
