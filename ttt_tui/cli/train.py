"""`ttt train`, and the learners' memories for the other commands."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ttt_tui.cli.options import AsJson, Seed
from ttt_tui.cli.output import print_json, with_progress
from ttt_tui.cli.stored import own_database
from ttt_tui.errors import BadInput
from ttt_tui.rules import Game

if TYPE_CHECKING:
    from ttt_tui.opponents.learner import Memory
    from ttt_tui.opponents.registry import Opponent

GAMES_PER_STEP = 2000
INTERRUPTED = 130


@contextmanager
def memory_of(name: str, *, keep: bool = False, reset: bool = False) -> Iterator["Memory"]:
    """A learner's stored memory. With `keep`, what it learns is stored, even on Ctrl+C."""
    from ttt_tui.files import data_path
    from ttt_tui.opponents.learner import Memory
    from ttt_tui.storage import FILE

    memory = Memory(name)
    if not keep and not data_path(FILE).exists():
        yield memory
        return
    from ttt_tui.storage.learners import Notebook

    notebook = Notebook(memory)
    with own_database() as database:
        notebook.sync(database, reset_first=reset)
        try:
            yield memory
        finally:
            if keep:
                notebook.sync(database)


@contextmanager
def opponent_named(
    game: Game, name: str, *, learning: bool = False
) -> Iterator[tuple["Opponent", "Memory | None"]]:
    """Any opponent and, if it is a learner, its stored memory."""
    from ttt_tui.opponents.learner import LEARNERS
    from ttt_tui.opponents.registry import check_opponent, make_opponent

    if (name := check_opponent(game, name)) in LEARNERS:
        with memory_of(name, keep=learning) as memory:
            yield memory.choose, memory
    else:
        yield make_opponent(game, name), None


def train(
    name: Annotated[str, Argument(metavar="[learner|menace]", help="Whom to train.")] = "learner",
    games: Annotated[int, Option(min=0, max=10**9, metavar="N", help="Games to play.")] = 50_000,
    seed: Seed = None,
    reset: Annotated[bool, Option("--reset", help="First empty its memory.")] = False,
    as_json: AsJson = False,
) -> None:
    """Train a learner by self-play. Ctrl+C keeps what was learnt."""
    from ttt_tui.opponents.exam import examine
    from ttt_tui.opponents.learner import LEARNERS
    from ttt_tui.opponents.training import Trainer
    from ttt_tui.summary import describe_grades
    from ttt_tui.text import say

    if (name := name.strip().lower()) not in LEARNERS:
        raise BadInput("unknown_choice", value=name, choices=", ".join(LEARNERS))
    with memory_of(name, keep=True, reset=reset) as memory:
        trainer, before = Trainer(memory, Random(seed)), memory.games
        with suppress(KeyboardInterrupt):
            for done in with_progress(range(0, games, GAMES_PER_STEP), say("training.title")):
                trainer.play(min(GAMES_PER_STEP, games - done))
        played = memory.games - before
    grades = examine(memory)
    if as_json:
        against_easy = {"wins": grades.wins, "draws": grades.draws, "losses": grades.losses}
        print_json(
            {
                "opponent": name,
                "games": played,
                "total_games": memory.games,
                "against_easy": against_easy,
                "worst_case_loss": grades.worst_case,
                "unbeatable": grades.worst_case == 0,
            }
        )
    else:
        print(say("training.played", name=name, games=f"{played:,}", total=f"{memory.games:,}"))
        print(describe_grades(grades))
    raise Exit(INTERRUPTED if played < games else 0)
