"""`ttt arena`: one opponent against another."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ttt_tui.cli.options import AsJson, GameName, Seed
from ttt_tui.cli.output import print_json, print_table, with_progress
from ttt_tui.cli.stored import own_database
from ttt_tui.cli.train import opponent_named
from ttt_tui.games import DEFAULT_GAME, game_named

if TYPE_CHECKING:
    from ttt_tui.match import Match

BATCH = 2000
BATCH_SECONDS = 2
RESULTS = {"X": "first_wins", "O": "second_wins", None: "draws"}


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
    from ttt_tui.lineup import computers
    from ttt_tui.match import Match
    from ttt_tui.opponents.registry import check_opponent
    from ttt_tui.referee import LocalReferee
    from ttt_tui.text import say

    rules = game_named(game)
    names = {"first": check_opponent(rules, first), "second": check_opponent(rules, second)}
    players = computers(*names.values())
    counts = dict.fromkeys(RESULTS.values(), 0)
    with ExitStack() as stack:
        made = {
            name: stack.enter_context(opponent_named(rules, name, learning=learn))
            for name in set(names.values())
        }
        opponents = {player.mark: made[str(player.opponent)][0] for player in players}
        referee = LocalReferee(Match.begin(rules, players), Random(seed), opponents)
        for _, memory in made.values():
            if memory and learn:
                referee.subscribe(memory.study)
        if record:
            referee.subscribe(stack.enter_context(_recording()))
        for _ in with_progress(range(games), say("arena.title", **names)):
            winner = referee.play_computers().winner
            counts[RESULTS[winner and winner.mark]] += 1
            referee.rematch()
    if as_json:
        print_json({"games": games, **counts})
    else:
        rows = [(say(f"arena.{key}", **names), n, f"{n / games:.1%}") for key, n in counts.items()]
        print_table([say("column.result"), say("column.games"), say("column.share")], rows)


@contextmanager
def _recording() -> Iterator[Callable[["Match"], None]]:
    """A listener that stores finished matches in batches, and the rest on leaving or Ctrl+C."""
    from ttt_tui.storage.recording import add_finished

    batch: list[Match] = []

    def store() -> None:
        matches, batch[:] = batch[:], []
        with database.writing() as session:
            add_finished(session, matches)

    def listen(match: "Match") -> None:
        if match.outcome:
            batch.append(match)
            waited = match.played_at[-1] - batch[0].created_at
            if len(batch) >= BATCH or waited.total_seconds() > BATCH_SECONDS:
                store()

    with own_database() as database:
        store()  # A file that cannot be written is better found before the games than after.
        try:
            yield listen
        finally:
            if batch:
                store()
