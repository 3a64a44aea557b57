"""Picking moves by key and by mouse."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual.app import App
from textual.reactive import var

from tests.helpers import offset_of, played
from tests.minimax import random_game
from tests.tui.board.stage import Stage, palette
from ttt_tui.games import CONNECT4, GAMES, TICTACTOE, ULTIMATE
from ttt_tui.rules import Side, name_of
from ttt_tui.shapes import NestedGrid
from ttt_tui.tui.board.cursor import legal_cursor, middle_move, step
from ttt_tui.tui.board.scene import Highlight, Note
from ttt_tui.tui.board.widget import Board

FREE_CHOICE = "511552255335"
"""The first side has won board 5, and has been sent there."""


@pytest.mark.parametrize(
    ("game", "start", "keys", "moves", "refusals"),
    [
        (TICTACTOE, "", "enter up up left space l j enter", "51", ["cell_taken"]),
        (TICTACTOE, "", "0 9", "9", ["no_such_move"]),
        (CONNECT4, "", "enter right right right right down enter 8", "47", ["no_such_move"]),
        (CONNECT4, "444444", "left enter", "", ["column_full"]),
        (CONNECT4, "444444", "enter", "5", []),
        (TICTACTOE, "56", "enter", "7", []),
        (TICTACTOE, "", "enter enter", "5", ["cell_taken"]),
        (ULTIMATE, "51", "1 1", "11", []),
        (ULTIMATE, "51", "1 5", "15", []),
        (ULTIMATE, "51", "1", "", []),
        (ULTIMATE, "51", "1 enter", "11", []),
        (ULTIMATE, "51", "1 escape 1 2", "12", []),
        (ULTIMATE, "", "5 1 9 5", "511995", []),
        (ULTIMATE, "", "enter enter", "5552", []),
        (ULTIMATE, "", "1 escape 9 2", "92", []),
        (ULTIMATE, "", "1 right right right enter", "16", []),
        (ULTIMATE, "51", "down down down right right enter", "19", []),
        (ULTIMATE, "55", "5 5 0", "", ["cell_taken", "no_such_pair"]),
        (ULTIMATE, FREE_CHOICE, "5 4 4", "44", ["board_closed"]),
    ],
    ids=lambda value: getattr(value, "key", None),
)
async def test_keys(game, start, keys, moves, refusals):
    stage = Stage(played(start, game))
    async with stage.run_test() as pilot:
        for key in keys.split():
            await pilot.press(key)
        assert name_of(*stage.board.match.moves) == start + moves
        assert (stage.refusals, stage.has_left) == (refusals, False)


async def test_typing_the_name_of_each_move_plays_exactly_that_game():
    moves = name_of(*random_game(ULTIMATE, Random(1))[:14])
    stage = Stage(played("", ULTIMATE))
    async with stage.run_test() as pilot:
        await pilot.press(*moves)
        assert (name_of(*stage.board.match.moves), stage.refusals) == (moves, [])


async def test_a_first_digit_is_not_carried_into_another_turn():
    stage = Stage(played("", ULTIMATE))
    async with stage.run_test() as pilot:
        await pilot.press("1")
        assert stage.board.picked_board == 0
        stage.board.match = played("51", ULTIMATE)
        stage.board.preview = False  # It is the other side's turn.
        await pilot.press("escape")
        assert (stage.board.picked_board, stage.has_left) == (None, True)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_the_cursor_is_on_a_legal_move_in_each_position_that_opens(game):
    stage, rng = Stage(played("", game)), Random(2)
    async with stage.run_test() as pilot:
        await pilot.press("enter")
        for _ in range(50):
            moves = random_game(game, rng)
            match = stage.board.match = played(name_of(*moves[: rng.randrange(len(moves))]), game)
            assert {stage.board.cursor, Board(match).cursor} <= set(match.position.legal_moves())


@pytest.mark.parametrize(("keys", "cursor"), [("", 5), ("left right", 4)])
async def test_the_other_sides_move_shifts_only_a_cursor_that_is_not_in_use(keys, cursor):
    stage = Stage(played(""))
    async with stage.run_test() as pilot:
        await pilot.press(*keys.split())
        stage.board.match = stage.board.match.play(Side.FIRST, 4)
        assert stage.board.cursor == cursor


async def test_its_inputs_can_be_bound_to_a_screens():
    class Parent(App):
        match, palette = var(played("5")), var(palette())
        notes, preview = var(dict), var(True)

        def compose(self):
            inputs = Parent.match, Parent.palette, Parent.notes, Parent.preview
            yield Board(played("")).data_bind(*inputs)

    async with Parent().run_test() as pilot:
        pilot.app.match, pilot.app.notes = played("51"), {8: Note(("Draw",), "=")}
        await pilot.pause()
        board = pilot.app.query_one(Board)
        assert (board.match.ply, board.preview) == (2, True)
        assert any("Draw" in line.text for line in board.render_lines(board.size.region))


async def test_after_the_end_enter_is_not_listed_but_still_reaches_the_screen():
    stage = Stage(played("1425"))
    async with stage.run_test() as pilot:
        assert stage.active_bindings["enter"].binding.show
        await pilot.press("3")
        await pilot.press("enter")
        assert not stage.active_bindings["enter"].binding.show
        assert stage.refusals == ["match_over"]


async def test_escape_is_the_screens_once_no_board_is_picked():
    stage = Stage(played("", ULTIMATE))
    async with stage.run_test() as pilot:
        await pilot.press("1", "escape", "escape")
        assert stage.has_left


@pytest.mark.parametrize("size", [(40, 9), (80, 20)])
@pytest.mark.parametrize(
    ("game", "moves"),
    [(TICTACTOE, "197"), (CONNECT4, "174"), (ULTIMATE, "199113")],
    ids=lambda value: getattr(value, "key", None),
)
async def test_a_click_plays_what_is_drawn_there(game, moves, size):
    stage = Stage(played("", game))
    stage.board.styles.padding = (0, 2)
    async with stage.run_test(size=size) as pilot:
        for move in game.parse(moves):
            await pilot.click(
                stage.board, offset_of(stage.board, move) + stage.board.gutter.top_left
            )
        await pilot.click(stage.board, (0, 0))
        assert (name_of(*stage.board.match.moves), stage.refusals) == (moves, [])


async def test_the_mouse_moves_the_cursor_only_within_the_board_in_play():
    stage = Stage(played("51", ULTIMATE))
    inside, outside = ULTIMATE.parse("13 99")
    async with stage.run_test() as pilot:
        await pilot.hover(stage.board, offset_of(stage.board, inside))
        await pilot.click(stage.board, offset_of(stage.board, outside))
        assert (stage.board.cursor, stage.refusals) == (inside, ["wrong_board"])


async def test_a_board_that_is_only_shown_takes_no_input():
    stage = Stage(played(""), playable=False)
    async with stage.run_test() as pilot:
        await pilot.click(stage.board, offset_of(stage.board, 4))
        await pilot.press("5")
        assert stage.board.match.moves == ()


def test_the_arrows_reach_the_middle_of_a_board_whose_edges_are_taken():
    match = played("12 21 14 41 16 61 18 81", ULTIMATE)
    corner, middle = ULTIMATE.parse("11 15")
    assert step(match, corner, 0, 1, None) == middle


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=40)
@given(rng=st.randoms(use_true_random=False))
def test_the_arrows_reach_every_legal_move(game, rng):
    moves = random_game(game, rng)
    match = played(name_of(*moves[: rng.randrange(len(moves))]), game)
    reached = [legal_cursor(match, middle_move(match))]
    for cursor in reached:
        steps = {step(match, cursor, *way, None) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        reached += steps - set(reached)
    expected = match.position.legal_moves() if isinstance(game.shape, NestedGrid) else game.moves
    assert set(reached) == set(expected)


async def test_what_was_marked_on_a_larger_board_is_harmless_on_a_smaller():
    stage = Stage(played("", ULTIMATE))
    async with stage.run_test() as pilot:
        note = Note(("!",), "!", "good")
        stage.board.highlight = Highlight(frozenset({80}), {80: note})
        stage.board.notes, stage.board.flags = {98: note}, {Side.FIRST: frozenset({80})}
        stage.board.match = played("")
        await pilot.pause()
        assert "9" in stage.text()
        assert "!" not in stage.text()
