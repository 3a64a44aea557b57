"""Defines the two kinds of grade, and words them."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from ttt_tui.rules import Game
from ttt_tui.text import say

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
