"""`ttt arena`: one opponent against another."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from typing import Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.options import AsJson, GameName, Seed
from ttt_tui.cli.output import print_json, print_table, with_progress
from ttt_tui.cli.signals import stop_requests
from ttt_tui.cli.stored import own_database
from ttt_tui.config.lineup import computers
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.learning.learners import saved_opponent
from ttt_tui.match import MARKS, Mark, Match
from ttt_tui.opponents.registry import Opponent, check_opponent
from ttt_tui.referee import LocalReferee
from ttt_tui.text import say

commands = Typer()
BATCH = 2000
BATCH_SECONDS = 2
RESULTS = {"X": "first_wins", "O": "second_wins", None: "draws"}


@commands.command()
def arena(
    first: Annotated[str, Argument(metavar="A", help="The opponent that moves first, as X.")],
    second: Annotated[str, Argument(metavar="B", help="The opponent that plays O.")],
    game: GameName = DEFAULT_GAME,
    games: Annotated[int, Option(min=1, max=10**9, metavar="N", help="Games to play.")] = 100,
    seed: Seed = None,
    record: Annotated[bool, Option("--record", help="Store the games.")] = False,
    learn: Annotated[bool, Option("--learn", help="Let the learners learn.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play two opponents against each other."""
    rules = game_named(game)
    names = {"first": check_opponent(rules, first), "second": check_opponent(rules, second)}
    counts = dict.fromkeys(RESULTS.values(), 0)
    with stop_requests() as stop:
        with ExitStack() as saving:
            learners = {}
            if learn:
                from ttt_tui.learning.stored import kept

                for name in set(names.values()) & set(rules.learners):
                    learners[name] = saving.enter_context(kept(rules, name)).learner
            opponents: dict[Mark, Opponent] = {
                mark: learners[name].choose if name in learners else saved_opponent(rules, name)
                for mark, name in zip(MARKS, names.values(), strict=True)
            }
            match = Match.begin(rules, computers(*names.values()))
            referee = LocalReferee(match, Random(seed), opponents)
            for learner in learners.values():
                referee.subscribe(learner.study)
            if record:
                referee.subscribe(saving.enter_context(_recording()))
            for _ in with_progress(range(games), say("arena.title", **names)):
                winner = referee.play_computers().winner
                counts[RESULTS[winner and winner.mark]] += 1
                if stop.is_set():
                    break
                referee.rematch()
        _print_results(counts, names, as_json)


def _print_results(counts: dict[str, int], names: dict[str, str], as_json: bool) -> None:
    games = sum(counts.values())
    if as_json:
        print_json({"games": games, **counts})
    else:
        rows = [(say(f"arena.{key}", **names), n, f"{n / games:.1%}") for key, n in counts.items()]
        print_table([say("column.result"), say("column.games"), say("column.share")], rows)


@contextmanager
def _recording() -> Iterator[Callable[[Match], None]]:
    """A listener that stores finished matches in batches, and the rest on leaving."""
    from ttt_tui.storage.recording import add_finished

    batch: list[Match] = []

    def store() -> None:
        with database.writing() as session:
            add_finished(session, batch)
        batch.clear()

    def listen(match: Match) -> None:
        if match.outcome:
            batch.append(match)
            waited = match.played_at[-1] - batch[0].created_at
            if len(batch) >= BATCH or waited.total_seconds() > BATCH_SECONDS:
                store()

    with own_database() as database:
        store()  # A file that cannot be written is better found before the games than after.
        yield listen
        store()
