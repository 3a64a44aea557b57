"""Two computers on the board, at the watcher's pace."""

import re

import pytest

from tests.helpers import (
    app_at,
    board_app,
    burst,
    click_text,
    match_of,
    press,
    running,
    screen_text,
    sql,
    store,
    until,
)
from ttt_tui.games import GAMES
from ttt_tui.lineup import new_match
from ttt_tui.tui.widgets.watch_controls import WatchOptions

NEVER = 9999


@pytest.fixture
def pace(monkeypatch):
    """Sets the seconds that a move and a result stay in view."""

    def set_seconds(move, result=NEVER):
        monkeypatch.setattr("ttt_tui.tui.screens.play.watch.MOVE_SECONDS", move)
        monkeypatch.setattr("ttt_tui.tui.screens.play.watch.RESULT_SECONDS", result)

    set_seconds(NEVER)
    return set_seconds


def watching(options, **settings):
    def opening(app):
        return app.open("watch", new_match(app.settings, app.rng), options)

    return app_at(opening, mode="cvc", **settings)


@pytest.mark.parametrize("game", GAMES)
async def test_two_different_opponents_play_to_the_end_and_again(pace, game):
    pace(0)
    app = board_app(game=game, mode="cvc", difficulty="depth-2", second_opponent="easy")
    async with running(app) as pilot:
        await until(pilot, lambda: match_of(pilot).outcome and "r Play again" in screen_text(pilot))
        first = match_of(pilot)
        assert "against Newcomer" in screen_text(pilot)
        assert not re.search("Pause|Playing", screen_text(pilot))
        await click_text(pilot, "c Share")
        assert "ttt" in app.clipboard
        await click_text(pilot, "Play again")
        await until(pilot, lambda: app.scores.of(first).total() == 2)
    assert sql("SELECT x_opponent, o_opponent FROM games") == [("depth-2", "easy")] * 2


async def test_both_computers_are_picked_on_the_spot_and_play_stays_as_it_was(pace):
    async with running(app_at()) as pilot:
        settings = pilot.app.settings
        await press(pilot, "w", "p", "right", "down", "left", "enter")
        assert "Tactician against Beginner" in screen_text(pilot)
        for text in ("Pick players", "Tactician ▶", "Watch these two"):
            await click_text(pilot, text)
        await press(pilot, "r")
        assert "Perfect against Beginner" in screen_text(pilot)
        assert pilot.app.settings == settings


@pytest.mark.parametrize("keys", [("p", "enter"), ("r",)])
async def test_a_game_that_gives_way_to_another_is_kept_as_given_up(pace, keys):
    store()
    async with running(board_app(mode="cvc")) as pilot:
        await press(pilot, "right")
        assert match_of(pilot).ply == 1
        await press(pilot, *keys)
    assert sql("SELECT move_count, abandoned FROM games") == [(1, True)]


async def test_a_step_plays_one_move_and_pauses(pace):
    async with running(board_app(mode="cvc", game="connect4")) as pilot:
        await press(pilot, "right")
        assert match_of(pilot).ply == 1
        pace(0)
        burst(pilot, "right", "right", "right")
        await until(pilot, lambda: match_of(pilot).ply == 4)
        await press(pilot, "5")
        assert "You are watching" in screen_text(pilot)
        assert match_of(pilot).ply == 4
        burst(pilot, "space")
        await until(pilot, lambda: match_of(pilot).outcome)


async def test_the_mouse_sets_a_pace_that_lasts_into_the_next_game(pace):
    async with running(board_app(mode="cvc")) as pilot:
        first = match_of(pilot)
        for text in ("Playing", "›", "Step"):
            await click_text(pilot, text)
        assert match_of(pilot).ply == 1
        await press(pilot, "r")
        assert (match_of(pilot).ply, match_of(pilot).id == first.id) == (0, False)
        assert "Paused. → plays a move" in screen_text(pilot)
        assert "‹ 2× ›" in screen_text(pilot)


async def test_a_higher_speed_brings_the_move_that_is_waiting(pace, monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.widgets.watch_controls.SPEEDS", (0.5, 1, NEVER**2))
    async with running(board_app(mode="cvc")) as pilot:
        await press(pilot, "-", "-", "+")
        assert (match_of(pilot).ply, "‹ 1× ›" in screen_text(pilot)) == (0, True)
        burst(pilot, "+")
        await until(pilot, lambda: match_of(pilot).outcome)


async def test_nothing_is_played_behind_another_screen(pace):
    async with running(board_app(mode="cvc")) as pilot:
        board = pilot.app.screen
        await press(pilot, "?")
        pace(0)
        board.action_speed(1)
        assert board.match.ply == 0
        burst(pilot, "escape")
        await until(pilot, lambda: board.match.outcome)


@pytest.mark.parametrize(("stored", "rows"), [(True, 3), (False, 0)])
async def test_a_series_plays_its_games_by_itself_and_stops(pace, stored, rows):
    pace(0, 0)
    store()
    async with running(
        watching(WatchOptions(games=3, is_stored=stored), difficulty="hard")
    ) as pilot:
        await until(pilot, lambda: pilot.app.screen.score.total() == 3)
        await press(pilot, "right")
        assert pilot.app.screen.score == {None: 3}
        assert match_of(pilot).outcome
    assert sql("SELECT count(*) FROM games") == [(rows,)]


async def test_hasty_steps_stop_at_the_result(pace):
    app = watching(WatchOptions(games=2), difficulty="hard")
    async with running(app) as pilot:
        for _ in range(12):
            app.screen.action_step()
        await until(pilot, "A draw.")
        assert "Game 1 of 2" in screen_text(pilot)
        assert not app.screen.query_one("ResultBox").region
        await press(pilot, "right")
        assert ("Game 2 of 2" in screen_text(pilot), match_of(pilot).ply) == (True, 0)


async def test_a_game_that_is_left_is_kept_and_listed_as_stopped(pace):
    async with running(app_at()) as pilot:
        await press(pilot, "w", "right", "escape", "y")
        await until(pilot, "Stopped")
        assert "Unfinished" not in screen_text(pilot)
