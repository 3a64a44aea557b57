"""A person's rating and place on a game's ladder, worked out from their results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ttt_tui.match import Match
from ttt_tui.rules import Game, Rung

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
STAKE = 32
"""The most that one game can move a rating: Elo's K."""
EARLY_STAKE, EARLY_GAMES = 80, 10
"""The first games count for more, so that a rating soon finds its level."""
FLOOR = 100
RATED_GAMES = 2000
"""How many of the latest games a rating rests on. Elo has all but forgotten any earlier one."""


@dataclass(frozen=True)
class Standing:
    """Where a person stands in one kind of game."""

    scores: tuple[float, ...] = ()
    """Of the rated games, the oldest first."""
    ratings: tuple[int, ...] = ()
    """The rating before those games, and after each."""
    beaten: frozenset[str] = frozenset()
    """The opponents on the ladder that have been beaten, or held to a draw if none can be."""
    runs: Mapping[str, int] = field(default_factory=dict)
    """For each opponent, the latest wins in a row or, if negative, the losses."""
    last_game: str | None = None
    """The id of the latest rated game."""

    @property
    def rating(self) -> int | None:
        """None until a game has been rated."""
        return self.ratings[-1] if self.ratings else None

    @property
    def games(self) -> int:
        return len(self.scores)

    def change_from(self, match: Match) -> int | None:
        """What a match that has just ended did to the rating. None if it was not rated."""
        return self.ratings[-1] - self.ratings[-2] if str(match.id) == self.last_game else None


def expected_score(rating: float, rival: float) -> float:
    return 1 / (1 + 10 ** ((rival - rating) / 400))


def standing_after(
    game: Game, latest: Iterable[tuple[str, str, float]], ever: Iterable[tuple[str, float]]
) -> Standing:
    """`latest` has each game's id, opponent and score, the oldest first.

    `ever` has each score that was ever made against an opponent. All are on the ladder.
    """
    rungs = {rung.opponent: rung for rung in game.ladder}
    rating: float = min((rung.rating for rung in game.ladder), default=FLOOR)
    ratings, last_game = [round(rating)], None
    scores: list[float] = []
    runs: dict[str, int] = {}
    for game_id, opponent, score in latest:
        rung, run, last_game = rungs[opponent], runs.get(opponent, 0), game_id
        stake = EARLY_STAKE if len(scores) < EARLY_GAMES else STAKE
        rating = max(FLOOR, rating + stake * (score - expected_score(rating, rung.rating)))
        ratings.append(round(rating))
        scores.append(score)
        if _passes(rung, score):
            runs[opponent] = max(run, 0) + 1
        else:
            runs[opponent] = min(run, 0) - 1 if score == LOSS else 0
    beaten = frozenset(opponent for opponent, score in ever if _passes(rungs[opponent], score))
    return Standing(tuple(scores), tuple(ratings) if scores else (), beaten, runs, last_game)


def _passes(rung: Rung, score: float) -> bool:
    return score == WIN or (score == DRAW and rung.unbeatable)
