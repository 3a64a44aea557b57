"""The course on screen."""

from datetime import timedelta
from functools import partial
from threading import Event

import pytest

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    TICTACTOE,
    app_at,
    burst,
    click_text,
    match_of,
    played,
    press,
    running,
    screen_text,
    send_click,
    settle,
    spot,
    sql,
    store,
    until,
)
from tests.storage.helpers import save_puzzle_event
from tests.tui.coach.helpers import moves_shown, panel_text
from ttt_tui.games import GAMES
from ttt_tui.match import now
from ttt_tui.practice.course import course_of, lesson_named
from ttt_tui.practice.lesson_run import LessonRun
from ttt_tui.practice.puzzles import today
from ttt_tui.rules import Side
from ttt_tui.storage.lessons import finished_lessons, save_finished
from ttt_tui.storage.records import PuzzleEvent

ULTIMATE = GAMES["ultimate"]


def lesson_app(game, name):
    return app_at(lambda app: app.open("lesson", lesson_named(game, name)), game=game.key)


def marked_cells(pilot):
    return sorted(pilot.app.screen.board.highlight.notes)


async def click(pilot, move):
    send_click(pilot, *spot(pilot, move))
    await settle(pilot)


async def test_a_lesson_is_played_by_keys_and_ticked_and_leads_to_the_next():
    async with running(app_at(lambda app: app.open("course"))) as pilot:
        assert "0 of 5 finished" in screen_text(pilot)
        await press(pilot, "enter")
        assert "Here X wins in the marked cell" in panel_text(pilot)
        assert marked_cells(pilot) == [8]
        await press(pilot, "enter", "8", "enter", "7", "enter", "3", "enter")
        assert await pilot.app.archive.read(partial(finished_lessons, game=TICTACTOE)) == set()
        await press(pilot, "3", "enter")
        assert "Lesson finished" in panel_text(pilot)
        await press(pilot, "enter")
        assert "Lesson 2: Blocking a threat" in screen_text(pilot)
    async with running(app_at(lambda app: app.open("course"))) as pilot:
        rows = screen_text(pilot).splitlines()
        assert [" ✓ " in row for row in rows if " a win" in row or "▶" in row] == [True, False]
        await press(pilot, "right")
        assert "0 of 11 finished" in screen_text(pilot)
        await press(pilot, "down", "down", "z")
        assert "Practice: Playing under a threat" in panel_text(pilot)


async def test_the_list_keeps_its_place_when_a_lesson_is_left_unfinished():
    async with running(app_at(lambda app: app.open("course"))) as pilot:
        await press(pilot, "down", "down", "enter", "escape", "down", "enter")
        assert "Lesson 4" in screen_text(pilot)
        await press(pilot, "escape", "right", "enter")
        assert "Lesson 1" in screen_text(pilot)


async def test_a_wrong_move_is_answered_on_the_board_and_every_good_move_is_accepted():
    async with running(lesson_app(CONNECT4, "under-threat")) as pilot:
        await press(pilot, "enter", "4")
        assert moves_shown(pilot) == "3352536455334"
        assert "O can play on top of that disc" in panel_text(pilot)
        assert pilot.app.screen.board.flags == {Side.SECOND: {24}}
        for column in "123567":
            await press(pilot, *(["enter"] if column == "1" else ["b", "enter"]), column)
            assert "Right!" in panel_text(pilot)


async def test_a_move_can_be_played_while_the_answer_is_shown():
    async with running(lesson_app(ULTIMATE, "rules")) as pilot:
        await press(pilot, "enter", "a", "5", "5")
        assert "board 5" in panel_text(pilot)
        assert not pilot.app.screen.board.notes


async def test_a_click_anywhere_on_the_board_goes_on_by_one_step():
    async with running(lesson_app(ULTIMATE, "rules")) as pilot:
        screen = pilot.app.screen
        (left, y), (right, _) = (spot(pilot, move) for move in ULTIMATE.parse("13 21"))
        gap = (left + right) // 2
        # The text, then no move, then the exercise's move, and then on from its answer.
        for x, step in (gap, 1), (gap, 1), (left, 1), (left, 2):
            send_click(pilot, x, y)
            await settle(pilot)
            assert screen.run.step == step


async def test_the_rules_are_learnt_by_mouse_alone():
    async with running(lesson_app(ULTIMATE, "rules")) as pilot:
        await click_text(pilot, "Go on")
        await click(pilot, ULTIMATE.parse("18")[0])
        assert "You took cell 8, so O must play in board 8" in panel_text(pilot)
        await click(pilot, ULTIMATE.parse("55")[0])
        await click(pilot, ULTIMATE.parse("11")[0])
        assert "board 7" in pilot.app.screen.status.warning
        await click(pilot, ULTIMATE.parse("71")[0])
        assert "Not that one You took cell 1, so O must play in board 1" in panel_text(pilot)
        for move in ULTIMATE.parse("73 59 25 11 99"):
            await click(pilot, move)  # The first click on a board only goes on.
            await click(pilot, move)
            assert "Right!" in panel_text(pilot)
        assert match_of(pilot).winner.mark == "X"
    assert sql("SELECT game_type, lesson FROM lessons") == [("ultimate", "rules")]


async def test_the_last_exercise_is_played_out_and_a_slip_on_the_way_is_taken_back():
    async with running(lesson_app(TICTACTOE, "first-reply")) as pilot:
        await press(pilot, "enter", "5", "enter", "1", "enter", "5", "enter", "5")
        screen, slips = pilot.app.screen, 0
        while screen.attempt.state != "solved":
            before, right = moves_shown(pilot), screen.attempt.right_moves
            for wrong in sorted(set(screen.match.position.legal_moves()) - set(right))[:1]:
                await press(pilot, str(wrong + 1))
                assert "Not that one" in panel_text(pilot)
                await press(pilot, "enter")
                slips += moves_shown(pilot) == before
            await press(pilot, "a")
            assert tuple(screen.board.notes) == right
            await press(pilot, str(right[0] + 1))
        assert ("You held the draw" in panel_text(pilot), slips > 1) == (True, True)


async def test_an_exercise_can_be_read_while_the_engine_is_still_busy():
    async with running(lesson_app(TICTACTOE, "block")) as pilot:
        screen = pilot.app.screen
        screen.action_go_on()
        assert screen.attempt is None
        assert screen.card.words == "You are X. Find O's threat, and block it."


async def test_hasty_keys_never_play_in_an_exercise_that_is_not_set():
    async with running(lesson_app(CONNECT4, "forcing-chain")) as pilot:
        burst(pilot, *["enter", "1", "b", "enter", "b", "b", "enter", "3", "3", "b", "enter"])
        await settle(pilot)
        assert pilot.app.screen.attempt.moves == match_of(pilot).moves


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_every_text_fits_the_panel_at_80_by_24(game):
    async with running(app_at(game=game.key)) as pilot:
        for lesson in course_of(game):
            await pilot.app.open("lesson", lesson)
            await settle(pilot)
            text = pilot.app.screen.run.text
            assert "".join(text.split()) in panel_text(pilot).replace(" ", "")


@pytest.mark.parametrize("start", ["p", "m", "2"])
async def test_the_rules_are_offered_before_a_first_game_of_ultimate_and_one_key_skips(start):
    async with running(app_at(game="ultimate")) as pilot:
        await press(pilot, start)
        assert "New to Ultimate?" in panel_text(pilot)
        await press(pilot, "s", "5", "5", "escape")
        assert len(pilot.app.screen_stack) == 1
        await press(pilot, start)
        assert type(pilot.app.screen).__name__ == "GameScreen"


async def test_the_menu_does_not_flash_between_the_offered_rules_and_the_game():
    async with running(app_at(game="ultimate")) as pilot:
        await press(pilot, "p")
        pilot.app.screen.action_skip()
        assert type(pilot.app.screen).__name__ == "LessonScreen"  # While the game is imported.
        await settle(pilot)
        assert [type(each).__name__ for each in pilot.app.screen_stack[1:]] == ["GameScreen"]


async def test_the_offered_rules_lead_on_to_the_game_and_are_not_offered_again():
    async with running(app_at(game="ultimate")) as pilot:
        await press(pilot, "p", "enter")
        for move in "55", "3", "9", "5", "11", "99":
            await press(pilot, *move, "enter")
        assert "Those are all the rules" in panel_text(pilot)
        assert "Next lesson" not in panel_text(pilot)
        await press(pilot, "enter")
        assert (moves_shown(pilot), "Your turn" in screen_text(pilot)) == ("", True)
        await press(pilot, "escape", "p")
        assert "Your turn" in screen_text(pilot)


async def test_the_menu_suggests_the_daily_puzzle_with_the_run_of_days_and_then_a_lesson():
    def solve_daily(archive, days_ago):
        day = today() - timedelta(days_ago)
        save_puzzle_event(archive, PuzzleEvent("tictactoe", now(), "solved", daily=day))

    async with running(app_at()) as pilot:
        archive = pilot.app.archive
        await click_text(pilot, "Today: the daily puzzle")
        assert "Daily puzzle: " in screen_text(pilot)
        solve_daily(archive, 1)
        await press(pilot, "escape")
        assert "day 2 in a row" in screen_text(pilot)
        solve_daily(archive, 0)
        archive.save(partial(save_finished, game=TICTACTOE, lesson="win"))
        await press(pilot, "x", "escape")
        await click_text(pilot, "Lesson: Blocking a threat")
        assert "▶  2  Blocking a threat" in screen_text(pilot)


async def test_statistics_leads_to_the_lesson_on_the_costliest_idea():
    store(played("152397", players=AGAINST_COMPUTER))
    async with running(app_at()) as pilot:
        await press(pilot, "t", "x")
        assert "Lesson 2: Blocking a threat" in screen_text(pilot)


async def test_a_window_with_no_room_for_the_panel_shows_the_words_in_a_dialog():
    async with running(lesson_app(ULTIMATE, "gives-board"), (40, 12)) as pilot:
        assert "A board where they have two" in screen_text(pilot)
        await press(pilot, "enter", "enter", "5", "r")
        assert "Not that one" in screen_text(pilot)


@pytest.mark.parametrize("size", [(72, 22), (80, 24), (100, 30)], ids=str)
async def test_the_menu_shows_its_suggestion_only_where_nothing_has_to_scroll(size):
    async with running(app_at(game="ultimate"), size) as pilot:
        assert ("Today" in screen_text(pilot)) == (size[1] >= 24)
        assert pilot.app.screen.max_scroll_y == pilot.app.screen.menu.max_scroll_y == 0


async def test_a_key_that_must_wait_its_turn_is_not_called_a_bad_move():
    async with running(lesson_app(TICTACTOE, "block")) as pilot:
        for key, words in ("a", "not available"), ("y", "is not a move"), ("z", "not available"):
            await press(pilot, key)
            assert words in screen_text(pilot)


async def test_an_exercise_says_that_it_waits_for_the_engine_and_then_takes_a_move(monkeypatch):
    is_loaded, puzzle = Event(), LessonRun.begun
    monkeypatch.setattr("ttt_tui.analysis.connect4.is_ready", is_loaded.is_set)
    monkeypatch.setattr(LessonRun, "begun", lambda *given: is_loaded.wait(60) and puzzle(*given))
    async with running(app_at()) as pilot:
        pilot.app.open("lesson", lesson_named(CONNECT4, "win"))
        await until(pilot, "Press Enter")
        burst(pilot, "enter")
        await until(pilot, "Warming up… You can move soon.")
        is_loaded.set()
        await until(pilot, "Win in 1")
        await press(pilot, "1")
        assert "Right!" in screen_text(pilot)
