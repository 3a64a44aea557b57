"""The ways into an online game: hosting it, opening it on a server, joining and coming back."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ttt_tui.errors import TttError
from ttt_tui.online.client.api import ApiClient
from ttt_tui.online.client.links import Link
from ttt_tui.online.client.online_game import OnlineGame
from ttt_tui.online.client.referee import RemoteReferee
from ttt_tui.online.client.seats import Destination, Seat, forget_seat, keep_seat, load_seats
from ttt_tui.online.listening import choose_address
from ttt_tui.online.wire import GameView, Seated, new_secret
from ttt_tui.referee import Listener
from ttt_tui.rules import Game

if TYPE_CHECKING:
    from ttt_tui.online.hosting import Host

MOST_REMATCHES = 1000
UNANSWERED = {"unreachable", "not_answering", "busy", "bad_answer"}
"""The failures after which a request may have been carried out all the same."""

Consent = Callable[[str], Awaitable[bool]]
"""Asks the player whether to listen on a public address."""

_abandoned: set[asyncio.Task[None]] = set()


async def enter(destination: Destination, game: Game, name: str, consent: Consent) -> OnlineGame:
    """Take part in a game. If this is cancelled, it still keeps the token and frees the port."""

    async def arrive() -> OnlineGame:
        match destination:
            case Link():
                return await _join(destination, name)
            case Seat(is_unconfirmed=True):
                return await _claim(await _connect(destination.server), destination, name)
            case Seat():
                return await _resume(destination, consent)
            case str():
                return await _open_on_server(destination, game, name)
        host = await _start_host(consent, game, name)
        return await _return_to(host.seat, host)

    async def leave_at_once() -> None:
        with suppress(TttError):
            entered = await arrival
            if destination is None:
                await entered.withdraw()
            await entered.leave()

    arrival = asyncio.create_task(arrive())
    try:
        return await asyncio.shield(arrival)
    except asyncio.CancelledError:
        _abandoned.add(leaving := asyncio.create_task(leave_at_once()))
        leaving.add_done_callback(_abandoned.discard)
        raise


async def give_up(seat: Seat, consent: Consent, listener: Listener) -> GameView:
    """Resign a seat's game and forget the seat, even if this is cancelled. Returns the last view.

    A hosted game is served once more for this. `listener` is given the match as it ends.
    """

    async def resign() -> GameView:
        host = await _start_host(consent, seat) if seat.hosted_port else None
        game = await _return_to(seat, host)
        game.referee.subscribe(listener)
        await game.give_up()
        return game.referee.view

    return await asyncio.shield(resign())


async def _open_on_server(server: str, game: Game, name: str) -> OnlineGame:
    api = await _connect(server)
    seated = await api.call("POST", f"/games/{game.key}", Seated, {"name": name})
    seat = Seat(server, str(seated.id), "X", seated.token, seated.invite or "")
    return await _take_seat(api, seat, seated)


async def _join(link: Link, name: str) -> OnlineGame:
    """Take the invited seat, or take it again. Without an invite, watch."""
    if not link.invite:
        return await _return_to(Seat(link.server, link.game_id))
    api, body = await _connect(link.server), {"invite": link.invite}
    seats = await asyncio.to_thread(load_seats)
    for seat in seats:
        if (seat.server, seat.used_invite) == (link.server, link.invite):
            return await _return_to(seat)
    if link.game_id:
        view = await api.call("GET", f"/games/{link.game_id}", GameView)
    else:
        view = await api.call("POST", "/invitation", GameView, body)
    if view.called_off and not view.joined:
        raise TttError("invite_withdrawn", name=view.x_name)
    game_id = str(view.id)
    for seat in (each for each in seats if (each.game_id, each.mark) == (game_id, view.invited)):
        if seat.server == link.server:
            return await _claim(api, replace(seat, invite=link.invite), name)
        if not view.is_inviting:  # To try would overwrite the seat taken at another address.
            raise TttError("used_invite")
    # The token is on disk before the server hears of it, so a lost answer does not lose the seat.
    seat = Seat(link.server, game_id, view.invited, new_secret(), link.invite)
    await _try_saving(keep_seat, seat)
    try:
        return await _claim(api, seat, name)
    except TttError as error:
        if error.reason not in UNANSWERED:
            await _try_saving(forget_seat, seat)
        raise


async def _claim(api: ApiClient, seat: Seat, name: str) -> OnlineGame:
    """Ask the server for the invited seat, with a token that is already saved."""
    body = {"invite": seat.invite, "name": name, "token": seat.token}
    seated = await api.call("POST", f"/games/{seat.game_id}/join", Seated, body)
    return await _take_seat(api, replace(seat, invite="", used_invite=seat.invite), seated)


async def _resume(seat: Seat, consent: Consent) -> OnlineGame:
    """Return to a seat. If both are kept in this home, the first app to return is the host."""
    both = [each for each in await asyncio.to_thread(load_seats) if each.game_id == seat.game_id]
    hosted = next((each for each in both if each.hosted_port), None)
    guest = next((each for each in both if not each.hosted_port), None)
    if not hosted:
        return await _return_to(seat)
    try:
        host = await _start_host(consent, hosted)
    except TttError as error:
        if guest and error.reason == "port_taken":
            return await _return_to(guest)
        raise
    return await _return_to(hosted, host)


async def _start_host(consent: Consent, served: Seat | Game, name: str = "") -> "Host":
    def start() -> "Host":
        from ttt_tui.online.hosting import Host  # Only a host needs a server and its database.

        return Host(address, served, name)

    address = await asyncio.to_thread(choose_address)
    if address.needs_consent and not await consent(address.offered):
        raise TttError("hosting_declined")
    return await asyncio.to_thread(start)


async def _connect(server: str) -> ApiClient:
    api = await asyncio.to_thread(ApiClient, server)
    await api.check_version()
    return api


async def _return_to(seat: Seat, host: "Host | None" = None) -> OnlineGame:
    """Take a seat that is already ours, or watch, in the latest game of its series."""
    try:
        api = await _connect(seat.server)
        view = await api.call("GET", f"/games/{seat.game_id}", GameView)
        for _ in range(MOST_REMATCHES):
            if not view.next_game:
                break
            view = await api.call("GET", f"/games/{view.next_game}", GameView)
        return await _take_seat(api, seat, view, host)
    except BaseException:
        if host:
            await asyncio.to_thread(host.stop)
        raise


async def _take_seat(
    api: ApiClient, seat: Seat, view: GameView, host: "Host | None" = None
) -> OnlineGame:
    if seat.mark:  # A token cannot be had again, so it is on disk before play begins.
        await _try_saving(keep_seat, seat)
    return OnlineGame(RemoteReferee(api, seat, view), host)


async def _try_saving(change: Callable[[Seat], None], seat: Seat) -> None:
    """Change seats.toml if possible. The game tries again later, and reports a failure then."""
    with suppress(TttError):
        await asyncio.to_thread(change, seat)
