"""Playing on the board, as a person would."""

import asyncio
import re
from random import Random
from threading import Event

import pytest
from textual import events

from tests.helpers import (
    AGAINST_COMPUTER,
    PATIENCE,
    app_against,
    app_at,
    board_app,
    burst,
    click_text,
    lowest_move,
    match_of,
    press,
    running,
    screen_text,
    settle,
    spot,
    thinks_until_stopped,
    until,
)
from tests.tiny_game import STRIP
from ttt_tui.games import GAMES
from ttt_tui.match import Match
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import name_of
from ttt_tui.text import catalogue
from ttt_tui.tui.screens.game import GameScreen

LINEUPS = [
    {"mode": "pvp"},
    *(
        {"symbol": symbol, "first": first}
        for symbol in "XO"
        for first in ("human", "computer", "random")
    ),
]


async def by_digit(pilot, move):
    await press(pilot, name_of(move))


async def by_arrows(pilot, move):
    board = pilot.app.screen.board
    columns = board.match.game.columns
    right, down = move % columns - board.cursor % columns, move // columns - board.cursor // columns
    await pilot.press(*["right"] * right, *["h"] * -right, *["j"] * down, *["up"] * -down)
    await press(pilot, "enter")


async def by_mouse(pilot, move):
    await pilot.click(offset=spot(pilot, move))
    await settle(pilot)


@pytest.mark.parametrize("play", [by_arrows, by_mouse])
@pytest.mark.parametrize("lineup", LINEUPS, ids=lambda lineup: "-".join(lineup.values()))
@pytest.mark.parametrize("game", GAMES)
async def test_a_whole_game(game, lineup, play):
    async with running(board_app(game=game, difficulty="depth-3", **lineup)) as pilot:
        starter = match_of(pilot).players[0]
        if lineup.get("first", "random") != "random":
            assert starter.is_local_person == (lineup["first"] == "human")
        while not (match := match_of(pilot)).outcome:
            assert match.to_move.mark == lineup.get("symbol", match.to_move.mark)
            move = min(match.position.legal_moves())
            await play(pilot, move)
            assert match_of(pilot).moves[len(match.moves)] == move
        winner = match.winner
        assert pilot.app.screen.score == {winner and winner.mark: 1}
        assert re.search(
            f"{winner.name}|You win" if winner else "draw", screen_text(pilot).splitlines()[-2]
        )
        assert "r Play again" in screen_text(pilot)


@pytest.mark.parametrize("game", GAMES)
async def test_two_computers_play_to_the_end_and_again(game):
    async with running(
        board_app(game=game, mode="cvc", difficulty="hard" if game == "tictactoe" else "normal")
    ) as pilot:
        first = match_of(pilot)
        await click_text(pilot, "Play again")
        assert first.outcome
        assert match_of(pilot).outcome
        assert match_of(pilot).id != first.id
        assert pilot.app.screen.score.total() == 2


async def test_hard_wins_connect4_from_the_first_move():
    async with running(board_app(game="connect4", difficulty="hard", first="computer")) as pilot:
        assert match_of(pilot).moves == (3,)
        while not match_of(pilot).outcome:
            await by_digit(pilot, min(match_of(pilot).position.legal_moves()))
        assert match_of(pilot).winner.opponent == "hard"
        assert "Loading" not in screen_text(pilot)


async def test_a_game_that_only_the_tests_know_plays_on_the_same_screen():
    catalogue().messages["game.strip"] = ["Strip"]
    referee = LocalReferee(Match.begin(STRIP, AGAINST_COMPUTER))
    async with running(app_at(lambda app: app.push_screen(GameScreen(referee)))) as pilot:
        await by_mouse(pilot, 2)
        await by_arrows(
            pilot, 4 - referee.match.moves[-1] if referee.match.moves[-1] in {1, 3} else 1
        )
        assert referee.match.winner.name == "Ann"


@pytest.mark.parametrize(
    ("game", "keys", "moves", "feedback"),
    [
        ("tictactoe", "55", "5", "cell 5 is taken"),
        ("tictactoe", "0", "", "'0' is not a move"),
        ("tictactoe", "x", "", "'x' is not a move"),
        ("tictactoe", "u", "", "nothing to undo"),
        ("connect4", "4444444", "444444", "column 4 is full"),
        ("connect4", "8", "", "digits 1 to 7"),
    ],
)
async def test_a_refused_key_gets_feedback_and_changes_nothing(game, keys, moves, feedback):
    async with running(board_app(game=game, mode="pvp")) as pilot:
        await pilot.press(*keys)
        await until(pilot, feedback)
        assert name_of(*match_of(pilot).moves) == moves


async def test_everything_works_while_the_computer_thinks():
    async with running(app_against(thinks_until_stopped)) as pilot:
        await pilot.press("5")
        await until(pilot, "Computer is thinking")
        await pilot.press("1", "right")
        await until(pilot, "Not yet")
        assert pilot.app.screen.board.cursor == 1
        await pilot.resize_terminal(120, 40)
        await pilot.click(offset=spot(pilot, 8))
        assert pilot.app.screen.board.cursor == 8
        assert match_of(pilot).moves == (4,)


@pytest.mark.parametrize(
    ("key", "moves"), [("u", ()), ("r", ()), ("escape", (4,)), ("q", (4,)), ("ctrl+c", (4,))]
)
async def test_a_reply_that_is_no_longer_wanted_is_discarded(key, moves):
    began, stopped = Event(), Event()

    def opponent(position, rng, stop):
        began.set()
        move = thinks_until_stopped(position, rng, stop)
        stopped.set()
        return move

    async with running(app_against(opponent)) as pilot:
        referee = pilot.app.screen.referee
        await pilot.press("5")
        await until(pilot, began.is_set)
        await pilot.press(key)
        if key in {"u", "r", "escape"}:
            await settle(pilot)
    assert await asyncio.to_thread(stopped.wait, PATIENCE)
    assert referee.match.moves == moves


async def test_two_quick_clicks_make_one_move_even_if_the_computer_is_quicker():
    async with running(app_against(lowest_move)) as pilot:
        board = pilot.app.screen.board
        spots = [spot(pilot, move) - board.region.offset for move in (4, 8)]
        for click in [events.Click(board, *each, 0, 0, 1, False, False, False) for each in spots]:
            board.post_message(click.stop())
            await settle(pilot)
        assert match_of(pilot).moves == (4, 0)


async def test_undo_returns_to_the_players_turn_and_stops_at_the_start():
    async with running(board_app("51", difficulty="hard")) as pilot:
        await press(pilot, "9")
        assert len(match_of(pilot).moves) == 4
        await press(pilot, "u", "u")
        assert name_of(*match_of(pilot).moves) == "51"
        assert match_of(pilot).to_move.is_local_person


async def test_undo_after_the_end_carries_on_as_a_new_match_and_the_score_stands():
    async with running(board_app(mode="pvp")) as pilot:
        await pilot.press(*"14253")
        finished = match_of(pilot)
        await pilot.press("u", "9", "6")
        assert match_of(pilot).id != finished.id
        assert match_of(pilot).assisted
        assert pilot.app.screen.score == {"X": 1, "O": 1}


async def test_hovering_previews_a_move_without_playing_it():
    async with running(board_app()) as pilot:
        before = screen_text(pilot)
        await pilot.hover(offset=spot(pilot, 0))
        await settle(pilot)
        assert screen_text(pilot).index("⣿") < before.index("⣿")
        assert match_of(pilot).moves == ()


@pytest.mark.parametrize("game", GAMES)
async def test_a_piece_in_motion_delays_no_key_and_comes_to_rest(game):
    async with running(board_app(game=game, mode="pvp")) as pilot:
        await press(pilot, "1", "2")
        at_rest = screen_text(pilot)
        await press(pilot, "r")
        pilot.app.animation_level = "full"
        pilot.app.screen.action_choose(0)
        pilot.app.screen.action_choose(1)
        assert match_of(pilot).moves == (0, 1)
        assert screen_text(pilot) != at_rest
        await until(pilot, at_rest)


async def test_a_window_too_small_gets_a_note_until_it_grows():
    async with running(board_app(mode="pvp"), (39, 12)) as pilot:
        assert "at least" in screen_text(pilot)
        await pilot.press("1")
        await pilot.resize_terminal(40, 12)
        await until(pilot, "Player 1 to move")
        await by_mouse(pilot, 8)
        assert match_of(pilot).moves == (8,)


async def test_names_symbols_and_messages_stay_text(home):
    (home / "messages.toml").write_text('result.winner = "[/] {winner}"\nmenu.play = "[/]"')
    names = ("[@click=app.quit]A[/]", "{x}")
    async with running(
        board_app(mode="pvp", names=names, symbols=("[/", "🐱")), (120, 40)
    ) as pilot:
        await press(pilot, *"14253")
        assert "[/] [@click=app.quit]A[/]" in screen_text(pilot)
        await press(pilot, "ctrl+p")
        await until(pilot, "[/]")


@pytest.mark.parametrize("seed", range(8))
async def test_random_keys_clicks_and_resizes_leave_a_legal_state(seed):
    rng = Random(seed)
    keys = [
        *"0123456789123456789hjklursiagpvbcdentyzw?x[",
        "ctrl+p",
        "enter",
        "space",
        "escape",
        "tab",
        "up",
        "down",
        "left",
        "right",
    ]
    async with running(board_app(game=list(GAMES)[seed % len(GAMES)], seed=seed)) as pilot:
        app = pilot.app
        app.exit = lambda *_, **__: None  # A stray click on Quit would end the test early.
        for _ in range(90):
            if (roll := rng.random()) < 0.2:
                burst(pilot, *rng.choices(keys, k=5))
                await pilot.pause()
            elif roll < 0.7:
                await pilot.press(rng.choice(keys))
            elif roll < 0.92:
                await pilot.click(offset=tuple(map(rng.randrange, app.screen.size)))
            else:
                await pilot.resize_terminal(rng.randint(5, 150), rng.randint(3, 50))
            if isinstance(screen := app.screen, GameScreen):
                match = screen.referee.match
                assert match.game.position_after(match.moves) == screen.board.match.position
        assert app.is_running
