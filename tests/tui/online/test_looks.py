"""Pictures of the online screens. Accept changes with `pytest --snapshot-update`."""

import asyncio
from types import SimpleNamespace

import pytest

from tests.helpers import press, screen_app, settle
from ttt_tui.online.client.online_game import OnlineGame
from ttt_tui.online.client.referee import RemoteReferee
from ttt_tui.online.client.seats import Seat
from ttt_tui.online.wire import GameView
from ttt_tui.tui.screens.online.game import OnlineGameScreen
from ttt_tui.tui.screens.online.lobby import OnlineScreen

ID = "0f8fad5b-d9cb-469f-a165-70867728950e"
SEAT = Seat("https://ttt.example.org", ID, "X", "0" * 24, "0123456789abcdef01234567")
VIEW = {
    "id": ID,
    "series": ID,
    "created_at": "2027-01-01T00:00:00Z",
    "game": "connect4",
    "moves": "",
    "first": "X",
    "x_name": "Ann",
    "o_name": "Bob",
    "waiting": False,
    "present": ["X"],
    "rematch_offers": [],
    "score": {"X": 2, "O": 1},
    **dict.fromkeys(("winner", "ending", "x_opponent", "o_opponent", "next_game")),
}
RESIGNED = {"moves": "4453", "winner": "X", "ending": "resigned", "rematch_offers": ["O"]}


def board(**changes):
    """The screen of a game that stands still, with nothing behind it to connect to."""
    view = GameView(**VIEW | changes)

    async def views(game_id, token):
        yield view
        await asyncio.Event().wait()

    referee = RemoteReferee(SimpleNamespace(views=views), SEAT, view)
    return lambda: OnlineGameScreen(OnlineGame(referee))


SCENES = {
    "lobby": (OnlineScreen, "", (80, 24)),
    "invitation": (board(waiting=True, joined=False), "", (80, 24)),
    "away-small": (board(game="ultimate", moves="5551"), "", (40, 12)),
    "resigned": (board(**RESIGNED, present=["X", "O"]), "", (80, 24)),
}


@pytest.mark.parametrize("name", SCENES)
def test_scene(name, snap_compare):
    make_screen, keys, size = SCENES[name]

    async def play(pilot):
        await settle(pilot)
        await press(pilot, *keys.split())

    assert snap_compare(screen_app(make_screen), terminal_size=size, run_before=play)
