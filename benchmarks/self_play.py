"""How strong `ttt train --game connect4` makes its learner. Each seed takes about five minutes.

Usage: `python -m benchmarks.self_play [GAMES]`, on Linux. Training is set in games and reported in
processor time, so that a busy machine gives the same learners.

It trains from an empty memory for five seeds, none of which was used to choose the design. Each
learner then starts 200 games against `hard`, with and without its one move of look-ahead. It also
plays `depth-4` from random openings, on both sides.
"""

import json
import os
import subprocess
import sys
from random import Random
from statistics import fmean, median
from threading import Event

from benchmarks.measure import TTT, heading, note, quiet_line, scratch_home
from ttt_tui.games import CONNECT4
from ttt_tui.learning.grading import Trial
from ttt_tui.learning.stored import open_learner
from ttt_tui.learning.tuples.learner import TupleLearner
from ttt_tui.rules import Move, Position, Side

SEEDS = range(101, 106)
"""None of these was used to choose the design."""
GAMES = 200
TRAINING_GAMES = 9_000_000


class NoLookAhead(TupleLearner):
    """Goes by its weights even where a move lets the other side win at once."""

    def choose(self, position: Position, rng: Random, stop: Event) -> Move:
        moves = position.legal_moves()
        return max(moves, key=lambda move: self.expected(position.after(move), stop))


def train(games: int, seed: int) -> dict[str, float]:
    command = [*TTT, "train", "--game", "connect4", "--games", str(games), "--seed", str(seed)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    return {"processor seconds": used.ru_utime + used.ru_stime, "peak MB": used.ru_maxrss / 1024}


def arena_against_hard(seed: int) -> dict[str, float]:
    command = [*TTT, "arena", "learner", "hard", "--game", "connect4", "--json"]
    options = ["--games", str(GAMES), "--seed", str(seed)]
    results = json.loads(subprocess.check_output([*command, *options]))
    counts = {"won": "first_wins", "drawn": "draws", "lost": "second_wins"}
    return {f"% {word} against hard": 100 * results[key] / GAMES for word, key in counts.items()}


def score_from_openings(learner: TupleLearner, rng: Random) -> float:
    openings = [CONNECT4.parse(quiet_line(rng, 4)) for _ in range(GAMES)]
    trial = Trial(learner, rng, Event())
    return fmean(trial.points(side, "depth-4", opening) for opening in openings for side in Side)


def measure(games: int, seed: int) -> dict[str, float]:
    with scratch_home():
        figures = train(games, seed) | arena_against_hard(seed)
        with open_learner(CONNECT4, "learner") as stored:
            learner, curve = stored.learner, stored.curve
    blind, rng = NoLookAhead(CONNECT4, "learner"), Random(seed)
    blind.load_memory(learner.memory())
    figures["% won with no look-ahead"] = 100 * Trial(blind, rng, Event()).wins_against_hard(GAMES)
    figures["% of the points against depth-4"] = 100 * score_from_openings(learner, rng)
    return figures | {f"% won after {at:,} games": 100 * each.wins for at, each in curve.items()}


def main(games: int) -> None:
    heading(f"The Connect 4 learner after {games:,} games: the median, and each seed")
    runs = [measure(games, seed) for seed in SEEDS]
    for name in runs[0]:
        each = [run[name] for run in runs]
        note(name, f"{median(each):6.1f}  ({', '.join(f'{figure:.1f}' for figure in each)})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else TRAINING_GAMES)
