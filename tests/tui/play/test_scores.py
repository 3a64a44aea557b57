"""What a game counts for when it is given up, undone or played twice, and which game comes next."""

import pytest

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    TICTACTOE,
    app_at,
    board_app,
    burst,
    click_text,
    match_of,
    played,
    press,
    running,
    screen_text,
    settle,
    sql,
    store,
)
from ttt_tui.progress.ratings import WIN, first_rating, suggest_opponent
from ttt_tui.rules import name_of
from ttt_tui.tui.app import TttApp

ENDINGS = "SELECT winner, ending, assisted FROM games ORDER BY created_at"


async def play_first_free(pilot, turns=99):
    while turns and not (match := match_of(pilot)).outcome:
        await press(pilot, name_of(match.position.legal_moves()[0]))
        turns -= 1


@pytest.mark.parametrize("keys", ["r", "g", "sp"])
async def test_giving_up_a_rated_game_is_a_loss_and_the_question_says_so(keys):
    async with running(board_app(game="connect4", difficulty="normal")) as pilot:
        await press(pilot, "1", "7", *keys)
        assert "as a loss" in " ".join(screen_text(pilot).replace("│", "").split())
        await press(pilot, "y")
        assert (await pilot.app.standing(CONNECT4)).scores == (0,)
        assert pilot.app.screen.score["O"] == 1
    assert sql(ENDINGS) == [("O", "resigned", 0)]


@pytest.mark.parametrize("keys", [("1", "r"), ("1", "7", "escape", "p"), ("1", "7", "w", "r", "y")])
async def test_a_game_that_is_hardly_begun_or_left_for_later_or_helped_is_not_lost(keys):
    async with running(board_app(game="connect4", difficulty="normal")) as pilot:
        await press(pilot, *keys)
        assert match_of(pilot).ply == 0
    assert [row[0] for row in sql(ENDINGS)] == [None]


async def test_resigning_by_mouse_leads_to_the_review_and_counts_the_games_until_a_rating():
    async with running(board_app(game="connect4", difficulty="normal")) as pilot:
        await press(pilot, "1", "7")
        await click_text(pilot, "Resign")
        await click_text(pilot, "Yes")
        assert "About" in screen_text(pilot)
        await click_text(pilot, "Why you lost")
        assert "because you gave up" in " ".join(p.text for p in pilot.app.screen.parts)


async def test_tictactoe_shows_no_rating_after_a_game():
    async with running(board_app(difficulty="hard")) as pilot:
        await play_first_free(pilot)
        assert "rating" not in screen_text(pilot).lower()
        assert (await pilot.app.standing(TICTACTOE)).games == 1


async def test_the_score_agrees_with_the_history_after_a_win_is_undone():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, *"14253", "u", *"96")
        assert dict(pilot.app.screen.score) == {"X": 1, "O": 1}
    assert [row[0] for row in sql(ENDINGS)] == ["X", "O"]


async def test_a_game_that_is_lost_in_two_windows_is_rated_once():
    store(played("15", players=AGAINST_COMPUTER))
    async with running(app_at()) as one:
        await press(one, "c")
        async with running(app_at()) as two:
            await press(two, "c", "2", "9")
            await play_first_free(two)
        await play_first_free(one)
        assert (await one.app.standing(TICTACTOE)).games == 1
    assert len(sql(ENDINGS)) == 2


async def test_after_continue_a_new_name_changes_only_the_name():
    store(
        played("44", CONNECT4, (AGAINST_COMPUTER[0], AGAINST_COMPUTER[1]._replace(opponent="easy")))
    )
    async with running(app_at()) as pilot:
        await press(pilot, "c", "1", "g", "y")
        pilot.app.change_settings(names=("Zoë", ""))
        await press(pilot, "r")
        match = match_of(pilot)
        assert (match.game, match.computer.opponent) == (CONNECT4, "easy")
        assert "Zoë" in [each.name for each in match.players]


async def test_turns_are_taken_from_one_visit_to_the_next():
    starters = []
    for _ in range(3):
        async with running(TttApp(app_at().settings)) as pilot:
            await press(pilot, "p")
            starters.append(match_of(pilot).players[0].is_local_person)
            await play_first_free(pilot)
    assert starters == [True, False, True]


async def test_a_game_in_which_only_the_computer_moved_does_not_displace_ones_own():
    async with running(board_app(first="computer")) as pilot:
        await play_first_free(pilot, 1)
        own = match_of(pilot)
        await press(pilot, "escape", "p", "escape", "c")
        assert match_of(pilot).id == own.id


@pytest.mark.parametrize("game", [TICTACTOE, CONNECT4], ids=lambda game: game.key)
def test_a_first_win_leads_to_the_very_next_level(game):
    for level, following in zip(game.ladder, game.ladder[1:], strict=False):
        rating = first_rating(game).after(level.rating, WIN)
        assert suggest_opponent(game, level.opponent, [WIN], rating) == following.opponent


async def test_a_digit_that_bounces_is_one_move(monkeypatch):
    async with running(board_app(game="connect4", difficulty="easy")) as pilot:
        monkeypatch.setattr("ttt_tui.tui.input_rules.REPEAT_SECONDS", 3600)
        burst(pilot, "4", "4")
        await settle(pilot)
        assert match_of(pilot).ply == 2


async def test_two_players_reach_their_names_and_a_restart_by_mouse():
    async with running(app_at()) as pilot:
        await click_text(pilot, "Settings")
        assert "Second player" in screen_text(pilot)
        await press(pilot, "escape", "2", "5")
        await click_text(pilot, "Restart")
        assert match_of(pilot).ply == 0
        await click_text(pilot, "Settings")
        assert "Second player" in screen_text(pilot)
