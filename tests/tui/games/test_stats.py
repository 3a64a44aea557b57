"""The Statistics screen."""

import re

import pytest

from tests.helpers import (
    TICTACTOE,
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
from tests.storage.helpers import DRAWN, LOST, WON, against, reading, use_released_home
from ttt_tui.progress import standing as progress
from ttt_tui.text import say
from ttt_tui.tui.screens.coach.puzzles import PuzzleScreen
from ttt_tui.tui.screens.games.stats import StatsScreen

FIRST, LAST = TICTACTOE.ladder[0].opponent, TICTACTOE.ladder[-1].opponent
MISSED_BLOCK = "152397"
ROOMY = (100, 40)


def shows(pilot, pattern):
    return re.search(pattern, screen_text(pilot))


async def test_it_shows_the_rating_the_ladder_the_streaks_and_what_is_left_out():
    store(
        *[against(LAST, LOST) for _ in range(2)],
        *(against(FIRST, moves) for moves in (LOST, WON, WON)),
        against(LAST, DRAWN),
        against("learner", WON),
        against(LAST, LOST, assisted=True),
        played(WON),
    )
    with reading() as session:
        rating = progress.standing(session, TICTACTOE).rating
    async with running(screen_app(StatsScreen), ROOMY) as pilot:
        assert pilot.app.screen.query_one("Digits").value == str(rating)
        for pattern in (
            "Rated games: 6",
            r"✓ 1 \w+ +\d+ +2 +0 +1 ",
            r"✓ 5 \w+ +\d+ +0 +1 +2 ",
            "2 of 5 beaten",
            "L +W +W +D +W",
            "in a row now +1",
            r"When you start +3 W +1 D +3 L",
            r"When they start +0 W +0 D +0 L",
            "1 with help",
            "1 between two people",
            "1 against a learner or bot",
        ):
            assert shows(pilot, pattern), pattern


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (160, 50)])
async def test_the_chart_of_the_rating_reaches_the_latest_game(size):
    store(*(against(FIRST, moves) for moves in (LOST, WON) * 4))
    async with running(screen_app(StatsScreen), size) as pilot:
        card = pilot.app.screen.rating
        assert card.content_region.contains_region(card.query_one("Trend").region)


async def test_a_third_is_drawn_as_a_third_and_results_are_split_by_who_started():
    store(against(FIRST, WON), played(LOST, players=against(FIRST, WON).players[::-1]))
    async with running(screen_app(StatsScreen), ROOMY) as pilot:
        assert shows(pilot, "When you start +1 W +0 D +0 L")
        assert shows(pilot, "When they start +1 W +0 D +0 L")
        trend = pilot.app.screen.accuracy.trend
        trend.figures = [1 / 3, 1]
        rows = trend.render().plain.splitlines()
        eighths = sum(" ▁▂▃▄▅▆▇█".index(row[5]) for row in rows)
        assert eighths == round(8 * len(rows) / 3)


async def test_it_invites_a_first_game_of_the_kind_that_is_shown():
    async with running(app_at()) as pilot:
        await press(pilot, "t", "z")
        assert "To get a rating" in screen_text(pilot)
        await click_text(pilot, "Connect 4")
        assert "0 of 8 beaten" in screen_text(pilot)
        await press(pilot, "p")
        assert match_of(pilot).game.key == "connect4"


async def test_the_costliest_idea_leads_to_puzzles():
    store(against(FIRST, MISSED_BLOCK), against(FIRST, MISSED_BLOCK), against(FIRST, DRAWN))
    async with running(screen_app(StatsScreen), ROOMY) as pilot:
        assert shows(pilot, r"Accuracy: \d of \d+ key moves")
        first, second, third = pilot.app.screen.accuracy.trend.figures
        assert first == second < third
        await click_text(pilot, say("idea.block"))
        assert isinstance(pilot.app.screen, PuzzleScreen)


async def test_it_follows_a_deletion_in_history():
    store(against(FIRST, WON), against(FIRST, WON))
    async with running(app_at()) as pilot:
        await press(pilot, "t")
        assert "Rated games: 2" in screen_text(pilot)
        await press(pilot, "ctrl+p", *"history", "enter", "d", "y", "escape")
        assert "Rated games: 1" in screen_text(pilot)


async def test_a_key_and_a_click_at_once_change_the_game():
    store(against(FIRST, WON))
    async with running(screen_app(StatsScreen), (120, 40)) as pilot:
        place = place_of(pilot, "Newcomer")
        burst(pilot, "right")
        send_click(pilot, *place)
        await settle(pilot)
        assert "0 of 8 beaten" in screen_text(pilot)


async def test_the_games_of_the_first_release_give_a_rating(home):
    use_released_home(home)
    async with running(screen_app(StatsScreen)) as pilot:
        assert "Rated games: 5" in screen_text(pilot)
        assert "3 of 5 beaten" in screen_text(pilot)


async def test_a_small_window_scrolls_to_everything():
    store(against(FIRST, WON), against(FIRST, WON, assisted=True))
    async with running(screen_app(StatsScreen), (40, 12)) as pilot:
        seen = screen_text(pilot)
        for _ in range(12):  # A page at a time would skip rows if it were read a frame early.
            await press(pilot, *["down"] * 3)
            seen += screen_text(pilot)
    for words in ("Rated games: 1", "1 Newcomer", "When you start", "Accuracy", "with help"):
        assert words in seen


@pytest.mark.parametrize(
    "edit", ["o_opponent = x'1b5b2f5d'", "winner = 3, assisted = 'x'", "start_ply = 'x'"]
)
async def test_a_damaged_game_spoils_nothing_else(edit):
    store(against(FIRST, WON), against(FIRST, LOST))
    sql(f"UPDATE games SET {edit} WHERE position = '{LOST}'")
    async with running(screen_app(StatsScreen), ROOMY) as pilot:
        assert "Rated games: 1" in screen_text(pilot)
        assert "\x1b" not in screen_text(pilot)


async def test_a_damaged_game_is_said_to_be_left_out():
    store(against(FIRST, WON), against(FIRST, LOST))
    sql(f"UPDATE games SET position = x'3135' WHERE position = '{LOST}'")
    async with running(screen_app(StatsScreen), ROOMY) as pilot:
        assert "Not rated: 1 damaged." in screen_text(pilot)


async def test_a_file_that_cannot_be_read_is_named(home):
    (home / "history.db").write_bytes(b"not a database" * 100)
    async with running(screen_app(StatsScreen), ROOMY) as pilot:
        assert "damaged" in pilot.app.screen.left_out.content.plain
