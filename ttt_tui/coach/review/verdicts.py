"""Judges one move against the best that was on offer."""

from math import inf
from typing import Literal, NamedTuple

from ttt_tui.analysis.values import Analysis, Option, Proven, Result
from ttt_tui.rules import Move, Side

Label = Literal[
    "best", "fine", "slower_win", "missed_win", "losing_move", "quick_loss", "doubtful", "blunder"
]
"""What a review calls a move. The last two are estimates."""

# Distances are in moves of one side.
SIGHT = 3
"""How far ahead a person can be asked to see."""
COUNTED = 4
"""A missed win that is longer than this is not given a number, since nobody could follow it."""
QUICK = 2
"""A loss within so many moves is quick, if the best move holds out `MUCH_LONGER`."""
MUCH_LONGER = 3

# Chances thrown away, where they are estimated.
NOISE, DOUBTFUL, BLUNDER = 0.04, 0.1, 0.2
WINNING = 0.65
"""The estimated chance from which a side is said to have been winning."""


class Verdict(NamedTuple):
    """One move, among the options of the position in which it was played."""

    analysis: Analysis
    move: Move

    @property
    def side(self) -> Side:
        return self.analysis.position.turn

    @property
    def played(self) -> Option:
        return self.analysis.option(self.move)

    @property
    def best(self) -> Option:
        return self.analysis.best[0]

    @property
    def is_proven(self) -> bool:
        """Whether both this move's value and the position's are facts."""
        return isinstance(self.played, Proven) and isinstance(self.analysis.value, Proven)

    @property
    def thrown_away(self) -> float:
        """The chance that it lost, beside the best move. From a win to a draw is a half."""
        return max(self.best.chance - self.played.chance, 0)

    @property
    def is_mistake(self) -> bool:
        """Whether it changed the result with best play or, by estimate, the likely one."""
        return self.thrown_away >= BLUNDER

    @property
    def is_costly(self) -> bool:
        """Whether it changed the result or, by estimate, threw away at least `DOUBTFUL`."""
        return self.thrown_away >= DOUBTFUL

    @property
    def wrong_moves(self) -> list[Move]:
        """The moves on offer that were costly, or that lost at once while there was hope."""
        best = self.best.chance
        return [
            each.move
            for each in self.analysis.options
            if best - each.chance >= DOUBTFUL or (best > 0 and turns_until("loss", each) == 1)
        ]

    @property
    def is_wrong(self) -> bool:
        return self.move in self.wrong_moves

    @property
    def is_key_move(self) -> bool:
        """Whether the choice mattered, so that it counts towards accuracy.

        By estimate nearly every position has one wrong move, so there half of them must be.
        """
        options, wrong = self.analysis.options, self.wrong_moves
        if all(isinstance(each, Proven) for each in options):
            return bool(wrong)
        return self.move in wrong or 2 * len(wrong) >= len(options)

    @property
    def is_plain_mistake(self) -> bool:
        """Whether it missed or allowed a win that is near enough for a person to see."""
        if self.label in {"best", "fine"}:
            return False
        missed = turns_until("win", self.best)
        matters = missed == 1 or turns_until("win", self.played) >= missed + MUCH_LONGER
        return (matters and missed <= SIGHT) or turns_until("loss", self.played) <= SIGHT

    @property
    def is_countable(self) -> bool:
        """Whether it loses, or the best move wins, within `COUNTED` moves."""
        return min(turns_until("loss", self.played), turns_until("win", self.best)) <= COUNTED

    @property
    def is_instructive(self) -> bool:
        """Whether it is a mistake that is worth pointing out."""
        return self.is_costly or self.is_plain_mistake

    @property
    def only_slows_win(self) -> bool:
        """Whether it kept a win, and passed up nothing as glaring as a win at once."""
        return self.played.chance == 1 and turns_until("win", self.best) > 1

    @property
    def is_hopeless(self) -> bool:
        """Whether the game was lost whatever it did, so that it earns neither praise nor blame."""
        return self.best.chance == 0 and self.label in {"best", "fine"}

    @property
    def label(self) -> Label:
        played, best = self.played, self.analysis.best
        if played in best:
            return "best"
        if self.is_proven and self.thrown_away:
            return "missed_win" if played.chance else "losing_move"
        loses_in = turns_until("loss", played)
        if loses_in <= QUICK and turns_until("loss", best[0]) >= loses_in + MUCH_LONGER:
            return "quick_loss"
        if self.is_proven:
            return "slower_win" if turns_until("win", best[0]) < inf else "fine"
        if turns_until("win", best[0]) <= SIGHT:
            return "missed_win"
        if self.thrown_away >= DOUBTFUL:
            return "blunder" if self.is_mistake else "doubtful"
        return "fine" if self.thrown_away > NOISE or loses_in < inf else "best"


def turns_until(result: Result, option: Option) -> float:
    """Return the moves until a result. It is infinitely far unless its distance is proven."""
    if isinstance(option, Proven) and option.result == result and option.turns:
        return option.turns
    return inf
