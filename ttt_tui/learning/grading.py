"""Measures how good a learner is: exactly for matchboxes, and otherwise by games.

This may use the solver, so no learner ever sees it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from threading import Event
from typing import Annotated

from pydantic import Field

from ttt_tui.analysis.analyser import analyse
from ttt_tui.errors import Stopped
from ttt_tui.learning.learner import Learner
from ttt_tui.learning.matchboxes.bags import Bags
from ttt_tui.learning.matchboxes.move_table import State, states
from ttt_tui.match import Match, Player
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Game, Move, Side
from ttt_tui.text import say

RUNG_GAMES = 6
"""It holds its own against a rung with half the points of so many games."""
UNTRIED_RUNGS = 2
"""The top rung is `hard`, which has its own test, and one game against the next takes seconds."""

Share = Annotated[float, Field(ge=-1e-9, le=1 + 1e-9)]
"""From 0 to 1, give or take rounding."""


@dataclass(frozen=True)
class ExactGrade:
    """A matchbox learner's chances, averaged over playing first and second."""

    wins: Share
    """Its chance of beating `easy`. The losses are against `easy` too."""
    losses: Share
    worst_case: Share
    """Its chance of losing to the opponent that best exploits these very bags."""

    def as_json(self) -> dict[str, object]:
        draws = max(0, 1 - self.wins - self.losses)
        return {
            "against_easy": {"wins": self.wins, "draws": draws, "losses": self.losses},
            "worst_case_loss": self.worst_case,
            "unbeatable": self.worst_case == 0,
        }

    def describe(self, game: Game) -> str:
        against = say("training.against_easy", wins=f"{self.wins:.0%}", losses=f"{self.losses:.0%}")
        if not self.worst_case:
            return f"{against}\n{say('training.unbeatable')}"
        # A small risk must not be rounded to none.
        risk = f"{self.worst_case:.0%}" if self.worst_case >= 0.01 else "<1%"
        return f"{against}\n{say('training.worst_case', chance=risk)}"


@dataclass(frozen=True)
class PlayedGrade:
    """The results of games against the ladder."""

    wins: Share
    """Its share of the wins against `hard`, moving first."""
    rung: Annotated[int, Field(ge=0)] | None = None
    """The highest level that it holds its own against, or 0. None if that was not tried."""

    def as_json(self) -> dict[str, object]:
        return {"against_hard": {"wins": self.wins}}

    def describe(self, game: Game) -> str:
        against = say("training.against_hard", wins=f"{self.wins:.0%}")
        if not self.rung:
            return against
        return f"{against}\n{say('training.rung', level=self.rung, top=len(game.ladder))}"


Grade = ExactGrade | PlayedGrade
Curve = dict[int, Grade]
"""A learner's grades, by the number of games that it had learnt from."""


def exact_grade(bags: Bags) -> ExactGrade:
    """Work out how good matchboxes are, by a walk of the game tree."""
    return ExactGrade(
        fmean(_chance(bags, side, side, _at_random) for side in Side),
        fmean(_chance(bags, side, side.other, _at_random) for side in Side),
        worst_case(bags),
    )


def worst_case(bags: Bags) -> float:
    return fmean(_chance(bags, side, side.other, lambda _, each: max(each)) for side in Side)


def _at_random(state: State, chances: list[float]) -> float:
    return _weighted(chances, state.twins)


def _weighted(chances: list[float], weights: Sequence[int]) -> float:
    return sum([a * b for a, b in zip(chances, weights, strict=True)]) / sum(weights)


def _chance(
    bags: Bags, side: Side, winner: Side, rival: Callable[[State, list[float]], float]
) -> float:
    """Return the chance that `winner` wins when the learner plays `side`."""
    table = states()
    chances = [0.0] * len(table)
    for index, state in reversed(list(enumerate(table))):
        following = [chances[child] for child in state.leads_to]
        if state.outcome:
            chances[index] = state.outcome.winner is winner
        elif state.turn is side:
            bag = bags.look(state.key, len(following))
            chances[index] = _weighted(following, bag) if any(bag) else fmean(following)
        else:
            chances[index] = rival(state, following)
    return chances[0]


@dataclass
class Trial:
    """Games against the ladder, which teach a learner nothing. Any of them may raise `Stopped`."""

    learner: Learner
    rng: Random
    stop: Event
    on_move: Callable[[Match], object] = lambda _: None

    def points(self, side: Side, rival: str, opening: Sequence[Move] = ()) -> float:
        """Play one game. The learner gets 1 for a win and ½ for a draw."""
        *_, match = self._game(side, rival, opening)
        return float(match.winner.mark == "X") if match.winner else 0.5

    def wins_against_hard(self, games: int) -> float:
        """Return its share of the wins against `hard`, moving first."""
        return sum(self._beats_hard() for _ in range(games)) / games

    def rung_below_hard(self, last: int) -> int:
        """Climb or descend the ladder from the rung that it last reached."""
        highest = len(self.learner.game.ladder) - UNTRIED_RUNGS
        level = start = min(last, highest)
        while level < highest and self._holds(level + 1):
            level += 1
        if level == start:
            while level and not self._holds(level):
                level -= 1
        return level

    def _holds(self, level: int) -> bool:
        """Return whether it holds its own at a level, playing only until the answer is known."""
        rival = self.learner.game.ladder[level - 1].opponent
        scored = played = 0.0
        while scored < RUNG_GAMES / 2 and played - scored <= RUNG_GAMES / 2:
            scored += self.points(Side(int(played) % 2), rival)
            played += 1
        return scored >= RUNG_GAMES / 2

    def _beats_hard(self) -> bool:
        """Play a game against `hard`, and stop once the win is gone: `hard` never gives it back."""
        for match in self._game(Side.FIRST, "hard"):
            if match.position.turn is Side.SECOND:
                value = analyse(match.game, match.position, self.stop).value
                if value and value.chance:
                    return False
        return match.result == "X"

    def _game(self, side: Side, rival: str, opening: Sequence[Move] = ()) -> Iterator[Match]:
        """Yield the match after each move. The learner is X."""
        learner = self.learner
        players = Player("", "X", learner.name), Player("", "O", rival)
        match = Match.begin(learner.game, players if side is Side.FIRST else players[::-1], opening)
        referee = LocalReferee(match, self.rng, {"X": learner.choose})
        while turn := referee.computer_turn():
            if self.stop.is_set():
                raise Stopped
            referee.finish_turn(turn, turn.think(self.stop))
            self.on_move(referee.match)
            yield referee.match
