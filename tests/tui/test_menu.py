"""Getting about the app, and changing the settings."""

import re

import pytest

from tests.helpers import (
    CONNECT4,
    ROOT,
    TICTACTOE,
    app_at,
    board_app,
    burst,
    click_text,
    match_of,
    press,
    running,
    screen_text,
    until,
)
from ttt_tui.config.settings import CHOICES, Settings, load_settings
from ttt_tui.text import catalogue
from ttt_tui.tui.app import TttApp
from ttt_tui.tui.screens.game import GameScreen


async def test_one_key_plays_and_escape_comes_back():
    async with running(app_at(difficulty="hard")) as pilot:
        await press(pilot, "enter")
        assert "Tic-tac-toe against hard" in screen_text(pilot)
        await press(pilot, "escape", "g", "p")
        assert match_of(pilot).game is CONNECT4


async def test_the_menu_works_by_mouse():
    async with running(app_at()) as pilot:
        await click_text(pilot, "Help")
        assert "On the board" in screen_text(pilot)
        await click_text(pilot, "Back")
        await click_text(pilot, "Settings")
        await click_text(pilot, "normal")
        assert pilot.app.settings.difficulty == "hard"


async def test_every_choice_is_remembered():
    async with running(app_at()) as pilot:
        await pilot.press("s", "right", "down", *["down", "left"] * 4)
        await pilot.press("down", "@", "down", "q", "down", "Z", "o")
    assert load_settings() == (
        Settings("connect4", "pvc", "easy", "O", "random", ("@", "q"), ("Zo", ""), "textual-light"),
        [],
    )


async def test_only_what_was_changed_on_screen_is_saved():
    async with running(app_at(difficulty="hard", mode="cvc")) as pilot:
        await pilot.press("g")
    assert load_settings()[0] == Settings(game="connect4")


async def test_choices_that_do_not_apply_are_disabled():
    async with running(app_at()) as pilot:
        await press(pilot, "s", "down", "right")
        disabled = {each.id for each in pilot.app.screen.query("Choice, Field") if each.disabled}
        assert disabled == {"difficulty", "learning", "symbol", "first"}


async def test_a_bad_symbol_is_refused_with_its_cause():
    async with running(app_at()) as pilot:
        await pilot.press("s", *["down"] * 6, "O")
        await until(pilot, "must differ")
        assert pilot.app.settings.symbols == ("X", "O")


async def test_new_settings_wait_for_a_game_in_progress_to_be_restarted():
    async with running(board_app()) as pilot:
        await press(pilot, "5", "s", "right", "escape")
        assert len(match_of(pilot).moves) == 2
        assert "press r" in screen_text(pilot)
        await press(pilot, "r")
        assert match_of(pilot).game is CONNECT4
        await press(pilot, "s", "right", "escape")
        assert match_of(pilot).game is TICTACTOE


async def test_a_broken_file_is_reported_and_left_alone(home):
    (home / "settings.toml").write_text("[/]")
    settings, problems = load_settings()
    async with running(TttApp(settings, problems), (200, 40)) as pilot:
        await until(pilot, "settings.toml")
        await pilot.press("g")
        await until(pilot, "Not saved")
    assert (home / "settings.toml").read_text() == "[/]"


async def test_the_palette_finds_a_command_by_name():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, "5", "ctrl+p", *"undo")
        await until(pilot, "Key: u")
        await press(pilot, "enter")
        await until(pilot, lambda: match_of(pilot).moves == ())


async def test_the_whole_app_can_be_translated():
    messages = catalogue().messages
    messages.update({key: ["§"] for key in messages})
    allowed = {
        "ttt",
        "esc",
        "ctrl",
        "hjkl",
        "space",
        "depth",
        *"-".join(CHOICES["difficulty"] + CHOICES["theme"]).split("-"),
    }
    async with running(app_at(mode="pvp"), (120, 60)) as pilot:
        for keys in ("", "s", "escape ?", "escape p 1 4 2 5 3"):
            await press(pilot, *keys.split())
            assert set(re.findall(r"[A-Za-z]{3,}", screen_text(pilot))) <= allowed


async def test_the_start_of_a_refused_text_is_not_kept():
    async with running(app_at()) as pilot:
        await press(pilot, "s", *["down"] * 6, *"Ann", "escape")
    assert load_settings()[0].symbols == ("X", "O")


async def test_a_new_name_keeps_the_score():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, *"14253", "s", "up", "B", "escape")
        assert match_of(pilot).players[1].name == "B"
        assert pilot.app.screen.score == {"X": 1}


async def test_a_screen_that_is_open_further_down_is_not_opened_twice():
    async with running(app_at()) as pilot:
        await press(pilot, "s", "?", "ctrl+p", *"settings")
        await until(pilot, "Opponent, symbols")
        await press(pilot, "enter")
        await until(pilot, "Difficulty")
        assert len(pilot.app.screen_stack) == 2


@pytest.mark.parametrize(
    ("keys", "game", "moves"),
    [
        ("p 5", "tictactoe", (4,)),
        ("s l p 4", "connect4", (3,)),
        ("enter 1 ? r 5 escape 2 u 3", "tictactoe", (0, 2)),
    ],
)
async def test_a_burst_of_keys_acts_in_the_order_typed(keys, game, moves):
    async with running(app_at(mode="pvp")) as pilot:
        burst(pilot, *keys.split())
        await until(
            pilot,
            lambda: isinstance(pilot.app.screen, GameScreen) and match_of(pilot).moves == moves,
        )
        assert match_of(pilot).game.key == game


async def test_a_key_that_comes_before_the_first_frame_leaves_nothing_waiting_for_it():
    class Hasty(TttApp):
        CSS_PATH = ROOT / "ttt_tui" / "tui" / "app.tcss"

        def on_ready(self):
            self.screen.refresh()  # The menu is still to be painted when the key covers it.
            self.call_later(self.simulate_key, "p")

    async with running(Hasty(Settings(first="computer"))) as pilot:
        await until(pilot, "Your turn")
