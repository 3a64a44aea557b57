"""Who plays whom from which opening, and what the results say of their strength."""

from collections import Counter
from math import isfinite, log10
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bots import PLAYS, write_bot
from tests.minimax import plain_options
from ttt_tui.games import CONNECT4, GAMES, TICTACTOE
from ttt_tui.tournament.entrants import read_entrants
from ttt_tui.tournament.schedule import draw_openings, schedule
from ttt_tui.tournament.standings import fit_ratings


def test_each_pair_plays_the_same_openings_from_both_sides():
    entrants = read_entrants(CONNECT4, [write_bot(f"{name}.py", PLAYS) for name in "abcd"])
    games = Counter(
        (batch.pair[number % 2].name, batch.pair[1 - number % 2].name, opening)
        for batch in schedule(CONNECT4, entrants, 26, Random(1))
        for number, opening in enumerate(batch.openings)
    )
    assert list(games.values()) == [1] * 6 * 26
    assert len({opening for _, _, opening in games}) == 13
    assert all((o, x, opening) in games for x, o, opening in games)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_openings_grow_until_there_are_enough(game):
    assert {len(opening) for opening in draw_openings(game, 5, Random(1))} == {2}
    assert len(set(map(game.position_after, draw_openings(game, 100, Random(1))))) == 100


@pytest.mark.parametrize("count", [24, 1000])
def test_no_tictactoe_opening_is_lost_already(count):
    for opening in draw_openings(TICTACTOE, count, Random(1)):
        assert max(plain_options(TICTACTOE.position_after(opening)).values())[0] == 0


def test_a_score_of_three_in_four_is_191_points_and_more_games_make_it_surer():
    (high, margin), (low, _) = fit_ratings([[0, 7500], [2500, 0]])
    assert high - low == pytest.approx(400 * log10(3), abs=0.1)
    assert margin == pytest.approx(3.93, abs=0.01)  # Half of 1.96 × 173.7 / √(10,000 × ¾ × ¼).
    assert fit_ratings([[0, 75], [25, 0]])[0][1] == pytest.approx(10 * margin, rel=0.01)


@given(st.lists(st.sampled_from([0, 0, 0.5, 3, 10_000]), min_size=16, max_size=16))
def test_ratings_are_finite_and_explain_each_score(cells):
    points = [[cells[4 * row + each] * (row != each) for each in range(4)] for row in range(4)]
    ratings = fit_ratings(points)
    assert all(isfinite(elo) and isfinite(margin) and abs(elo) < 5000 for elo, margin in ratings)
    for row, (mine, _) in enumerate(ratings):
        expected = sum(
            (points[row][each] + points[each][row]) / (1 + 10 ** ((theirs - mine) / 400))
            for each, (theirs, _) in enumerate(ratings)
        )
        assert expected == pytest.approx(sum(points[row]), abs=0.5)
