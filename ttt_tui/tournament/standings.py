"""Counts a tournament's games into standings, with a rating for each entrant."""

from collections import Counter
from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from ttt_tui.opponents.ladders import rating_of
from ttt_tui.rules import Game
from ttt_tui.tournament.pairing import PlayedGame

AVERAGE_RATING = 1500
ELO = 400 / log(10)
"""Rating points for each unit of log odds: 400 points are odds of ten to one."""
SPREAD = 1000
"""How far ratings are expected to lie from their mean. It keeps a perfect score finite."""
SIGMAS_95 = 1.96
MAX_STEPS = 100
COLUMNS = "rank", "name", "points", "wins", "draws", "losses", "forfeits", "rating", "margin"
"""The columns of the standings, on screen and in the CSV."""


class EntrantResult(NamedTuple):
    """One entrant's results. Its forfeits count among its losses."""

    name: str
    points: float
    wins: int
    draws: int
    losses: int
    forfeits: int
    rating: int
    margin: int
    against: dict[str, float]
    """The points that it took from each entrant that it met."""


class ResultsTable:
    """The results so far, whatever the order in which they came."""

    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.game, self._names = game, names
        self.games = 0
        self._wins: Counter[tuple[str, str]] = Counter()
        self._draws: Counter[tuple[str, str]] = Counter()
        self.forfeits: Counter[str] = Counter()

    def add(self, played: PlayedGame) -> None:
        self.games += 1
        outcome, names = played.match.outcome, played.names
        if outcome and outcome.winner is not None:
            winner, loser = names[outcome.winner], names[outcome.winner.other]
            self._wins[winner, loser] += 1
            self.forfeits[loser] += bool(played.forfeit)
        else:
            self._draws.update([(names[0], names[1]), (names[1], names[0])])

    def standings(self) -> list[EntrantResult]:
        """Return each entrant's results, the best first."""
        names = self._names
        fitted = fit_ratings([[self._points(name, other) for other in names] for name in names])
        # The weakest entrant whose rating is known keeps it, so `easy` is always at 400.
        ratings = [rating_of(self.game, name) for name in names]
        known = [(rating, elo) for rating, (elo, _) in zip(ratings, fitted, strict=True) if rating]
        anchor, its_elo = min(known, default=(AVERAGE_RATING, 0))
        standings = [
            self._standing(name, round(anchor + elo - its_elo), round(margin))
            for name, (elo, margin) in zip(names, fitted, strict=True)
        ]
        return sorted(standings, key=lambda each: (-each.points, -each.rating, each.name))

    def between(self, name: str, other: str) -> tuple[int, int, int]:
        """Return one entrant's wins, draws and losses against another."""
        return self._wins[name, other], self._draws[name, other], self._wins[other, name]

    def _points(self, name: str, other: str) -> float:
        return self._wins[name, other] + self._draws[name, other] / 2

    def _standing(self, name: str, rating: int, margin: int) -> EntrantResult:
        records = {other: self.between(name, other) for other in self._names}
        wins, draws, losses = map(sum, zip(*records.values(), strict=True))
        against = {other: self._points(name, other) for other in records if any(records[other])}
        forfeits = self.forfeits[name]
        return EntrantResult(
            name, wins + draws / 2, wins, draws, losses, forfeits, rating, margin, against
        )


def fit_ratings(points: Sequence[Sequence[float]]) -> list[tuple[float, float]]:
    """Find the Elo ratings that best explain the points that each row took from each column.

    Each is against an average of 0, and comes with its 95% margin. The model is Bradley-Terry's,
    and it is fitted by Newton's method.
    """
    taken = np.array(points, float)
    games, count = taken + taken.T, len(taken)
    prior = (ELO / SPREAD) ** 2
    strengths = np.zeros(count)
    for _ in range(MAX_STEPS):
        expected = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        slope = (taken - games * expected).sum(axis=1) - prior * strengths
        weights = games * expected * expected.T
        curvature = np.diag(weights.sum(axis=1) + prior) - weights
        step = np.linalg.solve(curvature, slope)
        strengths += step / max(1, np.abs(step).max())  # A long step could overshoot.
        if np.abs(step).max() < 1e-9:
            break
    centred = np.eye(count) - 1 / count
    errors = np.sqrt(np.diag(centred @ np.linalg.inv(curvature) @ centred))
    return list(zip(ELO * strengths, SIGMAS_95 * ELO * errors, strict=True))
