"""A person's rating and place on a game's ladder, worked out from their results."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ttt_tui.match import Match
from ttt_tui.rules import Game

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
STAKE = 32
"""The most that one game can move a rating: Elo's K."""
EARLY_STAKE, EARLY_GAMES = 80, 10
"""The first games count for more, so that a rating soon finds its level."""
FLOOR = 100
REMEMBERED = 200
"""How many of the latest games a standing can show one by one. All of them count."""


@dataclass(frozen=True)
class Standing:
    """Where a person stands in one kind of game."""

    games: int = 0
    """How many games have been rated."""
    scores: tuple[float, ...] = ()
    """Of the latest of them, the oldest first."""
    ratings: tuple[int, ...] = ()
    """The rating before those, and after each."""
    best: int | None = None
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

    def change_from(self, match: Match) -> int | None:
        """What a match that has just ended did to the rating. None if it was not rated."""
        return self.ratings[-1] - self.ratings[-2] if str(match.id) == self.last_game else None


def expected_score(rating: float, rival: float) -> float:
    return 1 / (1 + 10 ** ((rival - rating) / 400))


def standing_after(game: Game, results: Iterable[tuple[str, str, float]]) -> Standing:
    """Each result is a game's id, an opponent on the ladder and the score, the oldest first."""
    rungs = {rung.opponent: rung for rung in game.ladder}
    rating: float = min((rung.rating for rung in game.ladder), default=FLOOR)
    ratings, scores = deque([rating], REMEMBERED + 1), deque[float]((), REMEMBERED)
    games, best, last_game = 0, 0.0, None
    beaten: set[str] = set()
    runs: dict[str, int] = {}
    for game_id, opponent, score in results:
        rung, run = rungs[opponent], runs.get(opponent, 0)
        stake = EARLY_STAKE if games < EARLY_GAMES else STAKE
        rating = max(FLOOR, rating + stake * (score - expected_score(rating, rung.rating)))
        games, best, last_game = games + 1, max(best, rating), game_id
        ratings.append(rating)
        scores.append(score)
        if score == WIN or (score == DRAW and rung.unbeatable):
            beaten.add(opponent)
            runs[opponent] = max(run, 0) + 1
        else:
            runs[opponent] = min(run, 0) - 1 if score == LOSS else 0
    if not games:
        return Standing()
    rounded = tuple(map(round, ratings))
    return Standing(games, tuple(scores), rounded, round(best), frozenset(beaten), runs, last_game)
