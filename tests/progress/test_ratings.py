"""The rating rule, and whom it suggests next."""

from math import exp
from random import Random
from statistics import fmean, median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.ratings import STRENGTHS, TARGETS, expected_score, simulate_person
from tests.helpers import CONNECT4, TICTACTOE
from ttt_tui.games import GAMES
from ttt_tui.opponents.registry import has_opponent
from ttt_tui.progress.ratings import (
    DRAW,
    FIRST_DEVIATION,
    FLOOR,
    LOSS,
    WIN,
    Rating,
    even_opponent,
    suggest_opponent,
)


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_person_who_takes_the_advice_is_soon_rated_truly(strength):
    people = [simulate_person(CONNECT4, strength, Random(seed)) for seed in range(100)]
    for games, target in TARGETS.items():
        results = [history[games - 1] for history in people]
        assert median(abs(rating.value - true) for true, rating in results) < target
        assert fmean(abs(rating.value - true) < rating.margin for true, rating in results) > 0.85


@pytest.mark.parametrize("deviation", [80, 200, 500])
@pytest.mark.parametrize(("opposition", "score"), [(1500, WIN), (1900, WIN), (900, LOSS)])
def test_one_step_is_close_to_bayes_rule_worked_out_in_full(deviation, opposition, score):
    def weight(strength):
        wins = expected_score(strength, opposition)
        return exp(-(((strength - 1500) / deviation) ** 2) / 2) * (wins if score else 1 - wins)

    strengths = range(-1500, 4500, 10)
    exact = fmean(strengths, list(map(weight, strengths)))
    after = Rating(1500, deviation).after(opposition, score)
    assert after.value - 1500 == pytest.approx(exact - 1500, rel=0.15)


@given(st.lists(st.tuples(st.integers(0, 3000), st.sampled_from([WIN, DRAW, LOSS])), max_size=40))
def test_a_win_never_lowers_a_rating_and_a_loss_never_raises_it(results):
    rating = Rating(1000)
    for opposition, score in results:
        before, rating = rating, rating.after(opposition, score)
        assert (rating.value - before.value) * (score - DRAW) >= 0
        assert rating.value >= FLOOR
        assert 0 < rating.deviation <= FIRST_DEVIATION


@pytest.mark.parametrize(
    ("game", "opponent", "scores", "rating", "suggestion"),
    [
        (CONNECT4, "normal", [WIN], 950, "depth-2"),
        (CONNECT4, "normal", [WIN], 1500, "depth-4"),
        (CONNECT4, "depth-9", [WIN], 2003, "rated-2000"),
        (CONNECT4, "hard", [WIN], 2800, None),
        (CONNECT4, "depth-4", [DRAW], 1450, None),
        (CONNECT4, "depth-4", [LOSS, LOSS], 1300, None),
        (CONNECT4, "hard", [WIN, LOSS], 1100, None),
        (CONNECT4, "hard", [LOSS, LOSS], 1100, "depth-2"),
        (CONNECT4, "easy", [LOSS, LOSS], 100, None),
        (CONNECT4, "depth-5", [WIN], 1600, None),
        (TICTACTOE, "depth-5", [WIN], 900, "hard"),
    ],
    ids=lambda value: str(getattr(value, "key", value)),
)
def test_the_next_opponent_follows_the_rating(game, opponent, scores, rating, suggestion):
    assert suggest_opponent(game, opponent, [DRAW] * 5 + scores, Rating(rating, 100)) == suggestion


@given(st.sampled_from(list(GAMES.values())), st.floats(FLOOR, 4000))
def test_every_rating_has_an_even_match(game, value):
    assert has_opponent(game, even_opponent(game, Rating(value)))
