"""Input that is hasty, doubled, or typed on another keyboard."""

import asyncio
from types import SimpleNamespace

import pytest
from textual import events
from textual.css.query import NoMatches
from textual.screen import UPDATE_PERIOD
from textual.widgets import OptionList

from tests.helpers import (
    PATIENCE,
    app_against,
    app_at,
    board_app,
    burst,
    click_text,
    delivered,
    lowest_move,
    match_of,
    place_of,
    played,
    press,
    running,
    screen_text,
    send_click,
    settle,
    spot,
    store,
    thinks_until_stopped,
    until,
)
from ttt_tui.games import GAMES
from ttt_tui.rules import name_of
from ttt_tui.tui.input_rules import REPEAT_SECONDS, InputRules
from ttt_tui.tui.screens.play.game import GameScreen
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.workarounds.palette import UnsortedCommands


@pytest.fixture
def doubles(monkeypatch):
    """However slow the machine, a second press counts as a repeat."""
    monkeypatch.setattr("ttt_tui.tui.input_rules.REPEAT_SECONDS", 600)


async def double_click(pilot, place, at_once):
    send_click(pilot, *place)
    if not at_once:
        await settle(pilot)
    send_click(pilot, *place)
    await settle(pilot)


@pytest.mark.parametrize(
    ("keys", "game", "moves"),
    [
        ("p 5", "tictactoe", "5"),
        ("s l p 4", "connect4", "4"),
        ("enter 1 ? r 5 escape 2 u 3", "tictactoe", "13"),
        ("g g p s 5 5 1 9", "ultimate", "555119"),
        ("p 1 4 2 5 3 r 9 left up enter", "tictactoe", "95"),
    ],
)
async def test_a_burst_of_keys_acts_in_the_order_typed(keys, game, moves):
    async with running(app_at(mode="pvp")) as pilot:
        burst(pilot, *keys.split())
        await settle(pilot)
        assert (match_of(pilot).game.key, name_of(*match_of(pilot).moves)) == (game, moves)


async def test_digits_typed_ahead_of_the_computer_count(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.input_rules.TYPE_AHEAD_SECONDS", 600)
    monkeypatch.setattr("ttt_tui.tui.widgets.computer_player.REPLY_SECONDS", 600)
    async with running(app_against(lowest_move)) as pilot:
        pilot.app.animation_level = "full"
        burst(pilot, *"456")
        await settle(pilot)
        assert name_of(*match_of(pilot).moves) == "41526"


async def test_no_digit_is_carried_over_to_the_next_turn_of_ultimate(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.input_rules.TYPE_AHEAD_SECONDS", 600)
    monkeypatch.setattr("ttt_tui.tui.widgets.computer_player.REPLY_SECONDS", 600)
    async with running(app_against(lowest_move, GAMES["ultimate"])) as pilot:
        pilot.app.animation_level = "full"
        burst(pilot, *"5523")
        await delivered(pilot)
        assert name_of(*match_of(pilot).moves) == "55"


async def test_a_digit_that_has_waited_long_enough_is_refused_and_holds_nothing_up(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.input_rules.TYPE_AHEAD_SECONDS", 0)
    async with running(app_against(thinks_until_stopped)) as pilot:
        burst(pilot, "5", "1")
        await until(pilot, "Not yet")
        await press(pilot, "u")
        assert match_of(pilot).moves == ()


@pytest.mark.parametrize("keys", ["down enter enter", "pagedown pageup escape"])
async def test_a_burst_closes_the_palette_once(keys, doubles):
    async with running(board_app(mode="pvp")) as pilot:
        burst(pilot, "5", "ctrl+p", *keys.split())
        await settle(pilot)
        assert any(isinstance(screen, GameScreen) for screen in pilot.app.screen_stack)


async def test_a_command_that_is_typed_in_one_burst_runs(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.input_rules.TYPE_AHEAD_SECONDS", 600)
    async with running(board_app(mode="pvp")) as pilot:
        burst(pilot, "5", "ctrl+p", *"undo", "enter", "1")
        await settle(pilot)
        assert match_of(pilot).moves == (0,)


@pytest.mark.parametrize("size", [(40, 12), (60, 16), (80, 23), (80, 24)])
async def test_the_command_that_enter_would_run_is_always_in_view(size):
    async with running(app_at(), size) as pilot:
        await press(pilot, "ctrl+p")
        commands = pilot.app.screen.query_one(OptionList)
        for _ in range(commands.option_count):
            await press(pilot, "down")
            assert commands.highlighted_option.hit.text in screen_text(pilot)


async def test_the_palette_begins_with_the_screens_own_keys():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, "ctrl+p")
        commands = pilot.app.screen.query_one(OptionList)
        assert commands.options[0].hit.text == "Hint"


async def test_enter_in_the_palette_waits_for_a_slow_search(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.input_rules.TYPE_AHEAD_SECONDS", 600)
    may_search, search = asyncio.Event(), UnsortedCommands.search

    async def slow_search(provider, query):
        await may_search.wait()
        async for hit in search(provider, query):
            yield hit

    monkeypatch.setattr(UnsortedCommands, "search", slow_search)
    async with running(board_app(mode="pvp")) as pilot:
        burst(pilot, "5", "ctrl+p", *"undo", "enter")
        await until(pilot, lambda: "undo" in screen_text(pilot))
        await until(pilot, pilot.app.input_queue.events.empty)
        await pilot.pause()
        may_search.set()
        await settle(pilot)
        assert match_of(pilot).moves == ()


async def test_paging_the_palette_before_its_list_is_laid_out_is_harmless():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, "ctrl+p")
        palette = pilot.app.screen
        commands = palette.query_one(OptionList)
        commands.set_options(commands.options[:3])  # As each result of a search does.
        assert not await pilot.app.run_action("command_list('page_down')", palette)


async def test_a_search_that_fails_as_the_palette_closes_does_not_end_the_app():
    async def late_search():
        raise NoMatches

    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, "ctrl+p")
        pilot.app.screen.run_worker(late_search())
        await press(pilot, "escape", "5")
        assert match_of(pilot).moves == (4,)


async def test_a_screen_stops_its_workers_as_soon_as_it_is_closed():
    async with running(board_app(mode="pvp")) as pilot:
        worker = pilot.app.screen.board.run_worker(asyncio.Event().wait())
        await pilot.pause()
        closing = pilot.app.pop_screen()
        assert worker.is_cancelled
        await closing


class TestADialogThatGoesBeforeItsNextFrame:
    @staticmethod
    async def open_slow_dialog(pilot, monkeypatch):
        monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 3600)
        await pilot.app.push_screen(dialog := Dialog("Sure?"))
        await until(pilot, lambda: "Sure?" in screen_text(pilot) and not dialog._callbacks)
        await delivered(pilot)
        monkeypatch.setattr("textual.screen.UPDATE_PERIOD", UPDATE_PERIOD)
        dialog.refresh()
        return dialog

    @staticmethod
    async def until_a_frame_is_awaited(dialog):
        async with asyncio.timeout(PATIENCE):
            while dialog.message_queue_size or not dialog._callbacks:
                await asyncio.sleep(0)  # The pilot's own pause would paint that frame.

    @pytest.mark.parametrize("is_covered", [False, True], ids=["closed", "covered"])
    async def test_does_not_keep_the_computer_from_replying(self, monkeypatch, is_covered):
        async with running(app_against(lowest_move)) as pilot:
            app, game = pilot.app, pilot.app.screen
            dialog = await self.open_slow_dialog(pilot, monkeypatch)
            game.play_move(4)
            await self.until_a_frame_is_awaited(dialog)
            await (app.push_screen(Dialog("Quite sure?")) if is_covered else app.pop_screen())
            await settle(pilot)
            assert game.match.moves == (4, 0)

    async def test_does_not_hold_up_a_key(self, monkeypatch):
        monkeypatch.setattr("ttt_tui.tui.workarounds.input_queue.MAX_WAIT_SECONDS", 3600)
        async with running(board_app(mode="pvp")) as pilot:
            dialog = await self.open_slow_dialog(pilot, monkeypatch)
            burst(pilot, "5")
            await self.until_a_frame_is_awaited(dialog)
            await pilot.app.pop_screen()
            await settle(pilot)
            assert match_of(pilot).moves == (4,)


async def test_two_clicks_outside_the_palette_close_it_once():
    async with running(board_app(mode="pvp"), (100, 50)) as pilot:
        await press(pilot, "ctrl+p")
        await double_click(pilot, (1, 47), at_once=True)
        assert match_of(pilot).moves == ()


async def test_digits_typed_as_a_replay_opens_reach_it():
    store(played("14253"))
    async with running(app_at()) as pilot:
        await press(pilot, "y")
        burst(pilot, "enter", "2", "right")
        await settle(pilot)
        assert "Move 3 of 5." in screen_text(pilot)


async def test_a_click_as_statistics_change_view_is_harmless():
    store(played("14253"))
    async with running(app_at(), (120, 40)) as pilot:
        await press(pilot, "t")
        for y in (5, 10, 15):
            burst(pilot, "right")
            send_click(pilot, 60, y)
        await settle(pilot)
        assert "Statistics" in screen_text(pilot)


@pytest.mark.parametrize("at_once", [True, False])
class TestDoubleClicks:
    async def test_on_play_makes_no_move(self, doubles, at_once):
        async with running(app_at(mode="pvp")) as pilot:
            await double_click(pilot, place_of(pilot, "Play"), at_once)
            assert match_of(pilot).moves == ()

    @pytest.mark.parametrize("mode", ["pvp", "pvc"])
    async def test_on_a_column_drops_one_disc(self, doubles, at_once, mode):
        async with running(board_app(game="connect4", mode=mode)) as pilot:
            await double_click(pilot, spot(pilot, 2), at_once)
            assert match_of(pilot).ply == 1 + (mode == "pvc")

    async def test_on_the_way_back_goes_back_once(self, doubles, at_once):
        async with running(board_app(mode="pvp")) as pilot:
            await press(pilot, "5", "?")
            await double_click(pilot, place_of(pilot, "esc Back"), at_once)
            assert match_of(pilot).moves == (4,)

    async def test_on_a_group_only_opens_it(self, doubles, at_once):
        async with running(app_at()) as pilot:
            await double_click(pilot, place_of(pilot, "Level 3"), at_once)
            assert "Level 5" in screen_text(pilot)

    async def test_on_what_stays_in_place_count_twice(self, doubles, at_once):
        async with running(app_at()) as pilot:
            await double_click(pilot, place_of(pilot, "−"), at_once)
            assert pilot.app.settings.opponent == "easy"


async def test_a_held_enter_starts_a_game_and_no_more(doubles):
    async with running(app_at(mode="pvp")) as pilot:
        await press(pilot, *["enter"] * 4)
        assert match_of(pilot).moves == ()
        await press(pilot, "left", "enter", "enter", "right", "enter")
        assert match_of(pilot).moves == (3, 4)


@pytest.mark.parametrize(
    ("times", "is_screen", "admitted"),
    [
        ([0, 0.5, 0.53, 0.6, 0.7, 0.8, 1.5], True, [0, 1.5]),
        ([0, 0.3, 0.6, 0.9, 1.2], False, [0, 0.6, 1.2]),
        ([0, 0.4, 0.8], False, [0, 0.4, 0.8]),
    ],
)
def test_enter_that_is_held_acts_once_and_enter_that_is_meant_acts(
    times, is_screen, admitted, monkeypatch
):
    monkeypatch.setattr("ttt_tui.tui.input_rules.REPEAT_SECONDS", REPEAT_SECONDS)
    guard, found = InputRules(SimpleNamespace(size=(80, 24))), []
    for time in times:
        key = events.Key("enter", None)
        key.time = time
        if guard.admits(key):
            found.append(time)
            guard.note_new_screen() if is_screen else guard.note_new_content(time)
    assert found == admitted


@pytest.mark.parametrize(("play", "undo"), [("P", "U"), ("з", "г"), ("З", "Г")])
async def test_keys_work_with_caps_lock_and_in_cyrillic(play, undo):
    async with running(app_at(mode="pvp")) as pilot:
        await press(pilot, play, "1", "2", undo)
        assert match_of(pilot).moves == (0,)


async def test_such_keys_still_type_themselves():
    async with running(app_at()) as pilot:
        await press(pilot, "s")
        await click_text(pilot, "Your name")
        await press(pilot, *"Qйq")
        assert pilot.app.settings.names[0] == "Qйq"


@pytest.mark.parametrize("key", ["Q", "й", "ctrl+c", "ctrl+с", "ctrl+ψ", "ctrl+\u05d1"])
async def test_there_is_a_way_out_in_any_layout(key):
    async with running(app_at()) as pilot:
        burst(pilot, key)
        await until(pilot, lambda: pilot.app.return_code == 0)


async def test_ctrl_with_another_letter_of_any_layout_does_not_quit():
    async with running(app_at()) as pilot:
        await press(pilot, "ctrl+α", "ctrl+ж", "ctrl+é", "ctrl+π")
        assert "Search for a command" in screen_text(pilot)


async def test_keys_typed_after_quitting_do_nothing():
    async with running(board_app(mode="pvp")) as pilot:
        referee = pilot.app.screen.referee
        burst(pilot, *"5q1234" * 20)
        await until(pilot, lambda: pilot.app.return_code == 0)
    assert referee.match.moves == (4,)


async def test_ctrl_c_copies_a_selection_and_quits_without_one():
    async with running(app_at(names=("Ann", ""))) as pilot:
        await press(pilot, "s")
        await click_text(pilot, "Ann")
        await press(pilot, "ctrl+c")
        assert (pilot.app.clipboard, pilot.app.return_code) == ("Ann", None)
        burst(pilot, "ctrl+c")
        await until(pilot, lambda: pilot.app.return_code == 0)


async def test_a_window_that_loses_the_focus_keeps_its_keys():
    async with running(board_app(mode="pvp")) as pilot:
        pilot.app.post_message(events.AppBlur())
        await settle(pilot)
        assert pilot.app.focused is pilot.app.screen.board
        await press(pilot, "5")
        assert match_of(pilot).moves == (4,)


async def test_a_window_too_small_gets_a_note_and_no_input_until_it_grows():
    async with running(board_app(mode="pvp"), (39, 12)) as pilot:
        assert "at least" in screen_text(pilot)
        burst(pilot, "1")
        await delivered(pilot)
        await pilot.resize_terminal(40, 12)
        await until(pilot, "Player 1 to move")
        await press(pilot, "9")
        assert match_of(pilot).moves == (8,)
