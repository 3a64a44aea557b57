"""What Continue would return to."""

import os
from typing import TYPE_CHECKING

from ttt_tui.errors import TttError
from ttt_tui.files import data_path
from ttt_tui.match import Match
from ttt_tui.online import SEATS_FILE
from ttt_tui.tui.shell import Shell

if TYPE_CHECKING:
    from ttt_tui.online.client.seats import Seat


async def last_unfinished(app: Shell) -> "Match | Seat | None":
    """A game on this machine or a seat at an online one, whichever was used last."""
    by_time: dict[float, Match | Seat | None] = {0: None}
    try:
        by_time |= {seat.used_at: seat for seat in await app.archive.in_turn(_seats)}
    except TttError as error:
        app.complain(error)
    try:
        if match := await app.archive.last_unfinished():
            by_time[max((match.created_at, *match.played_at)).timestamp()] = match
    except TttError as error:
        app.complain(error)
    return by_time[max(by_time)]


def _seats() -> "list[Seat]":
    if not os.path.lexists(data_path(SEATS_FILE)):
        return []
    from ttt_tui.online.client.seats import load_seats

    return load_seats()
