"""`ttt train`, which trains a learner by self-play."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from threading import Event
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.databases import own_database
from ttt_tui.cli.options import AsJson, GameName, Seed
from ttt_tui.cli.output import print_json, spinner, with_progress
from ttt_tui.cli.signals import stop_requests
from ttt_tui.errors import BadInput, Stopped
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.learning.learner import MAX_RATE, Teaching
from ttt_tui.text import say

if TYPE_CHECKING:
    from ttt_tui.learning.grading import Grade
    from ttt_tui.learning.training import Training

commands = Typer()

MAX_GAMES = 10**9
MAX_SECONDS = 7 * 24 * 3600
GAMES_PER_STEP = 5000
SAVE_SECONDS = 3
PROGRESS_STEPS = 1000
FINAL_GAMES = 200

Number = partial(Option, min=0, show_default=False)
GAMES_HELP = "Games to play. Default: 50,000, or 10 million in Connect 4."
EXPLORE_HELP = "The share of its moves that are random. Default: 0, or 0.1 in Connect 4."
RATE_HELP = "How much it learns from each game. Default: 1."


@commands.command()
def train(
    name: Annotated[str, Argument(metavar="learner|menace", help="Which learner.")] = "learner",
    game: GameName = DEFAULT_GAME,
    games: Annotated[int | None, Number(max=MAX_GAMES, metavar="N", help=GAMES_HELP)] = None,
    seconds: Annotated[
        float | None, Number(max=MAX_SECONDS, metavar="S", help="Train for this long instead.")
    ] = None,
    explore: Annotated[float | None, Number(max=1, metavar="SHARE", help=EXPLORE_HELP)] = None,
    rate: Annotated[float, Number(max=MAX_RATE, metavar="TIMES", help=RATE_HELP)] = 1,
    seed: Seed = None,
    reset: Annotated[bool, Option("--reset", help="First empty its memory.")] = False,
    as_json: AsJson = False,
) -> None:
    """Let a learner improve by playing against itself.

    Tic-tac-toe has two learners, learner and menace, and Connect 4 has learner. Ctrl+C stops the
    training, and keeps what was learnt.

    Example: ttt train --game connect4 --seconds 30
    """
    if games is not None and seconds is not None:
        raise BadInput("games_and_seconds")
    from ttt_tui.learning.stored import StoredLearner
    from ttt_tui.learning.training import Training

    stored = StoredLearner(game_named(game), name)
    training = Training(stored, Random(seed))
    training.teaching = Teaching(training.teaching.explore if explore is None else explore, rate)
    if games is None:
        games = stored.learner.usual_games if seconds is None else sys.maxsize
    with stop_requests() as stop, own_database() as database:
        if reset:
            stored.reset(database)
        save = partial(stored.sync, database)
        save()
        played, grade = 0, None
        try:
            played = _play_games(training, games, seconds, save, stop)
            save()
            with suppress(Stopped), spinner():
                grade = training.grade(stop, games=FINAL_GAMES)
        finally:
            save()
        _print_summary(training, played, grade, as_json)


def _play_games(
    training: "Training", games: int, seconds: float | None, save: Callable[[], None], stop: Event
) -> int:
    """Play until the games or the seconds are used up, and return how many were played."""
    played = 0
    began = saved = monotonic()

    def progress() -> float:
        if seconds is None:
            return played / games if games else 1
        return (monotonic() - began) / seconds if seconds else 1

    with suppress(Stopped):
        for step in with_progress(range(1, PROGRESS_STEPS + 1), say("training.title")):
            while progress() < step / PROGRESS_STEPS and not stop.is_set():
                if not training.games_until_grade:
                    training.grade(stop)
                due = training.games_until_grade
                played += training.play(min(GAMES_PER_STEP, games - played, due), stop)
                if monotonic() - saved > SAVE_SECONDS:
                    save()
                    saved = monotonic()
    return played


def _print_summary(training: "Training", played: int, grade: "Grade | None", as_json: bool) -> None:
    learner, name = training.learner, training.learner.name
    for words in training.stored.take_news():
        print(words, file=sys.stderr)
    if as_json:
        about = {"opponent": name, "game": learner.game.key}
        counts = {"games": played, "total_games": learner.games}
        print_json(about | counts | (grade.as_json() if grade else {}))
    else:
        print(say("training.played", name=name, games=f"{played:,}", total=f"{learner.games:,}"))
        if grade:
            print(grade.describe(learner.game))
