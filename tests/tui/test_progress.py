"""The ladder and the rating, as a player meets them."""

import re
import shutil
from collections import deque

from tests.helpers import (
    ROOT,
    app_against,
    app_at,
    click_text,
    lowest_move,
    match_of,
    played,
    press,
    running,
    screen_text,
    settle,
    store,
)
from ttt_tui.config.settings import load_settings
from ttt_tui.games import CONNECT4
from ttt_tui.match import Player
from ttt_tui.opponents.registry import strength_of
from ttt_tui.progress.ratings import WIN, standing_after
from ttt_tui.rules import Side, name_of
from ttt_tui.tui.app import TttApp
from ttt_tui.tui.wording import describe_placement


class Scripted:
    """Stands in for any level, and plays the moves that it is given."""

    def __init__(self, moves):
        self.moves = deque(int(digit) - 1 for digit in moves)

    def __call__(self, position, rng, stop):
        return self.moves.popleft()

    def follow(self, match):
        pass


def launched(game="tictactoe", **scripts):
    bots = {name: Scripted(moves) for name, moves in scripts.items()}
    return TttApp(load_settings()[0].changed(first="human", game=game), bots=bots)


def rating(pilot):
    return int(re.search(r"Rating (\d+)", screen_text(pilot))[1])


def against_beginner(moves):
    return played(moves, CONNECT4, players=(Player("Ann", "X"), Player("Computer", "O", "normal")))


def test_a_player_who_only_beats_the_lowest_level_is_told_how_to_get_a_rating():
    def after_wins(count):
        return describe_placement(standing_after(CONNECT4, [("", "easy", WIN)] * count, []))

    assert after_wins(1) == "About 4 more games until your rating."
    assert after_wins(5) == after_wins(50) == "Play even matches to get a rating"


async def test_a_newcomer_is_told_how_many_games_remain_before_any_number_is_shown():
    async with running(launched("connect4", normal="7777" + "777" * 9)) as pilot:
        await press(pilot, "enter", *"1213")
        while "Rating" not in screen_text(pilot):
            assert "rating" in screen_text(pilot)
            assert not re.search(r"\d{3}", screen_text(pilot))
            await press(pilot, "r", *("1111" if pilot.app.screen.standing.games % 2 else "1"))
            await press(pilot, *([] if match_of(pilot).outcome else "2gy"))
        reached = rating(pilot)
    async with running(launched("connect4")) as pilot:
        assert rating(pilot) == reached
        await press(pilot, "v")
        assert re.findall(r"Level (\d) \w+ ✓", screen_text(pilot)) == ["2", "2"]


async def test_a_settled_rating_shows_its_change():
    store(*map(against_beginner, ["1212121", "12121232"] * 4))
    async with running(launched("connect4", normal="777")) as pilot:
        before = rating(pilot)
        await press(pilot, "p", *"1111")
        assert f"Rating {rating(pilot)} +{rating(pilot) - before}" in screen_text(pilot)


async def test_before_an_unbeatable_level_a_draw_is_named_as_the_goal():
    app = launched(**{"depth-5": "45"})
    app.change_settings(levels={"tictactoe": "depth-5"})
    async with running(app) as pilot:
        await press(pilot, "p", *"123")
        await click_text(pilot, "Try for a draw")
        assert "Level 5" in screen_text(pilot)


async def test_a_loss_leads_to_its_lesson_and_more_to_an_easier_level():
    async with running(launched(normal="123" * 3)) as pilot:
        await press(pilot, "p", *"458", "n")
        assert "Review" in screen_text(pilot).splitlines()[0]
        await press(pilot, "escape", "r", *"458", "r", *"458", "n")
        assert "Level 2" in screen_text(pilot)
        assert match_of(pilot).moves == ()


async def test_an_even_match_is_rated_and_follows_the_rating_from_game_to_game():
    async with running(app_at()) as pilot:
        await press(pilot, "m", "5")
        first = match_of(pilot)
        pilot.app.screen.referee.resign(Side.FIRST)
        await settle(pilot)
        await press(pilot, "r")
        second = match_of(pilot)
        assert strength_of(second.computer.opponent) < strength_of(first.computer.opponent)
        assert (second.players[0], pilot.app.screen.score) == (second.computer, {"O": 1})
        pilot.app.change_settings(names=("Ann", ""))
        await press(pilot, "r")
        assert match_of(pilot).players[1].name == "Ann"
        assert ": Even match" in screen_text(pilot)
        assert not re.search(r"\d{3}", screen_text(pilot))


async def test_a_win_with_help_is_not_rated_and_leads_nowhere():
    async with running(app_against(lowest_move)) as pilot:
        await press(pilot, "9", "u", *"456", "n")
        assert name_of(*match_of(pilot).moves) == "41526"
        assert "Played with help" in screen_text(pilot)


async def test_the_first_help_says_at_once_that_the_game_is_not_rated():
    async with running(app_against(lowest_move)) as pilot:
        await press(pilot, "w")
        assert "not rated" in screen_text(pilot)


async def test_help_that_was_taken_in_history_counts_for_the_game_beneath():
    async with running(app_against(lowest_move)) as pilot:
        await press(pilot, "4")
        await pilot.app.open("history")
        await settle(pilot)
        await press(pilot, "enter", "i", "escape", "escape", *"56")
        assert match_of(pilot).winner.is_local_person
        assert "Played with help" in screen_text(pilot)


async def test_the_released_home_has_a_rating_from_its_games(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "released-home", home, dirs_exist_ok=True)
    async with running(launched()) as pilot:
        ratings = []
        for _ in range(3):
            ratings += re.findall(r"Rating (\d+)", screen_text(pilot))
            await press(pilot, "g")
        assert ratings
