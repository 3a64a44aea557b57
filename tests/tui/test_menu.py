"""Getting about the app, and changing the settings."""

import asyncio
import re
from threading import Event

import pytest

from tests.helpers import (
    CONNECT4,
    app_at,
    board_app,
    burst,
    click_text,
    match_of,
    press,
    running,
    screen_text,
    settle,
    until,
)
from ttt_tui.config.settings import Settings, load_settings
from ttt_tui.text import seed_wordings
from ttt_tui.tui.app import TttApp
from ttt_tui.tui.screens.menu.entries import GROUPS, KEYS


def saved_app():
    settings, problems = load_settings()
    return TttApp(settings, problems=problems)


async def test_one_key_plays_and_escape_comes_back():
    async with running(app_at(difficulty="hard")) as pilot:
        await press(pilot, "enter")
        assert "Tic-tac-toe against Level 5 Perfect" in screen_text(pilot)
        await press(pilot, "escape", "g", "p")
        assert match_of(pilot).game is CONNECT4


@pytest.mark.parametrize("key", ["c", "m", "p"])
async def test_the_footer_says_so_while_a_key_waits_for_the_history(key):
    async with running(app_at(game="ultimate")) as pilot:
        menu, is_free = pilot.app.screen, Event()
        pilot.app.archive.thread.submit(is_free.wait, 60)
        burst(pilot, key)
        async with asyncio.timeout(30):  # `until` would wait for the app, which is busy.
            while "Warming up" not in screen_text(pilot):
                await pilot.app.wait_for_paint(menu)
        is_free.set()
        await settle(pilot)
        if pilot.app.screen is not menu:
            await press(pilot, "escape")
        assert "Quit" in screen_text(pilot)


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_the_game_and_the_level_change_in_place_by_mouse(size):
    async with running(app_at(), size) as pilot:
        for text in ("Connect 4  U", "+", "Level 3", "Level 1", "Play"):
            await click_text(pilot, text)
        assert re.search("Connect 4 against (Level 1 )?Newcomer", screen_text(pilot))


async def test_the_game_and_the_level_change_in_place_by_keys():
    async with running(app_at()) as pilot:
        await press(pilot, "right", "up", "left", "down", "enter")
        assert "Connect 4 against Level 1 Newcomer" in screen_text(pilot)


async def test_the_special_opponents_follow_the_levels_and_the_other_depths_are_left_out():
    async with running(app_at()) as pilot:
        await press(pilot, "v")
        assert "Lookahead" not in screen_text(pilot)
        for text in ("Trap setter", "Play"):
            await click_text(pilot, text)
        assert "against Trap setter" in screen_text(pilot)


TITLES = {
    "online": "Online",
    "course": "Lessons",
    "puzzle": "Puzzles",
    "daily": "Daily puzzle",
    "analysis": "Analysis board",
    "explorer": "explorer",
    "training": "Training",
    "history": "History",
    "stats": "Statistics",
    "settings": "Settings",
    "help": "Help",
}


@pytest.mark.parametrize("place", TITLES)
async def test_every_place_opens_by_its_key_and_from_its_group(place):
    async with running(app_at()) as pilot:
        await press(pilot, KEYS[place])
        assert TITLES[place].lower() in screen_text(pilot).splitlines()[0].lower()
    assert place == "help" or any(place in names for names in GROUPS.values())


@pytest.mark.parametrize(
    ("before", "clicked", "title"),
    [
        ("", "Connect 4  ", "Connect 4 against Level 2 Beginner"),
        ("down down", "Connect 4  ", "Connect 4 against Level 2 Beginner"),
        ("up", "Connect 4  ", "Connect 4 against Level 2 Beginner"),
        ("", "−", "Tic-tac-toe against Level 2 Beginner"),
    ],
)
async def test_enter_after_a_click_on_a_game_or_a_level_starts_it(before, clicked, title):
    async with running(app_at()) as pilot:
        await press(pilot, *before.split())
        await click_text(pilot, clicked)
        await press(pilot, "enter")
        assert title in screen_text(pilot)


async def test_enter_on_the_row_of_games_starts_the_one_that_is_chosen():
    async with running(app_at()) as pilot:
        await press(pilot, "up", "up", "right", "enter")
        assert "Connect 4 against" in screen_text(pilot)


async def test_a_refused_name_does_not_take_a_good_one_with_it():
    async with running(app_at(mode="pvp")) as pilot:
        await press(pilot, "s")
        await click_text(pilot, "Your name")
        burst(pilot, *"A" * 40, "down", *"Bob")
        await settle(pilot)
        assert "✗" in screen_text(pilot)
        await press(pilot, "escape")
        assert pilot.app.settings.names == ("", "Bob")


async def test_each_game_remembers_its_own_level():
    async with running(saved_app()) as pilot:
        await press(pilot, "up", "right", "right", "g", "left")
    async with running(saved_app()) as pilot:
        assert (pilot.app.settings.game, pilot.app.settings.opponent) == ("connect4", "easy")
        await press(pilot, "left")
        assert (pilot.app.settings.game, pilot.app.settings.opponent) == ("tictactoe", "hard")


async def test_a_difficulty_written_in_the_file_holds_for_the_saved_game(home):
    async with running(saved_app()) as pilot:
        await press(pilot, "g")
    file = home / "settings.toml"
    file.write_text(file.read_text().replace("[levels]", 'difficulty = "hard"\n[levels]'))
    settings, problems = load_settings()
    assert (settings.opponent, settings.opponent_in("tictactoe"), problems) == (
        "hard",
        "normal",
        [],
    )


async def test_the_options_of_one_run_are_not_saved():
    async with running(app_at(game="connect4", difficulty="hard", mode="cvc")) as pilot:
        await press(pilot, "s", "down", "down", "right")
    saved, _ = load_settings()
    assert (saved.game, saved.mode, saved.opponent) == ("tictactoe", "pvc", "normal")
    assert saved.opponent_in("connect4") == pilot.app.settings.opponent != "hard"


async def test_every_choice_is_remembered():
    async with running(app_at()) as pilot:
        await press(
            pilot,
            "s",
            "right",
            "down",
            "down",
            "left",
            "down",
            *["down", "left"] * 2,
            "down",
            "Z",
            "o",
        )
        await press(pilot, "down", "down", "left", "down", "@", "down", "q")
    expected = Settings("connect4", "pvc", "easy", {"tictactoe": "normal", "ultimate": "normal"})
    assert load_settings() == (
        expected._replace(
            symbol="O", first="random", symbols=("@", "q"), names=("Zo", ""), theme="textual-light"
        ),
        [],
    )


@pytest.mark.parametrize(
    ("keys", "hidden"),
    [
        ("s", "second_opponent learning"),
        ("s down right", "difficulty second_opponent learning coach symbol first banter"),
        ("s down left", "learning coach symbol first name_one name_two banter"),
        ("s down down left left left", "second_opponent"),
        ("2 s", "second_opponent learning"),
    ],
)
async def test_settings_shows_only_the_rows_that_apply(keys, hidden):
    async with running(app_at()) as pilot:
        await press(pilot, *keys.split())
        controls = pilot.app.screen.query("Choice, Field")
        assert {each.id for each in controls if not each.display} == set(hidden.split())


@pytest.mark.parametrize(
    ("key", "clicks", "title"),
    [
        ("enter", ["Play"], "against Level 3 Casual"),
        ("2", ["Two players"], "for two"),
        ("m", ["Even match"], ": Even match"),
        ("m", ["Level 3", "Even match"], ": Even match"),
    ],
)
async def test_each_kind_of_game_starts_at_once_and_leaves_play_as_it_was(key, clicks, title):
    async with running(app_at()) as pilot:
        await press(pilot, key)
        assert title in screen_text(pilot)
        await press(pilot, "escape")
        for text in clicks:
            await click_text(pilot, text)
        assert title in screen_text(pilot)
        assert pilot.app.settings == load_settings()[0] == Settings()


async def test_the_form_follows_a_change_from_the_palette():
    async with running(app_at()) as pilot:
        await press(pilot, "s", "ctrl+p", *"nord")
        await until(pilot, "Theme: nord")
        await press(pilot, "enter")
        await until(pilot, "‹ nord ›")


@pytest.mark.parametrize("place", ["Symbol for X", "X    "])
async def test_typing_after_a_click_on_a_field_or_its_label_replaces_its_text(place):
    async with running(app_at(), (60, 24)) as pilot:
        await press(pilot, "s")
        await click_text(pilot, place)
        await press(pilot, *"❤️")
        assert pilot.app.settings.symbols == ("❤", "O")
        assert pilot.app.focused.value == "❤"


async def test_a_bad_symbol_is_refused_with_its_cause_and_its_start_is_not_kept():
    async with running(app_at()) as pilot:
        await press(pilot, "s", "up", "up", "up", "O")
        assert "must differ" in screen_text(pilot)
        await press(pilot, "backspace", *"Ann", "escape")
    assert load_settings()[0].symbols == ("X", "O")


async def test_a_broken_file_is_reported_and_left_alone(home):
    (home / "settings.toml").write_text("[/]")
    async with running(saved_app(), (200, 40)) as pilot:
        await until(pilot, "settings.toml")
        await press(pilot, "g")
        await until(pilot, "Not saved")
    assert (home / "settings.toml").read_text() == "[/]"


async def test_a_wording_drawn_from_a_list_holds_still_and_repeats_under_a_seed(home):
    (home / "messages.toml").write_text(f"menu.play = {[f'Go{n:02}' for n in range(99)]}")
    seen = set()
    for _ in range(2):
        seed_wordings(7)
        async with running(app_at()) as pilot:
            for key in ("down", "up", "g"):
                await press(pilot, key)
                seen.add(screen_text(pilot).partition("Go")[2][:2])
    assert len(seen) == 1


async def test_the_palette_finds_a_command_by_name():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, "5", "ctrl+p", *"undo")
        await until(pilot, "Key: u")
        await press(pilot, "enter")
        await until(pilot, lambda: match_of(pilot).moves == ())


async def test_the_palette_offers_both_ways_of_a_pair_of_keys():
    async with running(app_at()) as pilot:
        await press(pilot, "e", "ctrl+p", *"depth -")
        await until(pilot, "Depth -")
        await press(pilot, "enter")
        await until(pilot, lambda: re.search(r"Depth . 8", screen_text(pilot)))


async def test_a_screen_that_is_open_further_down_is_not_opened_twice():
    async with running(app_at()) as pilot:
        await press(pilot, "s", "?", "ctrl+p", *"settings")
        await until(pilot, "Opponent, symbols")
        await press(pilot, "enter")
        await until(pilot, "Symbol for X")
        await settle(pilot)
        assert len(pilot.app.screen_stack) == 2


async def test_a_list_is_named_in_place_of_the_level():
    async with running(app_at()) as pilot:
        await click_text(pilot, "Your games")
        assert "Your games" in screen_text(pilot)
        assert "Level 3" not in screen_text(pilot)
        await press(pilot, "escape")
        assert "Level 3" in screen_text(pilot)


async def test_the_smallest_menu_still_offers_an_even_match():
    async with running(app_at(), (40, 12)) as pilot:
        assert "m Even match" in screen_text(pilot)


async def test_help_scrolls_a_row_for_each_hasty_key():
    async with running(app_at()) as pilot:
        await press(pilot, "?")
        burst(pilot, *"j" * 20)
        await settle(pilot)
        assert pilot.app.screen.query_one("ScrollArea").scroll_y == 20
