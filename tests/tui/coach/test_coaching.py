"""The coach's keys in a game."""

import pytest

from tests.coach.plain import wins_at_once
from tests.helpers import (
    app_against,
    board_app,
    burst,
    lowest_move,
    match_of,
    press,
    running,
    screen_text,
    sql,
    until,
)
from tests.tui.coach.helpers import ULTIMATE_GAME, moves_shown, panel_text, record
from ttt_tui.errors import TttError


@pytest.mark.parametrize(
    ("game", "start", "key", "shown"),
    [
        ("tictactoe", "1425", "i", "Taking a win"),
        ("tictactoe", "1425", "e", "MAX"),
        ("tictactoe", "1425", "o", "Player 1 wins."),
        ("connect4", "4433", "a", "W2"),
        ("connect4", "4433", "w", "No cell would"),
        ("ultimate", "55", "ii", "◆"),
    ],
)
async def test_help_is_shown_and_marks_the_game(game, start, key, shown):
    async with running(board_app(game=game, mode="pvp")) as pilot:
        await press(pilot, *start, *key)
        assert shown in screen_text(pilot)
    assert sql("SELECT assisted FROM games") == [(1,)]


async def test_a_hint_first_names_the_idea_and_lights_its_area_and_then_shows_the_move():
    async with running(board_app("1413", game="connect4", mode="pvp")) as pilot:
        board = pilot.app.screen.board
        await press(pilot, "i")
        assert "Two with open ends" in panel_text(pilot)
        assert (board.highlight.area, board.notes) == ({36, 37, 38, 39, 40}, {})
        await press(pilot, "i")
        [move] = board.notes
        assert f"column {move + 1}" in panel_text(pilot).lower()
        await press(pilot, "x")
        assert pilot.app.screen.lesson.idea == "open_two"
        await press(pilot, "escape", "2")
        assert (board.highlight.area, board.notes) == (set(), {})


async def test_the_hint_and_the_line_agree_with_the_values_however_deep_they_went(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.widgets.coach_panel.USUAL_PLAYOUTS", 1)
    async with running(board_app("55", game="ultimate", mode="pvp")) as pilot:
        board = pilot.app.screen.board
        await press(pilot, "a")
        values = dict(board.notes)
        [best] = [move for move, note in values.items() if "◆" in note.lines]
        await press(pilot, "i")
        assert [move for move in values if board.notes[move] != values[move]] == [best]
        assert values[best].short in panel_text(pilot)
        await press(pilot, "o")
        assert match_of(pilot).moves[1] == best


async def test_values_and_threats_follow_the_game_and_a_hint_does_not():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, "i", "5")
        assert "◆" not in screen_text(pilot)
        await press(pilot, "a", "2")
        assert "Win in 3" in screen_text(pilot)
        await press(pilot, "a", "w", "1")
        assert "▲ Player 1: the bottom-right corner" in panel_text(pilot)
        assert (screen_text(pilot).count("▲"), "Loss in" in screen_text(pilot)) == (2, False)
        await press(pilot, "r", "y")
        assert not match_of(pilot).assisted


async def test_threats_tell_odd_rows_from_even():
    async with running(board_app("223344", game="connect4", mode="pvp"), (100, 30)) as pilot:
        await press(pilot, "w")
        assert "▲ Player 1: column 1, row 1 (odd); column 5, row 1 (odd)" in panel_text(pilot)
        assert "△ Player 2: column 1, row 2 (even)" in panel_text(pilot)


async def test_with_the_threats_it_says_which_rows_are_yours():
    async with running(board_app("4", game="connect4")) as pilot:
        await press(pilot, "w")
        assert "even rows for you." in panel_text(pilot)


async def test_a_hint_asked_for_too_early_comes_with_the_players_turn():
    async with running(app_against(lowest_move)) as pilot:
        burst(pilot, "5", "i")
        await until(pilot, "Press i for")
        assert moves_shown(pilot) == "51"


async def test_the_line_of_a_value_is_stepped_through_and_leaves_the_game_as_it_was():
    async with running(board_app("5", mode="pvp")) as pilot:
        await press(pilot, "a", "up", "left", "o")
        assert moves_shown(pilot).startswith("52")
        assert match_of(pilot).winner.mark == "X"
        assert "The top edge is not a best move." in panel_text(pilot)
        await press(pilot, "home", "left", "right")
        assert (moves_shown(pilot), "Move 1 of 6" in screen_text(pilot)) == ("52", True)
        await press(pilot, "escape")
        assert moves_shown(pilot) == "5"


async def test_only_what_is_proven_is_called_a_loss():
    async with running(board_app(ULTIMATE_GAME[:-4], game="ultimate", mode="pvp")) as pilot:
        said = record(pilot, pilot.app.screen.board, "notes")
        await press(pilot, "a")
        assert "About" in panel_text(pilot)
        notes = {move: note.short for move, note in said[-1].items()}
        position = match_of(pilot).position
        lost = {move for move in notes if wins_at_once(position.after(move))}
        assert lost == {move for move in notes if notes[move] == "L1"} != set()
        assert any(short.endswith("%") for short in notes.values())


async def test_an_engine_that_cannot_load_is_a_sentence(monkeypatch):
    def fail(*_):
        raise TttError("system", cause="no compiler")

    monkeypatch.setattr("ttt_tui.analysis.connect4.score_moves", fail)
    async with running(board_app(game="connect4", mode="pvp")) as pilot:
        await press(pilot, "i")
        assert "no compiler" in screen_text(pilot)
        assert "Thinking" not in screen_text(pilot)
