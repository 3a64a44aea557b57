"""The ways into an online game. Each ends in a `Visit`, which holds what must be let go after."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from ttt_tui.errors import TttError
from ttt_tui.online.client.api import ApiClient
from ttt_tui.online.client.links import Link
from ttt_tui.online.client.referee import RemoteReferee
from ttt_tui.online.client.seats import Seat, forget_seat, keep_seat, load_seats
from ttt_tui.online.network import choose_address
from ttt_tui.online.wire import GameView, Seated
from ttt_tui.rules import Game

if TYPE_CHECKING:
    from ttt_tui.online.hosting import Host

MOST_REMATCHES = 1000
GONE = {"no_such_game", "wrong_token"}


class Visit:
    """A referee connected to a seat and, if this app is the server, the host."""

    def __init__(self, referee: RemoteReferee, host: "Host | None") -> None:
        self.referee, self.host = referee, host

    @property
    def link(self) -> Link:
        """The invitation while a seat is free, and otherwise the link for watching."""
        seat, view = self.referee.seat, self.referee.view
        server = self.host.guests_url if self.host else seat.server
        return Link(server, str(view.id), seat.invite if view.waiting else "")

    async def leave(self) -> None:
        if self.host:
            await asyncio.to_thread(self.host.stop)


async def host_game(game: Game, name: str) -> Visit:
    host = await asyncio.to_thread(_new_host, 0)
    try:
        seat = await asyncio.to_thread(host.open_game, game, name)
    except BaseException:
        host.stop()
        raise
    return await _sit(seat, host)


async def open_on_server(server: str, game: Game, name: str) -> Visit:
    api = await _reach(server)
    seated = await api.call("POST", f"/games/{game.key}", Seated, {"name": name})
    return await _sit(Seat(server, str(seated.id), "X", seated.token, seated.invite or ""))


async def join(link: Link, name: str) -> Visit:
    """Take the invited seat, or take it again. Without an invite, watch."""
    if not link.invite:
        return await _sit(Seat(link.server, link.game_id))
    for seat in await asyncio.to_thread(load_seats):
        if (seat.server, seat.game_id, seat.mark) == (link.server, link.game_id, "O"):
            return await _sit(seat)
    api = await _reach(link.server)

    async def take_seat() -> RemoteReferee:
        body = {"invite": link.invite, "name": name}
        seated = await api.call("POST", f"/games/{link.game_id}/join", Seated, body)
        await _remember(seat := Seat(link.server, link.game_id, "O", seated.token))
        return RemoteReferee(api, seat, seated)

    # The invite works once, so its token must be kept even if the player leaves meanwhile.
    return Visit(await asyncio.shield(take_seat()), None)


async def resume(seat: Seat) -> Visit:
    """Return to a seat. If both are kept in this home, the first app to return is the host."""
    both = [each for each in await asyncio.to_thread(load_seats) if each.game_id == seat.game_id]
    hosted = next((each for each in both if each.hosted_port), None)
    guest, host = next((each for each in both if not each.hosted_port), None), None
    if hosted:
        try:
            seat, host = hosted, await asyncio.to_thread(_new_host, hosted.hosted_port)
        except TttError:
            if not guest:
                raise
            seat = guest
    try:
        return await _sit(seat, host)
    except TttError as error:
        if error.reason in GONE:
            await asyncio.to_thread(forget_seat, seat)
        raise


def _new_host(port: int) -> "Host":
    from ttt_tui.online.hosting import Host  # Only a host needs the server.

    return Host(choose_address(), port)


async def _remember(seat: Seat) -> None:
    """A token cannot be had again, so it is on disk before play begins."""
    with suppress(TttError):  # The board tries again, and tells the player if that fails too.
        await asyncio.to_thread(keep_seat, seat)


async def _reach(server: str) -> ApiClient:
    api = await asyncio.to_thread(ApiClient, server)
    await api.check_version()
    return api


async def _sit(seat: Seat, host: "Host | None" = None) -> Visit:
    try:
        if host:
            await asyncio.to_thread(host.serve, seat.game_id)
        api = await _reach(seat.server)
        view = await api.call("GET", f"/games/{seat.game_id}", GameView)
        for _ in range(MOST_REMATCHES):
            if not view.next_game:
                break
            view = await api.call("GET", f"/games/{view.next_game}", GameView)
        if seat.mark:
            await _remember(seat)
        return Visit(RemoteReferee(api, seat, view), host)
    except BaseException:
        if host:
            await asyncio.to_thread(host.stop)
        raise
