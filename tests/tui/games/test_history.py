"""The History screen."""

import pytest
from textual import events

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    app_at,
    burst,
    click_text,
    match_of,
    place_of,
    played,
    press,
    running,
    screen_app,
    screen_text,
    send_click,
    settle,
    sql,
    store,
)
from tests.storage.helpers import copy_the_games, locked
from ttt_tui.match import Player
from ttt_tui.opponents.ladders import level_of
from ttt_tui.tui.screens.coach.replay import ReplayScreen
from ttt_tui.tui.screens.games.history import HistoryScreen


def listed(pilot):
    return [game.moves for _, game in sorted(pilot.app.screen.listing.games.items())]


def between(x_name, o_name="Bob"):
    return played("5", players=(Player(x_name, "X"), Player(o_name, "O")))


@pytest.fixture
def three_games():
    against = [played(moves, players=AGAINST_COMPUTER) for moves in ("14253", "142596")]
    store(*against, played("44", CONNECT4))


async def test_it_says_what_to_do_when_it_is_empty():
    async with running(app_at()) as pilot:
        await press(pilot, "y", "enter", "d", "end")
        assert "No games yet" in screen_text(pilot)
        await press(pilot, "p", "5", "escape", "y")
        assert "1 of 1 ·" in screen_text(pilot)
        assert "p Play" not in screen_text(pilot)  # It would pass for a way to play that game.


@pytest.mark.usefixtures("three_games")
async def test_filters_answer_keys_and_clicks():
    async with running(screen_app(HistoryScreen)) as pilot:
        assert listed(pilot) == ["44", "142596", "14253"]
        await press(pilot, "o")
        assert listed(pilot) == ["44"]
        await press(pilot, "o")
        assert "No game fits" in screen_text(pilot)
        await press(pilot, "o")
        assert listed(pilot) == ["142596", "14253"]
        x, y = place_of(pilot, "Result ‹ All")
        send_click(pilot, x + len("Result ‹ A"), y)
        await settle(pilot)
        assert listed(pilot) == ["14253"]
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, ReplayScreen)


@pytest.mark.usefixtures("three_games")
async def test_it_deletes_after_asking_however_fast_the_keys_come():
    async with running(app_at()) as pilot:
        await press(pilot, "y", "d", "n")
        assert len(listed(pilot)) == 3
        burst(pilot, "end", "d", "y", "d", "y")
        await settle(pilot)
        assert listed(pilot) == ["44"]
        assert "1 of 1 ·" in screen_text(pilot)
    assert sql("SELECT count(*) FROM moves") == [(2,)]


@pytest.mark.usefixtures("three_games")
async def test_a_deletion_that_did_not_happen_says_so(monkeypatch):
    monkeypatch.setattr("ttt_tui.storage.archive.PATIENCE", 0)
    async with running(screen_app(HistoryScreen)) as pilot:
        with locked():
            await press(pilot, "d", "y")
        assert "was not deleted" in screen_text(pilot)
        assert len(listed(pilot)) == 3
    assert sql("SELECT count(*) FROM games") == [(3,)]


async def test_the_wheel_home_and_end_reach_every_game():
    store(*(between(f"No. {n}.") for n in range(150, 0, -1)))
    async with running(screen_app(HistoryScreen)) as pilot:
        for _ in range(150):
            pilot.app.post_message(events.MouseScrollDown(None, 9, 9, 0, 0, 0, 0, 0, 0, 9, 9))
        await settle(pilot)
        assert "No. 150." in screen_text(pilot)
        await press(pilot, "home")
        assert "▶ No. 1." in screen_text(pilot)
        await press(pilot, "end", "up")
        assert "▶ No. 149." in screen_text(pilot)
        await press(pilot, "pageup")
        assert "141 of 150 ·" in screen_text(pilot)


async def test_a_long_history_is_read_only_where_it_is_looked_at():
    store(played("14253"))
    copy_the_games(doublings=13)
    async with running(screen_app(HistoryScreen)) as pilot:
        await press(pilot, "end")
        assert pilot.app.screen.listing.cursor == 2**13 - 1
        assert "▶ Ann – Bob" in screen_text(pilot)
        assert len(listed(pilot)) <= 200


@pytest.mark.usefixtures("three_games")
async def test_keys_typed_ahead_replay_the_game_that_they_meant():
    async with running(app_at()) as pilot:
        burst(pilot, "y", "down", "down", "enter", *"22222")
        await settle(pilot)
        assert isinstance(pilot.app.screen, ReplayScreen)
        await press(pilot, "end")
        assert match_of(pilot).moves == played("14253").moves
        await press(pilot, "escape")
        assert "3 of 3 ·" in screen_text(pilot)


@pytest.mark.usefixtures("three_games")
async def test_a_click_shows_a_game_and_another_replays_it():
    async with running(screen_app(HistoryScreen)) as pilot:
        await click_text(pilot, "Lost")
        assert pilot.app.screen.board.match.moves == played("142596").moves
        await click_text(pilot, "Lost")
        assert isinstance(pilot.app.screen, ReplayScreen)


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_two_computers_are_named_in_full(size):
    computers = Player("A", "X", "normal"), Player("B", "O", "depth-3")
    store(played("5", players=computers))
    async with running(screen_app(HistoryScreen), size) as pilot:
        assert "Casual – Lookahead 3" in screen_text(pilot)


@pytest.mark.parametrize("edit", ["position = '55'", "game_type = x'ff', winner = 3"])
async def test_a_game_edited_into_nonsense_is_named_and_can_be_deleted(edit):
    store(played("51"))
    sql(f"UPDATE games SET {edit}, x_name = char(27) || '[/]'")
    async with running(screen_app(HistoryScreen)) as pilot:
        await press(pilot, "enter")
        assert "is damaged" in screen_text(pilot)
        assert "\x1b" not in screen_text(pilot)
        await press(pilot, "d", "y")
        assert "No games yet" in screen_text(pilot)


async def test_a_file_that_cannot_be_read_is_named(home):
    (home / "history.db").write_bytes(b"not a database" * 100)
    async with running(screen_app(HistoryScreen), (160, 24)) as pilot:
        await press(pilot, "enter", "d", "g")
        assert "damaged" in pilot.app.screen.status.text.plain


async def test_the_filter_names_an_opponent_as_the_chosen_game_does():
    store(played("44", CONNECT4, (Player("Ann", "X"), Player("Computer", "O", "depth-4"))))
    async with running(screen_app(HistoryScreen)) as pilot:
        await press(pilot, "g", "g", "o", "o", "o")
        assert f"‹ {level_of(CONNECT4, 'depth-4').name} ›" in screen_text(pilot)
