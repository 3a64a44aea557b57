"""How History and Statistics look."""

import sys
import time
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest

from tests.helpers import TICTACTOE, screen_app, settle, store
from tests.storage.helpers import DRAWN, LOST, WON, against
from ttt_tui.tui.screens.games.history import HistoryScreen
from ttt_tui.tui.screens.games.stats import StatsScreen

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs to set the time zone")

RESULTS = [WON, WON, LOST, WON, DRAWN, WON, "152397", WON, WON, DRAWN, LOST, WON]


@pytest.fixture(autouse=True)
def an_evening_of_games():
    start, games = datetime(2026, 3, 14, 19, tzinfo=UTC), []
    for n, moves in enumerate(RESULTS):
        then = start + timedelta(minutes=7 * n)
        times = {"created_at": then, "played_at": (then,) * len(moves)}
        opponent = TICTACTOE.ladder[n // 4].opponent
        games.append(against(opponent, moves, id=UUID(f"{n + 1:x}" * 32), assisted=n == 8, **times))
    store(*games)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("screen", [HistoryScreen, StatsScreen])
def test_it_looks_as_it_did(snap_compare, screen):
    assert snap_compare(screen_app(screen), terminal_size=(100, 30), run_before=settle)
