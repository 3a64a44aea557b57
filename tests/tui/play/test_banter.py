"""What opponents say, how games end, and how they are shared."""

from random import Random
from textwrap import wrap
from threading import Event

import pytest
from textual import events

from tests.coach.plain import every_game, wins_at_once
from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    app_at,
    board_app,
    click_text,
    match_of,
    played,
    press,
    running,
    screen_text,
    settle,
    ttt,
    until,
)
from ttt_tui.games import GAMES
from ttt_tui.opponents.banter import MOODS, event_in, word_event
from ttt_tui.opponents.registry import make_opponent
from ttt_tui.rules import Side, name_of
from ttt_tui.sharing import share_text
from ttt_tui.text import catalogue, say
from ttt_tui.tui.widgets.character import LOOKS
from ttt_tui.tui.wording import describe_result


def line_of(pilot):
    return pilot.app.screen.query_one("Character #line").text


def careless_games(game, count):
    """Yield every stage of some games in which the computer, as the second side, misses much."""
    rng, players = Random(0), [make_opponent(game, name) for name in ("easy", "normal")]
    for _ in range(count):
        match = played("", game, AGAINST_COMPUTER)
        while not match.outcome:
            move = rng.choice(players)(match.position, rng, Event())
            yield (match := match.play(match.position.turn, move))


@every_game
def test_each_remark_is_true_and_is_about_what_can_no_longer_be_used(game):
    seen = set()
    for match in careless_games(game, 150):
        event, before, cell = event_in(match), match.positions[-2], match.cell_of(match.ply - 1)
        seen.add(event)
        is_own, is_over = before.turn is Side.SECOND, bool(match.outcome)
        if event in {"blocks", "blocked", "slip"}:
            assert cell in before.threats(before.turn.other)
            assert is_own == (event == "blocks")
        if event == "slip":  # It had a win, and the player has now taken that cell.
            assert wins_at_once(match.positions[-3])
        if event in {"win_fork", "loss_fork"}:
            assert len(match.positions[-3].threats(before.turn)) > 1
        if event == "loss_slip":
            earlier = match.positions[-3]
            assert not all(wins_at_once(earlier.after(move)) for move in earlier.legal_moves())
        if event in {"takes", "gives"}:
            board = game.shape.small_board_of(cell)
            assert (before.boards[board], is_own) == (None, event == "takes")
            assert match.position.boards[board].winner is before.turn
        assert is_over == (event in {"win", "win_fork", "loss", "loss_fork", "loss_slip", "draw"})
        if is_over and event != "draw":
            assert (event in {"win", "win_fork"}) == (match.winning_side is Side.SECOND)
    assert seen >= {"blocks", "blocked", "win", "loss_slip"}


def test_it_keeps_quiet_about_a_slip_or_a_double_threat_that_the_player_has_yet_to_use():
    def events_of(moves):
        match = played(moves, players=AGAINST_COMPUTER)
        return [event_in(match.at(ply)) for ply in range(1, match.ply + 1)]

    assert events_of("14253") == [None, None, None, None, "loss_slip"]
    assert events_of("5219734") == [None, None, None, "blocks", None, "blocks", "loss_fork"]
    assert events_of("149528")[-1] is None
    assert events_of("1495286")[-1] == "slip"


def test_every_line_fits_beside_the_face_and_no_character_has_one_for_two_events():
    for voice in LOOKS:
        lines = [{word_event(e, voice, n, games=1000) for n in range(12)} for e in MOODS]
        assert all(len(wrap(line, 14)) <= 4 for each in lines for line in each)
        in_play = [
            each for event, each in zip(MOODS, lines, strict=True) if event != "win_resigned"
        ]
        assert sum(map(len, in_play)) == len(set().union(*in_play))
    assert {voice for game in GAMES.values() for voice in game.cast} <= set(LOOKS)


async def test_it_greets_anew_in_each_game_and_says_nothing_twice_even_after_undo():
    async with running(board_app(difficulty="hard", first="human")) as pilot:
        hello = line_of(pilot)
        assert hello in catalogue().messages["banter.hello_perfect"]
        assert hello.split()[0] in screen_text(pilot)
        await press(pilot, "1", "2")
        assert line_of(pilot) in catalogue().messages["banter.blocks_perfect"]
        await press(pilot, "u", "2")
        assert line_of(pilot) == ""
        await press(pilot, "g", "y", "r")
        assert line_of(pilot) not in {hello, ""}


@pytest.mark.parametrize(
    ("settings", "size"),
    [({"banter": False}, (80, 24)), ({"mode": "pvp"}, (80, 24)), ({}, (60, 16))],
)
async def test_there_is_no_face_if_it_is_silenced_or_has_no_room(settings, size):
    async with running(board_app(**settings), size) as pilot:
        assert not pilot.app.screen.query_one("Character").display


async def test_a_learner_says_how_much_it_has_learnt():
    assert ttt("train", "--games", 50).returncode == 0
    async with running(board_app(difficulty="learner")) as pilot:
        await press(pilot, "1")
        await press(pilot, "8" if 5 in match_of(pilot).moves else "6")  # It makes no threat.
        assert "50 games" in line_of(pilot)


async def test_the_file_that_config_writes_changes_nothing_until_it_is_edited(home):
    path = home / "messages.toml"
    assert ttt("config", "--init").stdout.strip() == str(path)
    text = path.read_text("utf-8")
    assert len(text.splitlines()) <= 60
    assert catalogue().problems == catalogue().unknown == []
    assert word_event("hello", "newcomer", 0) in catalogue().messages["banter.hello_newcomer"]
    assert "Good luck!" not in catalogue().messages["banter.hello_newcomer"]
    path.write_text(
        '[banter]\nhello = "Ahoy [/]"\nloss = "Ouch"\n[result]\ndraw = "Level!"', "utf-8"
    )
    ttt("config", "--init")
    catalogue.cache_clear()
    assert describe_result(played("159287364", players=AGAINST_COMPUTER)) == "Level!"
    assert word_event("loss_fork", "newcomer", 0) == "Ouch"
    async with running(board_app(difficulty="easy")) as pilot:
        assert "Ahoy [/]" in screen_text(pilot)


def test_a_draw_against_perfect_play_is_an_achievement():
    words = describe_result(played("159287364", players=AGAINST_COMPUTER))
    assert words in catalogue().messages["result.draw_held"]
    assert describe_result(played("159287364")) in catalogue().messages["result.draw"]


def test_the_command_prints_a_title_the_board_and_a_command():
    assert ttt("review", "--moves", "14253", "--share").stdout.splitlines() == [
        "Tic-tac-toe: X beat O",
        "❌❌❌",
        "⭕⭕⬜",
        "⬜⬜⬜",
        "ttt board --game tictactoe 14253",
    ]


@pytest.mark.parametrize("keys", ["c", "vc"])
async def test_a_finished_game_is_copied_by_the_terminal_and_by_the_system(keys, monkeypatch):
    monkeypatch.setattr("pyperclip.copy", (copied := []).append)
    async with running(board_app(game="connect4", mode="pvp")) as pilot:
        await press(pilot, *"1212121", *keys)
        await until(pilot, lambda: copied)
        assert copied == [pilot.app.clipboard]
        assert copied[0].splitlines()[-2:] == [
            "🔴🟡⚪⚪⚪⚪⚪",
            "ttt board --game connect4 1212121",
        ]


@every_game
@pytest.mark.parametrize("keys", [(), ("f",)], ids=["on-the-board", "in-the-box"])
async def test_all_that_was_shared_can_be_pasted_into_the_analysis_board(game, keys):
    *_, match = careless_games(game, 1)
    async with running(app_at(game=CONNECT4.key)) as pilot:
        await press(pilot, "a", *keys)
        pilot.app.post_message(events.Paste(f"Look!\r\n{share_text(match)}\nGood, eh?"))
        await press(pilot, *["enter"] * len(keys))
        await settle(pilot)
        assert (match_of(pilot).game, name_of(*match_of(pilot).moves)) == (
            game,
            name_of(*match.moves),
        )


async def test_the_menu_has_the_computer_inside_learn_and_signs_that_change_the_level():
    async with running(app_at()) as pilot:
        assert len(pilot.app.screen.menu.entries) == 7
        await press(pilot, "plus")
        await click_text(pilot, "−")
        await press(pilot, "minus")
        assert "Level 2" in screen_text(pilot)
        await click_text(pilot, "Learn")
        await click_text(pilot, say("menu.computer"))
        await press(pilot, "escape")
        assert "Lessons" in screen_text(pilot)
