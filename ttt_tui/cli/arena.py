"""Defines `ttt arena`, which plays one opponent or bot against another."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.entrants import MoveTime, Record, StartTime, open_bots, recording
from ttt_tui.cli.launch import launch
from ttt_tui.cli.options import AsJson, GameName, Seed
from ttt_tui.cli.output import print_json, print_table, with_progress
from ttt_tui.cli.signals import stop_requests
from ttt_tui.errors import BadInput, Stopped
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.learning.learner import Learner
from ttt_tui.learning.opponent import saved_opponent
from ttt_tui.lineup import new_match
from ttt_tui.match import TIE
from ttt_tui.opponents.bots.forfeits import USUAL_LIMITS, TimeLimits
from ttt_tui.opponents.registry import Opponent
from ttt_tui.rules import Game
from ttt_tui.text import say

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp

commands = Typer()
RESULTS = {"X": "first_wins", "O": "second_wins", TIE: "draws"}


@commands.command()
def arena(
    first: Annotated[str, Argument(metavar="A", help="The opponent or bot that starts, as X.")],
    second: Annotated[str, Argument(metavar="B", help="The one that plays O.")],
    game: GameName = DEFAULT_GAME,
    games: Annotated[int, Option(min=1, max=10**9, metavar="N", help="Games to play.")] = 100,
    move_time: MoveTime = USUAL_LIMITS.move,
    start_time: StartTime = USUAL_LIMITS.start,
    seed: Seed = None,
    record: Record = False,
    learn: Annotated[bool, Option("--learn", help="Let a learner learn from these games.")] = False,
    watch: Annotated[bool, Option("--watch", help="Show the games on the board.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play two opponents or bots against each other.

    Give an opponent by its name, which ttt levels shows, and a bot by its path.

    Example: ttt arena bot.py depth-4 --game connect4 --games 20
    """
    if watch and as_json:
        raise BadInput("watch_and_json")
    rules, limits = game_named(game), TimeLimits(move_time, start_time)
    if watch:
        with open_bots(rules, [first, second], limits) as ([x, o], bots):
            key, opening = rules.key, partial(_open_board, games, record)
            lineup = {"game": key, "mode": "cvc", "levels": {key: x}, "second_opponent": o}
            launch(opening, seed=seed, bots=bots, learning=learn, **lineup)
        return
    from ttt_tui.tournament.entrants import read_entrants
    from ttt_tui.tournament.pairing import Pairing

    entrants, rng = read_entrants(rules, [first, second]), Random(seed)
    names = {"first": entrants[0].name, "second": entrants[1].name}
    results: Counter[str | None] = Counter()
    with stop_requests() as stop:
        with ExitStack() as closing, suppress(Stopped):
            taught = set(names.values()) & set(rules.learners) if learn else set()
            learners = {name: closing.enter_context(_learning(rules, name)) for name in taught}

            def built_in(game: Game, name: str) -> Opponent:
                return learners[name].choose if name in learners else saved_opponent(game, name)

            store = closing.enter_context(recording(record))
            pairing = closing.enter_context(Pairing(rules, limits, entrants, built_in))
            for _ in with_progress(range(games), say("arena.title", **names)):
                played = pairing.play(rng, stop)
                results[played.match.result] += 1
                if played.forfeit:
                    print(played.forfeit.report(), file=sys.stderr)
                store(played.match)
                for learner in learners.values():
                    learner.study(played.match)
        _print_results({key: results[result] for result, key in RESULTS.items()}, names, as_json)


async def _open_board(games: int, record: bool, app: "TttApp") -> None:
    from ttt_tui.tui.widgets.watch_controls import WatchOptions

    options = WatchOptions(games=games, is_stored=record)
    await app.open("watch", new_match(app.settings, app.rng), options)


@contextmanager
def _learning(game: Game, name: str) -> Iterator[Learner]:
    """Give a learner, save it on leaving, and say if another process changed it meanwhile."""
    from ttt_tui.learning.stored import open_learner

    with open_learner(game, name) as stored:
        yield stored.learner
    for words in stored.take_news():
        print(words, file=sys.stderr)


def _print_results(counts: dict[str, int], names: dict[str, str], as_json: bool) -> None:
    games = sum(counts.values())
    if as_json:
        print_json({"games": games, **counts})
    else:
        shares = {key: f"{count / max(games, 1):.1%}" for key, count in counts.items()}
        rows = [(say(f"arena.{key}", **names), counts[key], shares[key]) for key in counts]
        print_table([say("column.result"), say("column.games"), say("column.share")], rows)
