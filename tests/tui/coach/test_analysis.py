"""The analysis board."""

import re

import pytest
from textual.events import Paste

from tests.helpers import (
    app_at,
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
    ttt,
)
from tests.tui.coach.helpers import moves_shown, panel_text
from ttt_tui.games import GAMES
from ttt_tui.tui.screens.coach.analysis import AnalysisScreen


async def paste(pilot, text):
    pilot.app.post_message(Paste(text))
    await settle(pilot)


async def test_both_sides_are_played_with_live_values_and_variations_are_kept():
    async with running(app_at()) as pilot:
        await press(pilot, "a", "5", "2")
        assert "X: Win in 3." in panel_text(pilot)
        await press(pilot, "1", "u", "u", "1", "9")
        assert "Variations Move 1: X5 O2 X1 ▸ Move 2: O1 X9" in panel_text(pilot)
        await press(pilot, "n", ".")
        assert moves_shown(pilot) == "521"
        await click_text(pilot, "O1 X9")
        assert moves_shown(pilot) == "51"
        await press(pilot, "d", "end", "c")
        assert (pilot.app.clipboard, "Variations" in panel_text(pilot)) == ("521", False)
        await press(pilot, "5")
        assert "taken" in screen_text(pilot)
        await press(pilot, "g", "g", "5")
        assert "pick a cell in board 5" in screen_text(pilot)
        await press(pilot, "g")
        assert moves_shown(pilot) == "521"
    assert ttt("history", "--json").stdout == ""


async def test_variations_outlast_a_review_and_the_way_back_from_it():
    async with running(app_at()) as pilot:
        await press(pilot, "a", "5", "2", "u", "1", "v", "b")
        assert "Move 1: X5 O2 ▸ Move 2: O1" in panel_text(pilot)
        await press(pilot, "escape")
        assert "Review" in screen_text(pilot).splitlines()[0]
        await press(pilot, "escape")
        assert "Move 1: X5 O2 ▸ Move 2: O1" in panel_text(pilot)


async def test_every_line_can_be_reached_by_key_and_by_click():
    lines = {"4453672": "Move 1: X4 O4 X5", "445333": "Move 5: X3 O3", "445334": "Move 6: O4"}
    async with running(screen_app(AnalysisScreen, game="connect4"), (100, 30)) as pilot:
        await paste(pilot, "4453")
        await press(pilot, *"672uuu33u4")
        for line in lines:
            await press(pilot, "n", "end")
            assert moves_shown(pilot) == line
        await press(pilot, "u", "u", "n")  # From the fork itself.
        assert moves_shown(pilot) == "44536"
        for line, row in reversed(lines.items()):
            await click_text(pilot, row)
            await press(pilot, "end")
            assert moves_shown(pilot) == line


async def test_a_position_is_pasted_or_typed_and_a_bad_one_changes_nothing():
    async with running(screen_app(AnalysisScreen, game="connect4")) as pilot:
        await paste(pilot, "d1 d2\ne1")
        assert moves_shown(pilot) == "445"
        await paste(pilot, "4453 -2")
        assert (moves_shown(pilot), "score" in screen_text(pilot)) == ("445", True)
        await press(pilot, "f", "8", "enter")
        assert "✗" in screen_text(pilot)
        await press(pilot, "backspace", "1", "2", "enter")
        assert moves_shown(pilot) == "12"


async def test_a_line_is_reviewed_explored_and_played_on_against_any_level():
    async with running(screen_app(lambda: AnalysisScreen(played("5214"), 2))) as pilot:
        await press(pilot, "v")
        assert "Move 4 of 4." in screen_text(pilot)
        await press(pilot, "escape", "e")
        assert "Search explorer" in screen_text(pilot)
        await press(pilot, "escape", "p")
        await click_text(pilot, "Level 5")
        match = match_of(pilot)
        assert (match.start_ply, [each.opponent for each in match.players]) == (2, [None, "hard"])


async def test_entering_the_position_of_the_game_in_progress_counts_as_help():
    store(played("521"))
    async with running(screen_app(AnalysisScreen)) as pilot:
        await press(pilot, "1", "2")
        await pilot.app.archive.exists()
        assert sql("SELECT assisted FROM games") == [(0,)]
        await press(pilot, "5")
    assert sql("SELECT assisted FROM games") == [(1,)]


def test_the_command_checks_its_position_before_it_needs_a_terminal():
    refused = ttt("board", "--game", "connect4", "4", "8")
    assert (refused.returncode, "Move 2" in refused.stderr) == (2, True)


async def test_the_best_line_does_not_start_at_a_cursor_that_was_never_moved():
    async with running(app_at()) as pilot:
        await press(pilot, "a")
        await paste(pilot, "19")
        await press(pilot, "o")
        assert "Both sides play their best moves" in panel_text(pilot)
        assert match_of(pilot).winner.mark == "X"


@pytest.mark.parametrize("keys", ["", "f"], ids=["on-the-board", "in-the-box"])
async def test_a_solvers_link_switches_to_connect4(keys):
    async with running(app_at()) as pilot:
        await press(pilot, "a", *keys)
        await paste(pilot, "https://solver.example/?pos=4453")
        if keys:
            await press(pilot, "enter")
        assert (match_of(pilot).game.key, moves_shown(pilot)) == ("connect4", "4453")


async def test_the_players_are_called_by_their_new_symbols():
    async with running(app_at()) as pilot:
        await press(pilot, "a")
        pilot.app.change_settings(symbols=("A", "B"))
        await settle(pilot)
        assert "A: Draw." in panel_text(pilot)


@pytest.mark.parametrize("game", GAMES)
async def test_the_position_box_accepts_its_own_example(game):
    async with running(screen_app(AnalysisScreen, game=game)) as pilot:
        await press(pilot, "f")
        assert ("solver" in screen_text(pilot)) == (game == "connect4")
        example = re.search(r"such as ([\d ]+)\.", screen_text(pilot))[1]
        await paste(pilot, example)
        await press(pilot, "enter")
        assert moves_shown(pilot) == example.replace(" ", "")
