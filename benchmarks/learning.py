"""How soon the matchboxes become unbeatable, and how fast they train against OpenSpiel.

Each figure is a median over the seeds. Results are exact, being worked out over the whole game
tree. The worst case is the chance of losing to an opponent who knows how likely the learner is to
make each move.
"""

from dataclasses import astuple
from functools import partial
from random import Random
from statistics import median
from threading import Event

from open_spiel.python import rl_environment
from open_spiel.python.algorithms.tabular_qlearner import QLearner

from benchmarks.measure import faster, heading, in_turns, note, timed
from ttt_tui.games import TICTACTOE
from ttt_tui.learning.grading import exact_grade, worst_case
from ttt_tui.learning.matchboxes.learner import Matchboxes

SEEDS = range(100, 120)
CHECK_EVERY = 250
STOPS = (0, 1000, 3000, 10_000, 50_000)


def beginner(name: str, seed: int):
    """A blank learner, and a function that has it play so many games."""
    learner, rng = Matchboxes(TICTACTOE, name), Random(seed)
    return learner, lambda games: learner.practise(games, learner.usual_teaching, rng, Event())


def games_until_unbeatable(seed: int) -> int:
    learner, play = beginner("learner", seed)
    while worst_case(learner.bags):
        play(CHECK_EVERY)
    return learner.games


def curve(name: str, seed: int) -> list[tuple[float, ...]]:
    (learner, play), grades = beginner(name, seed), []
    for games in STOPS:
        play(games - learner.games)
        grades.append(astuple(exact_grade(learner.bags)))
    return grades


def q_learning(games: int) -> None:
    table = rl_environment.Environment("tic_tac_toe")
    agents = [QLearner(player_id=side, num_actions=9) for side in range(2)]
    for _ in range(games):
        step = table.reset()
        while not step.last():
            step = table.step([agents[step.observations["current_player"]].step(step).action])
        for agent in agents:
            agent.step(step)


def main() -> None:
    heading(f"The matchboxes, over {len(SEEDS)} seeds")
    needed = [games_until_unbeatable(seed) for seed in SEEDS]
    note("games until learner cannot lose", f"median {median(needed):,.0f}, most {max(needed):,}")
    for name in TICTACTOE.learners:
        runs = zip(*(curve(name, seed) for seed in SEEDS), strict=True)
        for games, grades in zip(STOPS, runs, strict=True):
            wins, losses, worst = (median(each) for each in zip(*grades, strict=True))
            figures = f"against easy {wins:4.0%} won, {losses:4.0%} lost; worst case {worst:4.0%}"
            note(f"{name} after {games:,} games", figures)
    heading("1,000 games of self-play, against OpenSpiel's tabular Q-learner")
    trials = {
        "ours": lambda: timed(partial(beginner("learner", 0)[1], 50_000)) / 50,
        "peer": lambda: timed(partial(q_learning, 2000)) / 2,
    }
    faster("training", **in_turns(3, trials))


if __name__ == "__main__":
    main()
