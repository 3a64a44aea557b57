"""Stepping through a stored game."""

from tests.helpers import (
    CONNECT4,
    PEOPLE,
    burst,
    click_text,
    match_of,
    played,
    press,
    running,
    screen_app,
    screen_text,
    settle,
    sql,
    store,
    until,
)
from tests.tui.coach.helpers import moves_shown
from ttt_tui.match import Player
from ttt_tui.tui.screens.coach.replay import ReplayScreen

LONG = played("12345671234567", CONNECT4)


def replaying(match):
    return running(screen_app(lambda: ReplayScreen(match)))


async def test_keys_and_clicks_step_and_the_game_plays_by_itself():
    async with replaying(played("52149")) as pilot:
        await press(pilot, "right", "down", "left")
        assert moves_shown(pilot) == "52"
        await click_text(pilot, "O 4")
        assert "Move 4 of 5." in screen_text(pilot)
        await press(pilot, "home", "space")
        assert moves_shown(pilot) == "52149"
        await press(pilot, "c")
        assert pilot.app.clipboard.endswith("tictactoe 52149")
        assert "Copied" in screen_text(pilot)


async def test_two_digits_make_one_number_only_when_typed_together(monkeypatch):
    async with replaying(LONG) as pilot:
        monkeypatch.setattr("ttt_tui.tui.widgets.playback.TYPING_SECONDS", 60)
        await press(pilot, "1", "2")
        assert match_of(pilot).ply == 12
        monkeypatch.setattr("ttt_tui.tui.widgets.playback.TYPING_SECONDS", 0)
        await press(pilot, "1", "2")
        assert match_of(pilot).ply == 2


async def test_digits_sent_while_it_opens_are_taken():
    async with screen_app(lambda: ReplayScreen(LONG)).run_test() as pilot:
        burst(pilot, *"22222")
        await settle(pilot)
        assert match_of(pilot).ply == 2


async def test_the_analysis_board_opens_at_this_move_with_the_rest_of_the_game_and_is_help():
    store(match := played("5214"))
    async with replaying(match) as pilot:
        await press(pilot, "2", "b")
        assert moves_shown(pilot) == "52"
        await press(pilot, "end")
        assert moves_shown(pilot) == "5214"
    assert sql("SELECT assisted FROM games") == [(1,)]


async def test_an_online_game_that_is_still_going_on_gets_no_help():
    async with replaying(
        played("52", players=(PEOPLE[0], Player("Bob", "O", remote=True)))
    ) as pilot:
        await press(pilot, "end")
        before = screen_text(pilot)
        await press(pilot, *"iawoevbp")
        assert "not available" in screen_text(pilot)
        pilot.app.screen.status.uncover()
        await until(pilot, lambda: screen_text(pilot) == before)
