"""A picture of every screen and ending. Accept changes with `pytest --snapshot-update`."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

import pytest

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    app_against,
    app_at,
    board_app,
    lowest_move,
    played,
    press,
    settle,
    store,
    ttt,
)

SMALL, USUAL, LARGE = (40, 12), (80, 24), (120, 40)
two_players = partial(board_app, mode="pvp")
connect4 = partial(two_players, game="connect4")
C4_DRAW = "11111122222233333354444445555566666677777"


def with_history():
    games = [
        played(moves, players=AGAINST_COMPUTER)
        for moves in ("14253", "159287364", "142596", "51243", "5128")
    ]
    noon = datetime(2027, 1, 1, 12).astimezone()
    store(
        *(
            replace(match, id=UUID(int=n << 96), created_at=noon + timedelta(minutes=n))
            for n, match in enumerate([played("4455667", CONNECT4), *games])
        )
    )
    return app_at()


def trained():
    for name in ("learner", "menace"):
        ttt("train", name, "--games", 3000, "--seed", 1)
    return app_at()


SCENES = {
    "hint": (two_players, "1 5 9 i", USUAL),
    "analysis": (two_players, "1 2 a", USUAL),
    "connect4-analysis": (connect4, "4 4 3 a", USUAL),
    "review": (two_players, "5 2 1 4 3 9 7 v", USUAL),
    "connect4-review": (connect4, "4 4 5 5 6 6 7 v", USUAL),
    "connect4-hint": (connect4, "4 4 3 3 i", USUAL),
    "connect4-retry": (connect4, "4 4 5 5 6 6 7 v t a", USUAL),
    "connect4-puzzle": (partial(app_at, game="connect4"), "z", USUAL),
    "connect4-explorer": (connect4, "4 e down right", USUAL),
    "delete": (with_history, "y d", USUAL),
    "retry": (two_players, "5 2 1 4 9 v t 4", USUAL),
    "puzzle": (app_at, "z", USUAL),
    "explorer": (app_at, "e down down right down down", USUAL),
    "beads": (partial(board_app, "51", difficulty="menace"), "b", USUAL),
    "training": (trained, "n w w", USUAL),
    "bags": (trained, "n b 5 1 9", USUAL),
    "online": (app_at, "o n", USUAL),
    "history-empty": (app_at, "y", USUAL),
    "history": (with_history, "y down down", USUAL),
    "replay": (with_history, "y down down enter 4", USUAL),
    "stats-record": (with_history, "t", USUAL),
    "stats-sides": (with_history, "t right", USUAL),
    "stats-openings": (with_history, "t left", USUAL),
    "menu": (app_at, "", USUAL),
    "menu-small": (app_at, "", SMALL),
    "settings": (app_at, "s down down", USUAL),
    "help": (app_at, "?", USUAL),
    "too-small": (two_players, "", (30, 8)),
    "victory": (partial(app_against, lowest_move), "3 5 7", USUAL),
    "defeat": (partial(app_against, lowest_move), "4 8 9", USUAL),
    "winner": (two_players, "1 4 2 5 3", USUAL),
    "winner-small": (two_players, "1 4 2 5 3", SMALL),
    "draw": (two_players, "1 5 9 2 8 7 3 6 4", USUAL),
    "symbols": (partial(two_players, symbols=("🐱", "@")), "5 1 right", USUAL),
    "connect4-victory": (partial(app_against, lowest_move, CONNECT4), "4 5 6 7", USUAL),
    "connect4-defeat": (partial(app_against, lowest_move, CONNECT4), "4 4 6 6", USUAL),
    "connect4-two-lines": (partial(connect4, "112233556677"), "4", USUAL),
    "connect4-draw": (partial(connect4, C4_DRAW), "7", USUAL),
    "connect4-symbols": (partial(connect4, symbols=("🐱", "@"), theme="paper"), "4 4 3", USUAL),
    **{f"board-{size[0]}": (two_players, "5 1 right", size) for size in (SMALL, USUAL, LARGE)},
    **{f"connect4-{size[0]}": (connect4, "4 4 3 left", size) for size in (SMALL, USUAL, LARGE)},
}


@pytest.mark.parametrize("name", SCENES)
def test_scene(name, snap_compare):
    make_app, keys, size = SCENES[name]

    async def play(pilot):
        await settle(pilot)
        await press(pilot, *keys.split())

    assert snap_compare(make_app(), terminal_size=size, run_before=play)
