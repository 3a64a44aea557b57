"""Finds the game that Continue would return to."""

import asyncio
import os
from typing import TYPE_CHECKING

from ttt_tui.errors import TttError
from ttt_tui.files import data_path
from ttt_tui.match import Match
from ttt_tui.online import SEATS_FILE
from ttt_tui.storage.archive import deferred

if TYPE_CHECKING:
    from ttt_tui.online.client.seats import Seat
    from ttt_tui.tui.app import TttApp


async def last_unfinished(app: "TttApp") -> "Match | Seat | None":
    """Return a match on this machine or a seat at an online game, whichever was used last."""
    by_time: dict[float, Match | Seat | None] = {0: None}
    try:
        by_time |= {seat.used_at: seat for seat in await asyncio.to_thread(_load_seats)}
    except TttError as error:
        app.report_problem(error)
    match: Match | None = await app.look_up(deferred("storage.history:last_unfinished"), None)
    if match:
        by_time[max((match.created_at, *match.played_at)).timestamp()] = match
    return by_time[max(by_time)]


def _load_seats() -> "list[Seat]":
    if not os.path.lexists(data_path(SEATS_FILE)):
        return []
    from ttt_tui.online.client.seats import load_seats  # Most players never need it.

    return load_seats()
