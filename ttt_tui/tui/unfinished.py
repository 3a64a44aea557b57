"""Finds what Continue would pick up."""

from typing import TYPE_CHECKING

from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.online.seats import Seat, load_seats
from ttt_tui.tui.work import preload

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp

Unfinished = Match | Seat | None


async def last_unfinished(app: "TttApp") -> Unfinished:
    """A game on this machine or a seat at an online one, whichever was used last."""
    found: dict[float, Unfinished] = {0: None}
    try:
        found |= {seat.used_at: seat for seat in await app.archive.in_turn(load_seats)}
    except TttError as error:
        app.complain(error)
    if await app.archive.exists():
        await preload("ttt_tui.storage.history")
        from ttt_tui.storage import history

        try:
            if match := await app.archive.read(history.last_unfinished):
                found[max(match.created_at, *match.played_at).timestamp()] = match
        except TttError as error:
            app.complain(error)
    return found[max(found)]
