"""Continue, ratings and the marks on the ladder."""

import json
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import CONNECT4, TICTACTOE, played, sql, store
from tests.storage.helpers import ANN, DRAWN, LOST, WON, against, new_archive, reading, run
from ttt_tui.games import ULTIMATE
from ttt_tui.match import Player
from ttt_tui.progress import standing as progress
from ttt_tui.progress.ratings import DRAW, FLOOR, LOSS, WIN, Standing, first_rating, standing_after
from ttt_tui.progress.stats import Streaks
from ttt_tui.rules import RatedOpponent, Side
from ttt_tui.storage import history
from ttt_tui.storage.history import last_unfinished
from ttt_tui.storage.recording import abandon_match

LADDER = TICTACTOE._replace(
    ladder=(RatedOpponent("easy", 400), RatedOpponent("hard", 800, unbeatable=True))
)


def after(*results):
    return standing_after(LADDER, [("id", *result) for result in results], results)


async def test_continue_offers_only_a_persons_own_game():
    computers = Player("A", "X", "easy"), Player("B", "O", "hard")
    with new_archive() as archive:
        archive.save_match(own := against("hard", "51"))
        archive.save_match(played("5", players=computers))
        archive.save_match(against("bot:Mine", "59"))
        archive.save_match(played("5", players=(ANN, Player("Bob", "O", remote=True))))
        archive.save_match(restarted := against("hard", "15"))
        archive.save(partial(abandon_match, match=restarted))
        assert await archive.read(last_unfinished) == own
        archive.save(partial(abandon_match, match=own))
        assert await archive.read(last_unfinished) is None
    assert sql("SELECT count(*) FROM games") == [(5,)]


def test_a_game_against_a_bot_comes_back_and_is_reviewed(capfd):
    store(match := against("bot:Mine", LOST))
    with reading() as session:
        assert history.find(session, str(match.id)) == match
    run("review", match.id, "--json")
    assert LOST in capfd.readouterr().out


def test_a_rating_is_shown_from_the_game_that_settles_it_and_then_stays():
    close_games = [("hard", DRAW)] * 6
    assert [len(after(*close_games[:n]).ratings) for n in range(7)] == [0, 0, 0, 0, 0, 1, 2]
    assert after(*close_games, *[("easy", WIN)] * 500).rating > 800
    assert after(*[("easy", LOSS)] * 500).rating == FLOOR
    assert (after(), after().rating) == (Standing(), None)


def test_wins_over_a_far_weaker_level_do_not_place_a_person():
    standing = standing_after(CONNECT4, [("id", "easy", WIN)] * 20, [])
    assert (standing.rating, standing.games) == (None, 20)
    assert standing.games_to_go > 1


def test_a_rating_settles_where_the_results_put_it():
    quarter = [("hard", WIN), *[("hard", LOSS)] * 3]
    assert after(*quarter * 300).rating == pytest.approx(800 - 191, abs=20)


def test_a_draw_counts_only_against_an_opponent_that_cannot_be_beaten():
    assert after(("easy", DRAW), ("hard", DRAW)).beaten == {"hard"}
    assert not any(rung.unbeatable for rung in CONNECT4.ladder)


async def test_a_mark_outlasts_the_games_that_the_rating_rests_on(monkeypatch):
    monkeypatch.setattr("ttt_tui.progress.standing.RATED_GAMES", 2)
    store(against("hard", DRAWN), against("easy", LOST), against("easy", WON))
    with new_archive() as archive:
        standing, _, _, unrated, _ = await archive.read(lambda s: progress.profile(s, TICTACTOE))
    assert (standing.scores, standing.beaten) == ((LOSS, WIN), {"easy", "hard"})
    assert unrated == {"old": 1}


async def test_only_a_persons_games_without_help_are_rated():
    second = Player("Computer", "O", "normal"), ANN
    store(
        against("hard", WON, assisted=True),
        against("hard", WON, start_ply=2),
        against("learner", WON),
        against("bot:mine", WON),
        against("hard", "14"),
        played(WON),
        played(WON, players=(ANN, Player("Bob", "O", remote=True))),
        played(WON, players=(Player("A", "X", "easy"), Player("B", "O", "hard"))),
        played(LOST, players=second),
    )
    with new_archive() as archive:
        before = await archive.read(partial(progress.standing, game=TICTACTOE))
        archive.save_match(match := against("easy", LOST))
        standing = await archive.read(partial(progress.standing, game=TICTACTOE))
        assert await archive.read(partial(progress.standing, game=CONNECT4)) == Standing()
        unrated = (await archive.read(lambda s: progress.profile(s, TICTACTOE))).unrated
    assert (standing.scores, standing.beaten) == ((WIN, LOSS), {"normal"})
    assert standing.estimate(TICTACTOE).value < before.estimate(TICTACTOE).value
    assert (standing.ends_with(match), standing.ends_with(played(WON))) == (True, False)
    assert unrated == {"assisted": 1, "set_up": 1, "unmeasured": 2, "friend": 1, "online": 1}


async def test_a_measured_opponent_off_the_ladder_is_rated_but_earns_no_mark():
    store(played("", ULTIMATE, (ANN, Player("Computer", "O", "mcts-4321"))).resign(Side.SECOND))
    with new_archive() as archive:
        standing = await archive.read(partial(progress.standing, game=ULTIMATE))
    assert (standing.scores, standing.beaten) == ((WIN,), set())
    assert standing.estimate(ULTIMATE).value > Standing().estimate(ULTIMATE).value


def test_stats_gives_the_rating_and_its_margin_from_the_first_rated_game(capfd):
    store(against("normal", WON), played("1212121", CONNECT4))
    run("stats", "--json")
    stats = json.loads(capfd.readouterr().out)
    rating = first_rating(TICTACTOE).after(738, WIN)
    assert stats["tictactoe"]["rating"] == round(rating.value)
    assert stats["tictactoe"]["rating_margin"] == round(1.96 * rating.deviation)
    assert stats["connect4"]["rating"] is stats["connect4"]["rating_margin"] is None


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from([WON, LOST, DRAWN]), st.booleans()), max_size=15))
def test_streaks_are_the_runs_among_games_without_help(games):
    store(*(against("easy", moves, assisted=helped) for moves, helped in games))
    wins, unbeaten = [0], [0]
    for moves in (moves for moves, helped in games if not helped):
        wins.append(wins[-1] + 1 if moves == WON else 0)
        unbeaten.append(0 if moves == LOST else unbeaten[-1] + 1)
    with reading() as session:
        found = Streaks.of(progress.profile(session, TICTACTOE).results)
    assert found == Streaks(wins[-1], max(wins), max(unbeaten))
    sql("DELETE FROM games")
