"""How good a learner is, exactly, by a walk of the game tree. The learner never sees this."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from ttt_tui.learning.matchbox import Memory
from ttt_tui.learning.move_table import State, states
from ttt_tui.rules import Side


class Grades(NamedTuple):
    """Chances from 0 to 1, averaged over playing first and second."""

    wins: float
    """Against `easy`, as are the losses."""
    losses: float
    worst_case: float
    """Of losing to the opponent that best exploits these very bags."""

    @property
    def draws(self) -> float:
        return max(0, 1 - self.wins - self.losses)


def examine(memory: Memory) -> Grades:
    return Grades(
        fmean(_chance(memory, side, side, _at_random) for side in Side),
        fmean(_chance(memory, side, side.other, _at_random) for side in Side),
        worst_case(memory),
    )


def worst_case(memory: Memory) -> float:
    return fmean(_chance(memory, side, side.other, lambda _, each: max(each)) for side in Side)


def _at_random(state: State, chances: list[float]) -> float:
    return _weighted(chances, state.twins)


def _weighted(chances: list[float], weights: Sequence[int]) -> float:
    return sum([a * b for a, b in zip(chances, weights, strict=True)]) / sum(weights)


def _chance(
    memory: Memory, side: Side, winner: Side, rival: Callable[[State, list[float]], float]
) -> float:
    """The chance that `winner` wins when the learner plays `side`."""
    table = states()
    chances = [0.0] * len(table)
    for index, state in reversed(list(enumerate(table))):
        following = [chances[child] for child in state.leads_to]
        if state.outcome:
            chances[index] = state.outcome.winner is winner
        elif state.turn is side:
            bag = memory.look(state.key, len(following))
            chances[index] = _weighted(following, bag) if any(bag) else fmean(following)
        else:
            chances[index] = rival(state, following)
    return chances[0]
