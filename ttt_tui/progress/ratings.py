"""The rating rule, and what it says about a person: their rating, and whom to play next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import dropwhile
from math import exp, log, pi, sqrt
from typing import NamedTuple

from ttt_tui.match import Match
from ttt_tui.opponents.ladders import ladder, level_of, rating_of
from ttt_tui.opponents.registry import rating_range, strength_of
from ttt_tui.rules import Game

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
FLOOR = 100
RATED_GAMES = 2000
"""How many of the latest games a rating rests on. Any earlier one would no longer move it."""
FIRST_DEVIATION = 500
"""How unsure a rating is before any result: a newcomer could be almost anybody."""
SETTLED_DEVIATION = 180
"""A rating that is less sure than this is still a guess. Five or six close games settle it."""
PLACEMENT_GAMES = 5
"""No rating is shown before so many games, however sure it is."""
DRIFT = 15
"""How much strength may change from one game to the next. It lets a rating follow a learner."""
CASUAL_LEVEL = 3
TOO_HARD, OUT_OF_REACH = 200, 400
"""Against a level so far above their rating, a person scores one in four, and one in eleven."""
LOG_ODDS_PER_POINT = log(10) / 400
"""A lead of 400 points means odds of ten to one, as in Elo's system."""


class Rating(NamedTuple):
    """An estimate of a person's strength, and how unsure it is. It serves games and puzzles."""

    value: float
    deviation: float = FIRST_DEVIATION
    """The standard deviation of the estimate."""

    @property
    def margin(self) -> float:
        """The 95% margin: the true strength lies this close to the value 19 times in 20."""
        return 1.96 * self.deviation

    @property
    def is_settled(self) -> bool:
        return self.deviation <= SETTLED_DEVIATION

    def after(self, opposition: float, score: float) -> "Rating":
        """Return the rating after a score of 1, ½ or 0 against opposition of a known rating.

        This is Bayes' rule on a bell curve, as in Glicko. The value moves by the surprise of the
        result, and further the less sure it was. A result that was in doubt makes it surer.
        """
        variance = min(self.deviation**2 + DRIFT**2, FIRST_DEVIATION**2)
        # The less sure the rating, the less a lead says about who will win.
        slope = LOG_ODDS_PER_POINT / sqrt(1 + 3 * LOG_ODDS_PER_POINT**2 * variance / pi**2)
        expected = 1 / (1 + exp(slope * (opposition - self.value)))
        value = self.value + variance * slope * (score - expected)
        variance *= 1 - variance * slope**2 * expected * (1 - expected)
        return Rating(max(value, FLOOR), sqrt(variance))


@dataclass(frozen=True)
class Standing:
    """A person's rating in one game, and the levels that they have beaten."""

    scores: tuple[float, ...] = ()
    """The score of each rated game, the oldest first."""
    estimates: tuple[Rating, ...] = ()
    """The rating after each of those games."""
    beaten: frozenset[str] = frozenset()
    """The opponents on the ladder that have been beaten, or held to a draw if none can be."""
    last_game: str | None = None
    """The id of the latest rated game."""

    @property
    def games(self) -> int:
        return len(self.estimates)

    @property
    def ratings(self) -> list[int]:
        """The ratings to show. Those from before the first settled one were only guesses."""
        candidates = self.estimates[PLACEMENT_GAMES - 1 :]
        settled = dropwhile(lambda rating: not rating.is_settled, candidates)
        return [round(rating.value) for rating in settled]

    @property
    def rating(self) -> int | None:
        """The rating to show, which is None while the person is still being placed."""
        ratings = self.ratings
        return ratings[-1] if ratings else None

    @property
    def last_change(self) -> int | None:
        """How the latest game changed the rating, if there was one to show before it."""
        ratings = self.ratings
        return ratings[-1] - ratings[-2] if len(ratings) > 1 else None

    @property
    def games_to_go(self) -> int:
        """How many more games it takes to get a first rating, if they are close ones."""
        rating, more = self.estimates[-1] if self.estimates else Rating(0), 0
        while not rating.is_settled or self.games + more < PLACEMENT_GAMES:
            rating, more = rating.after(rating.value, DRAW), more + 1
        return more

    def ends_with(self, match: Match) -> bool:
        """Whether a match is the latest rated game."""
        return str(match.id) == self.last_game

    def estimate(self, game: Game) -> Rating:
        """Return the best estimate of the person's strength, however unsure it is."""
        return self.estimates[-1] if self.estimates else first_rating(game)


def first_rating(game: Game) -> Rating:
    """Return the guess before any result: a casual player, who might belong on any level."""
    lowest, highest = rating_range(game)
    casual = game.ladder[:CASUAL_LEVEL][-1]
    return Rating(casual.rating, min(FIRST_DEVIATION, (highest - lowest) / 2))


def even_opponent(game: Game, rating: Rating) -> str:
    """Return the `rated-N` that plays at a rating, or as close to it as the ladder reaches."""
    lowest, highest = rating_range(game)
    return f"rated-{min(max(round(rating.value / 10) * 10, lowest), highest)}"


def suggest_opponent(
    game: Game, opponent: str, scores: Sequence[float], rating: Rating
) -> str | None:
    """Return whom to play after a rated game, or None if the same opponent still suits.

    A win leads to the next level. A settled rating can say more: it passes levels that it has left
    behind, and asks for an even match if the next is out of reach. One loss deserves another try,
    but two lead down from a level that is well above the rating. `scores` ends with this game's.
    """
    if strength_of(opponent):
        return even_opponent(game, rating)
    if not (played := level_of(game, opponent)):
        return None
    levels = ladder(game)
    nearest = min(levels, key=lambda level: abs(level.rating - rating.value))
    if scores[-1] >= _score_to_beat(played.unbeatable) and played != levels[-1]:
        if not rating.is_settled or len(scores) < PLACEMENT_GAMES:
            return levels[played.number].opponent
        harder = max(levels[played.number], nearest)
        is_in_reach = harder.rating - rating.value <= OUT_OF_REACH or harder == nearest
        return harder.opponent if is_in_reach else even_opponent(game, rating)
    keeps_losing = list(scores[-2:]) == [LOSS, LOSS]
    if keeps_losing and played.rating - rating.value > TOO_HARD and nearest < played:
        return nearest.opponent
    return None


def _score_to_beat(is_unbeatable: bool) -> float:
    return DRAW if is_unbeatable else WIN


def standing_after(
    game: Game, latest: Iterable[tuple[str, str, float]], ever: Iterable[tuple[str, float]]
) -> Standing:
    """Work out a standing from results.

    `latest` has each rated game's id, opponent and score, the oldest first. `ever` has each
    score that was ever made against an opponent.
    """
    opposition = cache(partial(rating_of, game))
    rating, scores, estimates, last_game = first_rating(game), [], [], None
    for game_id, opponent, score in latest:
        rating, last_game = rating.after(opposition(opponent) or FLOOR, score), game_id
        scores.append(score)
        estimates.append(rating)
    needed = {level.opponent: _score_to_beat(level.unbeatable) for level in game.ladder}
    beaten = frozenset(name for name, score in ever if name in needed and score >= needed[name])
    return Standing(tuple(scores), tuple(estimates), beaten, last_game)
