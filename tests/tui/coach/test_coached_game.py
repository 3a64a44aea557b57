"""The game in which the coach stops the computer after a mistake."""

from random import Random
from threading import Event

import pytest

from tests.coach.plain import search_less
from tests.coach.test_ideas import check
from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    board_app,
    burst,
    click_text,
    delivered,
    match_of,
    played,
    press,
    running,
    screen_text,
    settle,
    store,
    until,
)
from tests.tui.coach.helpers import moves_shown, panel_text
from ttt_tui.coach.objections import find_objection
from ttt_tui.games import GAMES
from ttt_tui.opponents.registry import make_opponent
from ttt_tui.rules import name_of


async def make_mistake(pilot, key):
    burst(pilot, key)
    await until(pilot, "Take it back")
    await delivered(pilot)


async def test_the_computer_waits_after_a_mistake_which_can_be_taken_back_by_mouse():
    async with running(board_app("5", coach=True, difficulty="hard")) as pilot:
        await make_mistake(pilot, "2")
        assert "Are you sure? The top edge lets Perfect win." in panel_text(pilot)
        assert (pilot.app.screen.board.notes, moves_shown(pilot)) == ({}, "52")
        await click_text(pilot, "Take it back")
        assert ("Try again" in panel_text(pilot), moves_shown(pilot)) == (True, "5")
        await press(pilot, "1")
        assert (match_of(pilot).ply, match_of(pilot).assisted) == (3, True)
        assert "Try again" not in panel_text(pilot)


@pytest.mark.parametrize("keys", [["enter"], ["c", "m"]], ids="".join)
async def test_playing_on_or_switching_the_coach_off_lets_the_computer_move(keys):
    async with running(board_app("5", coach=True, difficulty="hard")) as pilot:
        await make_mistake(pilot, "2")
        burst(pilot, "9", *keys)
        await settle(pilot)
        assert match_of(pilot).ply == 3
        assert "Are you sure" not in screen_text(pilot)


async def test_it_is_offered_after_three_losses_in_a_row():
    store(*(played("142596", players=AGAINST_COMPUTER) for _ in range(2)))
    async with running(board_app(difficulty="hard")) as pilot:
        while not (match := match_of(pilot)).outcome:
            await press(pilot, name_of(match.position.legal_moves()[0]))
        await click_text(pilot, "Get a coach")
        assert ("coached" in screen_text(pilot), match_of(pilot).outcome) == (True, None)


def test_it_objects_to_a_missed_win_and_not_to_what_only_a_solver_sees():
    assert find_objection(played("1212125", CONNECT4), Event()).finding.idea == "win"
    assert find_objection(played("1", CONNECT4), Event()) is None


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_objection_has_a_true_reason_within_eight_plies(game, monkeypatch):
    search_less(monkeypatch)
    rng, choose, findings = Random(0), make_opponent(game, "depth-1"), []
    while len(findings) < 5:
        match = played("", game)
        while not match.outcome:
            match = match.play(match.position.turn, choose(match.position, rng, Event()))
            if match.ply > game.size // 3 and (hint := find_objection(match, Event())):
                findings.append(hint.finding)
    for finding in findings:
        check(game, finding)
        assert len(finding.line) <= 8
