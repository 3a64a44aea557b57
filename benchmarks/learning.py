"""How soon the learner becomes unbeatable, and how fast it trains against OpenSpiel's Q-learner."""

from functools import partial
from random import Random
from statistics import median

from open_spiel.python import rl_environment
from open_spiel.python.algorithms.tabular_qlearner import QLearner

from benchmarks.measure import faster, heading, note, timed
from ttt_tui.learning.grading import examine, worst_case
from ttt_tui.learning.matchbox import LEARNERS, Memory
from ttt_tui.learning.training import Trainer

SEEDS = range(100, 120)
CHECK_EVERY = 250


def games_until_unbeatable(seed: int) -> int:
    trainer = Trainer(Memory("learner"), Random(seed))
    while worst_case(trainer.memory):
        trainer.play(CHECK_EVERY)
    return trainer.memory.games


def curve(name: str, seed: int, stops: list[int]) -> list:
    trainer, grades = Trainer(Memory(name), Random(seed)), []
    for games in stops:
        trainer.play(games - trainer.memory.games)
        grades.append(examine(trainer.memory))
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
    heading(f"Learning, over {len(SEEDS)} seeds")
    needed = [games_until_unbeatable(seed) for seed in SEEDS]
    note("games until learner cannot lose", f"median {median(needed):,.0f}, most {max(needed):,}")
    stops = [0, 1000, 3000, 10_000, 50_000]
    for name in LEARNERS:
        runs = zip(*(curve(name, seed, stops) for seed in SEEDS), strict=True)
        for games, grades in zip(stops, runs, strict=True):
            wins, losses, worst = (median(each) for each in zip(*grades, strict=True))
            figures = f"against easy {wins:4.0%} won, {losses:4.0%} lost; worst case {worst:4.0%}"
            note(f"{name} after {games:,} games", figures)
    heading("1,000 games of self-play, against OpenSpiel's tabular Q-learner")
    ours = timed(partial(Trainer(Memory("learner"), Random()).play, 50_000)) / 50
    faster("training", ours, timed(partial(q_learning, 3000)) / 3, 2)


if __name__ == "__main__":
    main()
