"""Counts a tournament's games into standings."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ttt_tui.opponents.ladders import rating_of
from ttt_tui.rules import Game
from ttt_tui.tournament.elo import fit
from ttt_tui.tournament.pairing import PlayedGame

AVERAGE_RATING = 1500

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
        self.games = 0
        self._game, self._names = game, names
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
        fitted = fit([[self._points(name, other) for other in names] for name in names])
        ratings = dict(zip(names, fitted, strict=True))
        # The weakest entrant whose rating is known keeps it, so `easy` is always at 400.
        known = [(rating, name) for name in names if (rating := rating_of(self._game, name))]
        shift = min(known)[0] - ratings[min(known)[1]].elo if known else AVERAGE_RATING
        standings = [
            self._standing(name, round(elo + shift), round(margin))
            for name, (elo, margin) in ratings.items()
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
