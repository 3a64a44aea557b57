"""The explorer and its stepping."""

from threading import Event

from tests.helpers import (
    PATIENCE,
    burst,
    match_of,
    played,
    press,
    running,
    screen_app,
    screen_text,
    settle,
    until,
)
from tests.tui.coach.helpers import moves_shown
from ttt_tui.explorer import minimax, stepping
from ttt_tui.games import CONNECT4, TICTACTOE, ULTIMATE
from ttt_tui.rules import name_of
from ttt_tui.tui.screens.coach.explorer import ExplorerScreen


def exploring(moves, size=(80, 24), game=TICTACTOE):
    return running(screen_app(lambda: ExplorerScreen(played(moves, game))), size)


def words(pilot):
    return " ".join(screen_text(pilot).split())


async def test_it_compares_counts_in_full_in_the_smallest_window_and_gives_up_on_too_many(
    monkeypatch,
):
    async with exploring("51", (40, 12)) as pilot:
        await press(pilot, "x")
        assert "with pruning, 6,812 without." in words(pilot)
        monkeypatch.setattr("ttt_tui.explorer.recording.MAX_NODES", 1000)
        await press(pilot, "u")
        assert "Stopped after 1,000 nodes" in words(pilot)
        burst(pilot, *["minus"] * 7)
        await settle(pilot)
        await press(pilot, "down", "f")
        assert "without pruning: 50." in words(pilot)


async def test_a_branch_opens_to_show_its_cut_offs_beside_its_board():
    async with exploring("519") as pilot:
        await press(pilot, "down", "down", "down", "right", "down", "down")
        assert "✂" in screen_text(pilot)
        assert len(moves_shown(pilot)) == 5 - (
            "✂" in pilot.app.screen.search_tree.selected_row.label
        )
        await press(pilot, "left", "left")
        assert ("✂" in screen_text(pilot), len(moves_shown(pilot))) == (False, 4)


async def test_steps_go_forward_and_back_and_end_in_the_finished_tree():
    async with exploring("125479") as pilot:
        finished = screen_text(pilot)
        await press(pilot, "n")
        assert "MAX moves first" in words(pilot)
        await press(pilot, "n")
        second = screen_text(pilot)
        assert "MAX tries the top-right corner" in words(pilot)
        burst(pilot, "n", "m", "c", "b", "b", "b")
        await settle(pilot)
        assert screen_text(pilot) == second
        await press(pilot, "n")
        assert "so α rises" in words(pilot)
        await press(pilot, "c")
        assert "The other moves are skipped." in words(pilot)
        while "The search is over" not in words(pilot):
            await press(pilot, "n")
        assert screen_text(pilot).splitlines()[:-1] == finished.splitlines()[:-1]


async def test_it_says_whose_pieces_max_has():
    async with exploring("5") as pilot:
        assert "MAX is O MIN is X" in words(pilot)
        await press(pilot, "u")
        assert "MAX is X MIN is O" in words(pilot)


async def test_a_slow_step_or_a_slow_branch_shows_that_it_is_searching(monkeypatch):
    may_end, explore = Event(), stepping.explore

    def slowly(*arguments):
        may_end.wait(PATIENCE)
        return explore(*arguments)

    async with exploring("519") as pilot:
        for module in minimax, stepping:
            monkeypatch.setattr(module, "explore", slowly)
        for keys in ("down", "right"), ("n", "n"):
            may_end.clear()
            burst(pilot, *keys)
            await until(pilot, "Searching…")
            may_end.set()
            await settle(pilot)
            assert "Searching…" not in words(pilot)


async def test_a_step_and_a_new_root_in_one_burst_act_in_that_order():
    async with exploring("") as pilot:
        await press(pilot, "n", "n", "n")
        burst(pilot, "n", "f")
        await settle(pilot)
        assert pilot.app.screen.root.ply == 3
        assert "Nodes with pruning" in words(pilot)


async def test_a_move_that_is_cut_off_is_not_shown_as_played():
    async with exploring("125479") as pilot:
        await press(pilot, "n", "c")
        row = pilot.app.screen.search_tree.selected_row
        assert "✂" in row.label
        assert row.name not in name_of(*match_of(pilot).moves)


async def test_ultimate_opens_on_monte_carlo_search_which_steps_and_steps_back():
    async with exploring("55", game=ULTIMATE) as pilot:
        assert "No playout has been run yet" in words(pilot)
        await press(pilot, "i", "home")
        assert "The only playout so far" in words(pilot)
        burst(pilot, "m", "c", "x")
        await settle(pilot)
        overview = screen_text(pilot)
        assert "of the 1,111 playouts" in words(pilot)
        assert sum(int(note.lines[0]) for note in pilot.app.screen.board.notes.values()) == 1111
        await press(pilot, "n", "n", "n")
        assert ("3. Simulate" in words(pilot), bool(match_of(pilot).outcome)) == (True, True)
        burst(pilot, "n", "x", "b", "b", "b", "b", "b")
        await settle(pilot)
        assert screen_text(pilot) == overview
        await press(pilot, "n", "n", "n", "f", "n")
        assert "The game is over, so there is nothing to search" in words(pilot)
        await press(pilot, "u", "s")
        assert "Nodes with pruning" in words(pilot)


async def test_keys_typed_ahead_act_on_the_tree_that_is_on_its_way():
    async with exploring("55", game=ULTIMATE) as pilot:
        burst(pilot, "u", "x", "u", "i")
        await settle(pilot)
        assert "The path of playout 1:" in words(pilot)
        burst(pilot, "m", "down", "down")
        await settle(pilot)
        assert pilot.app.screen.search_tree.cursor_line == 2


async def test_help_explains_the_keys_for_stepping_before_any_step():
    async with exploring("519") as pilot:
        await press(pilot, "question_mark")
        assert "c While stepping, go on to the next cut-off" in words(pilot)
        assert "u Search again from one move earlier" in words(pilot)


async def test_the_board_keeps_its_room_down_to_depth_6():
    async with exploring("", game=CONNECT4) as pilot:
        size = pilot.app.screen.board.size
        await press(pilot, "plus", "plus")
        assert pilot.app.screen.board.size == size
