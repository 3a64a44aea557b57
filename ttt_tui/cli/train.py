"""`ttt train`."""

import sys
from random import Random
from typing import Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.memories import kept
from ttt_tui.cli.options import AsJson, Seed
from ttt_tui.cli.output import print_json, with_progress
from ttt_tui.cli.signals import stop_requests
from ttt_tui.errors import BadInput
from ttt_tui.learning.grading import examine
from ttt_tui.learning.matchbox import LEARNERS, Memory
from ttt_tui.learning.training import Trainer
from ttt_tui.summary import describe_grades
from ttt_tui.text import say

commands = Typer()
GAMES_PER_STEP = 2000
GAMES_PER_SAVE = 100_000


@commands.command()
def train(
    name: Annotated[str, Argument(metavar="[learner|menace]", help="Whom to train.")] = "learner",
    games: Annotated[int, Option(min=0, max=10**9, metavar="N", help="Games to play.")] = 50_000,
    seed: Seed = None,
    reset: Annotated[bool, Option("--reset", help="First empty its memory.")] = False,
    as_json: AsJson = False,
) -> None:
    """Train a learner by self-play. Ctrl+C keeps what was learnt."""
    if (name := name.strip().lower()) not in LEARNERS:
        raise BadInput("unknown_choice", value=name, choices=", ".join(LEARNERS))
    trainer, played = Trainer(memory := Memory(name), Random(seed)), 0
    with stop_requests() as stop:
        with kept(memory, reset=reset) as save:
            for _ in with_progress(range(0, games, GAMES_PER_STEP), say("training.title")):
                trainer.play(step := min(GAMES_PER_STEP, games - played))
                played += step
                if stop.is_set():
                    break
                if played % GAMES_PER_SAVE == 0:
                    save()
        _summarise(memory, played, as_json)


def _summarise(memory: Memory, played: int, as_json: bool) -> None:
    name = memory.name
    if memory.games < played:
        print(say("training.reset_meanwhile", name=name), file=sys.stderr)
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
