"""Puzzles on screen, and what they remember."""

from datetime import date

import pytest

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    app_at,
    burst,
    match_of,
    played,
    press,
    running,
    screen_app,
    screen_text,
    send_click,
    settle,
    spot,
    sql,
    store,
    until,
)
from tests.storage.helpers import locked
from tests.tui.coach.helpers import moves_shown, panel_text
from ttt_tui.games import GAMES
from ttt_tui.practice.course import ideas_in_order
from ttt_tui.rules import name_of
from ttt_tui.tui.screens.coach.puzzles import PuzzleScreen


def options(pilot):
    return pilot.app.screen.run.attempt.analysis.options


async def click(pilot, move):
    send_click(pilot, *spot(pilot, move))
    await settle(pilot)


async def solve(pilot):
    while "Solved" not in screen_text(pilot):
        await click(pilot, pilot.app.screen.run.attempt.analysis.best[-1].move)


@pytest.mark.parametrize("game", GAMES)
async def test_a_streak_raises_the_level_and_a_wrong_move_ends_it(game):
    async with running(screen_app(PuzzleScreen, game=game)) as pilot:
        for _ in range(3):
            await solve(pilot)
            await press(pilot, "enter")
        assert "Difficulty: 3" in panel_text(pilot)
        assert "Streak: 3 Best streak: 3" in panel_text(pilot)
        await click(pilot, min(options(pilot), key=lambda each: each.chance).move)
        assert "try again" in screen_text(pilot)
        assert "Streak: 0 Best streak: 3" in panel_text(pilot)


async def test_each_game_remembers_its_own_progress_and_help_ends_the_streak():
    async with running(app_at()) as pilot:
        await press(pilot, "z", "plus")
        assert "Difficulty: 2 of 3" in panel_text(pilot)
        await solve(pilot)
    async with running(app_at()) as pilot:
        await press(pilot, "z")
        assert "Win in 3" in panel_text(pilot)
        assert "Difficulty: 3 of 3 ● ● ● Streak: 1 Best streak: 1" in panel_text(pilot)
        await press(pilot, "a")
        assert "Streak: 0 Best streak: 1" in panel_text(pilot)
        assert "◆" in screen_text(pilot)
        await press(pilot, "g")
        assert "Difficulty: 1 of 7 ● ○ ○ ○ ○ ○ ○ Streak: 0 Best streak: 0" in panel_text(pilot)
        assert "◆" not in screen_text(pilot)


async def test_a_double_click_and_a_repeated_enter_play_nothing_unseen(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.input_rules.REPEAT_SECONDS", 60)
    async with running(screen_app(PuzzleScreen, game="connect4")) as pilot:
        right = pilot.app.screen.run.attempt.analysis.best[0].move
        await click(pilot, right)
        await click(pilot, right)
        assert "Solved" in screen_text(pilot)
        burst(pilot, "enter", "enter")
        await settle(pilot)
        await press(pilot, "enter")
        attempt = pilot.app.screen.run.attempt
        assert (attempt.state, attempt.moves) == ("asked", attempt.puzzle.moves)
        assert "Streak: 1" in panel_text(pilot)


async def test_the_commonest_mistake_comes_up_for_practice():
    store(played("152397", players=AGAINST_COMPUTER))
    async with running(screen_app(PuzzleScreen)) as pilot:
        await press(pilot, "n", "n")
        assert any(words in panel_text(pilot) for words in ("your own games", "Blocking a threat"))


async def test_one_kind_of_mistake_can_be_practised_from_the_start():
    async with running(screen_app(lambda: PuzzleScreen(idea="double_threat"))) as pilot:
        assert "Practice: The double threat" in panel_text(pilot)


async def test_an_idea_is_chosen_from_a_list_and_a_miss_and_a_solve_name_it_and_light_it():
    async with running(screen_app(PuzzleScreen, game="connect4")) as pilot:
        await press(
            pilot, "t", *["down"] * (1 + ideas_in_order(CONNECT4).index("stacked_threats")), "enter"
        )
        assert "Practice: Stacked threats" in panel_text(pilot)
        assert not pilot.app.screen.board.highlight.area
        await click(pilot, min(options(pilot), key=lambda each: each.chance).move)
        assert "Not that one" in panel_text(pilot)
        assert match_of(pilot).ply > len(pilot.app.screen.attempt.moves)
        await press(pilot, "enter")
        assert "Stacked threats With one threat above another" in panel_text(pilot)
        assert pilot.app.screen.board.highlight.area
        await solve(pilot)
        assert pilot.app.screen.board.highlight.area & match_of(pilot).outcome.cells
        await press(pilot, "x")
        assert "Lesson 6: Stacked threats" in screen_text(pilot)


async def test_showing_the_threats_says_at_once_that_it_ends_the_streak():
    async with running(screen_app(PuzzleScreen)) as pilot:
        await press(pilot, "w")
        assert "Help counts as a miss" in screen_text(pilot)


async def test_a_player_who_has_beaten_level_5_does_not_start_at_a_win_in_one():
    computer = AGAINST_COMPUTER[1]._replace(opponent="depth-4")
    store(played("4455667", GAMES["connect4"], (AGAINST_COMPUTER[0], computer)))
    async with running(screen_app(PuzzleScreen, game="connect4")) as pilot:
        assert "Win in 3" in panel_text(pilot)


async def test_the_daily_puzzle_gives_a_line_to_share_and_leads_on_to_the_others():
    async with running(screen_app(lambda: PuzzleScreen(date(2027, 1, 2)))) as pilot:
        assert (moves_shown(pilot), "Copy" in screen_text(pilot)) == ("1459", False)
        await press(pilot, "6", "2")
        assert "Now win in 1" in screen_text(pilot)
        await solve(pilot)
        await press(pilot, "c")
        assert pilot.app.clipboard == "ttt daily 2027-01-02 · Tic-tac-toe · Win in 2 · ✗✓"
        await press(pilot, "enter")
        assert "Streak: 0" in panel_text(pilot)
        await press(pilot, "d", "g")
        assert "Daily puzzle: Connect 4" in screen_text(pilot)
        assert match_of(pilot).moves


@pytest.mark.parametrize(("keys", "tries"), [("67", "✗✗✓"), ("a", "✗✓"), ("n", "✓")])
async def test_leaving_the_daily_puzzle_keeps_wrong_tries_and_help_and_costs_nothing(keys, tries):
    def daily_app():
        return screen_app(lambda: PuzzleScreen(date(2027, 1, 2)))

    async with running(daily_app()) as pilot:
        await press(pilot, *keys)
    async with running(daily_app()) as pilot:
        assert f"Wrong tries: {tries.count('✗')}" in panel_text(pilot)
        await solve(pilot)
        await press(pilot, "c")
        assert pilot.app.clipboard.endswith(f" · {tries}")


async def test_a_daily_solve_outlives_an_older_puzzle_screen_and_a_restart():
    day = date(2027, 1, 2)
    async with running(screen_app(PuzzleScreen)) as pilot:
        pilot.app.push_screen(PuzzleScreen(day))
        await until(pilot, "Wrong tries")
        await solve(pilot)
        await press(pilot, "escape", "n")
    async with running(screen_app(lambda: PuzzleScreen(day))) as pilot:
        assert "Solved" in screen_text(pilot)
        await press(pilot, "c")
        assert pilot.app.clipboard == "ttt daily 2027-01-02 · Tic-tac-toe · Win in 2 · ✓"


async def test_a_wrong_try_that_met_a_lock_is_saved_and_no_warning_is_left(monkeypatch):
    monkeypatch.setattr("ttt_tui.storage.archive.PATIENCE", 0)
    store()
    async with running(screen_app(lambda: PuzzleScreen(date(2027, 1, 2)))) as pilot:
        with locked():
            await press(pilot, "6")
            await until(pilot, "not being saved")
    assert sql("SELECT kind, daily FROM puzzle_events") == [("wrong", "2027-01-02")]
    assert (pilot.app.problems, pilot.app.save_error) == ([], None)


async def test_after_midnight_the_daily_key_opens_the_new_days_puzzle(monkeypatch):
    async with running(screen_app(lambda: PuzzleScreen(date(2027, 1, 2)))) as pilot:
        monkeypatch.setattr(f"{PuzzleScreen.__module__}.today", lambda: date(2027, 1, 3))
        await press(pilot, "d")
        assert "2027-01-03" in panel_text(pilot)


async def test_show_me_marks_only_the_answer_and_costs_a_daily_puzzle_one_try():
    async with running(screen_app(lambda: PuzzleScreen(date(2027, 1, 2)))) as pilot:
        screen = pilot.app.screen
        await press(pilot, "a")
        assert tuple(screen.board.notes) == screen.run.attempt.right_moves
        assert "Help counts as a wrong try." in screen_text(pilot)
        await click(pilot, screen.run.attempt.right_moves[0])
        assert (screen.board.notes, "Now win in 1" in screen_text(pilot)) == ({}, True)


@pytest.mark.parametrize(
    "keys",
    [("escape", "z"), ("d", "n"), ("g", "g", "g"), ("t", "down", "enter"), ("plus", "escape", "z")],
    ids="".join,
)
async def test_no_way_of_leaving_exchanges_a_puzzle_and_keeps_the_streak(keys):
    async with running(app_at()) as pilot:
        await press(pilot, "z")
        await solve(pilot)
        await press(pilot, "enter")
        dealt = pilot.app.screen.run.attempt.puzzle
        await press(pilot, *keys)
        assert pilot.app.screen.run.attempt.puzzle[:4] == dealt[:4]
        assert "Streak: 1" in panel_text(pilot)
        await press(pilot, "n")
        assert ("Streak: 0" in panel_text(pilot), match_of(pilot).moves == dealt.moves) == (
            True,
            False,
        )


async def test_a_newcomer_meets_every_difficulty():
    async with running(screen_app(PuzzleScreen, game="connect4")) as pilot:
        levels = []
        for _ in range(4):
            levels.append(pilot.app.screen.run.progress.level)
            await solve(pilot)
            await press(pilot, "enter")
        assert levels == [1, 2, 3, 3]


async def test_every_refused_move_of_a_daily_puzzle_counts():
    async with running(
        screen_app(lambda: PuzzleScreen(date(2027, 1, 2)), game="connect4")
    ) as pilot:
        attempt = pilot.app.screen.run.attempt
        wrong = [each.move for each in options(pilot) if each.move not in attempt.right_moves]
        await press(pilot, *map(name_of, wrong))
        assert f"Wrong tries: {len(wrong)}" in panel_text(pilot)


async def test_in_ultimate_a_refused_move_leaves_no_board_chosen():
    async with running(
        screen_app(lambda: PuzzleScreen(date(2027, 1, 3)), game="ultimate")
    ) as pilot:
        await press(pilot, "4", "2", "4")
        assert "Wrong tries: 1" in panel_text(pilot)
        assert "pick a cell in board 4" in screen_text(pilot)


async def test_a_solved_puzzle_is_stepped_back_through_and_opened_on_the_analysis_board():
    async with running(screen_app(PuzzleScreen)) as pilot:
        await press(pilot, "plus")
        start = moves_shown(pilot)
        await solve(pilot)
        end = moves_shown(pilot)
        await press(pilot, *["left"] * 9)
        assert moves_shown(pilot) == start
        await press(pilot, "right", "b", "end")
        assert ("Analysis" in screen_text(pilot), moves_shown(pilot)) == (True, end)


async def test_once_the_answer_is_shown_a_hint_no_longer_offers_the_move():
    async with running(screen_app(PuzzleScreen)) as pilot:
        await press(pilot, "i", "a")
        assert ("wins now" in panel_text(pilot), "Press i" in panel_text(pilot)) == (True, False)
