"""A forfeit is shown as one, with its reason, for as long as it stands."""

from threading import Event

import pytest

from tests.bots import write_bot
from tests.helpers import (
    app_against,
    burst,
    match_of,
    press,
    running,
    screen_app,
    screen_text,
    sql,
    ttt,
    until,
)
from ttt_tui.opponents.bots.forfeits import Forfeit
from ttt_tui.tui.screens.games.history import HistoryScreen


def words(pilot):
    return " ".join(screen_text(pilot).split())


@pytest.mark.parametrize("has_reason", [True, False], ids=["now", "before reasons were stored"])
async def test_history_and_the_replay_say_who_forfeited_and_why(has_reason):
    bot = write_bot("ann.py", "input(); print('[/]', flush=True)")
    ttt("arena", "easy", bot, "--games", 1, "--record")
    if not has_reason:
        sql("UPDATE games SET forfeit = NULL")
    assert "forfeit" in ttt("history").stdout
    async with running(screen_app(HistoryScreen), (160, 40)) as pilot:
        assert "X won by forfeit" in words(pilot)
        for keys in (), ("enter", "end"):
            await press(pilot, *keys)
            assert "forfeited this game" in words(pilot)
            assert ("it answered '[/]'" in words(pilot)) == has_reason


async def test_undo_takes_a_forfeit_and_its_notice_back():
    def fails(position, rng, stop):
        raise Forfeit("ann", "5", "it gave up.", "")

    async with running(app_against(fails)) as pilot:
        await press(pilot, "5", "escape")
        assert (match_of(pilot).forfeit, "forfeited" in words(pilot)) == ("it gave up.", True)
        await press(pilot, "u")
        assert "forfeited" not in words(pilot)


async def test_a_failure_at_a_move_that_was_undone_ends_no_game():
    asked = Event()

    def fails_too_late(position, rng, stop):
        asked.set()
        stop.wait()
        raise Forfeit("ann", "5", "it gave up.", "")

    async with running(app_against(fails_too_late)) as pilot:
        burst(pilot, "5")
        await until(pilot, asked.is_set)
        await press(pilot, "u")
        assert (match_of(pilot).moves, match_of(pilot).outcome) == ((), None)
