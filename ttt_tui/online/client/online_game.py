"""An online game as one app takes part in it, and the rule for keeping its seat."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import replace
from typing import TYPE_CHECKING

from ttt_tui.errors import TttError
from ttt_tui.match import other_mark
from ttt_tui.online.client.links import Link
from ttt_tui.online.client.referee import RemoteReferee
from ttt_tui.online.client.seats import Seat, forget_seat, keep_seat
from ttt_tui.online.situation import is_ending_unseen, is_inviter, may_invite_again
from ttt_tui.online.wire import GameView
from ttt_tui.threads import at_most

if TYPE_CHECKING:
    from ttt_tui.online.hosting import Host

GUEST_RETURN_SECONDS = 3


def is_worth_keeping(seat: Seat, view: GameView) -> bool:
    """Whether there is anything to come back to a seat for."""
    if not view.is_over or seat.mark in view.rematch_offers:
        return True
    # Only the host can tell a guest who was away how the game ended.
    return bool(seat.hosted_port) and is_ending_unseen(view)


class OnlineGame:
    """A game's referee and, if this app hosts, its server. It keeps seats.toml up to date."""

    def __init__(self, referee: RemoteReferee, host: "Host | None" = None) -> None:
        self.referee, self.host = referee, host
        self.on_trouble: Callable[[TttError], object] = lambda error: None
        """Told when seats.toml cannot be written."""
        self._saved: tuple[Seat, bool] | None = None
        self._saving = asyncio.Lock()
        self._is_given_up = False

    @property
    def link(self) -> Link:
        """The invitation while it can be used, and otherwise the link for watching."""
        seat, view = self.referee.seat, self.referee.view
        server = self.host.guests_url if self.host else seat.server
        return Link(server, str(view.id), seat.invite if is_inviter(view, seat.mark) else "")

    async def run(self) -> None:
        """Follow the game until cancelled."""
        async with aclosing(self.referee.follow()) as views:
            async for _ in views:
                await self._save_seat()

    async def withdraw(self) -> None:
        """Call off an invitation that this app hosts, unless someone has taken it."""
        if self.host and self.referee.view.waiting and not self.referee.trouble:
            self._is_given_up = True
            self.referee.send("resign")
        await self._save_seat()

    async def invite_again(self) -> None:
        """Make `link` an invitation to the other player's seat again."""
        await self.referee.invite_again()
        await self._save_seat()

    async def use_tunnel(self, tunnel: str) -> None:
        """Give the hosted game's link this address. A guest who is away is invited to it.

        A browser keeps its token for one address, so at a new one the guest has no seat.
        """
        assert self.host
        self.host.use_tunnel(tunnel)
        self.referee.seat = replace(self.referee.seat, tunnel=tunnel)
        if may_invite_again(self.referee.view, self.referee.seat.mark):
            await self.referee.invite_again()
        await self._save_seat()

    async def give_up(self) -> None:
        """Resign, or call the game off, and leave for good. Call this in place of `run`."""
        try:
            await self.referee.resign_and_wait()
            self._is_given_up = True
            if is_ending_unseen(self.referee.view) and self.host:
                # A guest who is waiting for this host has a moment to return and see the ending.
                async with at_most(GUEST_RETURN_SECONDS), aclosing(self.referee.follow()) as views:
                    while is_ending_unseen(self.referee.view):
                        await anext(views)
        finally:
            await self.leave()

    async def leave(self) -> None:
        """Free the port, if there is one. The seat stays for as long as it is worth keeping."""
        await self.referee.leave()
        if self.host:
            await asyncio.to_thread(self.host.stop)
        await self._save_seat()

    async def _save_seat(self) -> None:
        # A write goes on in its thread whatever is cancelled, and the next must not overtake it.
        await asyncio.shield(self._write_seat())

    async def _write_seat(self) -> None:
        async with self._saving:
            seat, view = self.referee.seat, self.referee.view
            rival = "" if view.waiting else view.name_of(other_mark(seat.mark or "X"))
            seat = replace(seat, game=view.game, rival=rival)
            kept = is_worth_keeping(seat, view) and not self._is_given_up
            if seat.mark and (seat, kept) != self._saved:
                self._saved = seat, kept
                try:
                    await asyncio.to_thread(keep_seat if kept else forget_seat, seat)
                except TttError as error:
                    self.on_trouble(error)
