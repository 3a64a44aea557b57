"""One game on the server: its seats, its referee and those who are listening."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from msgspec.json import encode

from ttt_tui.errors import IllegalMove, TttError
from ttt_tui.match import Mark, Match
from ttt_tui.online.server.journal import Journal
from ttt_tui.online.server.thinkers import Thinkers
from ttt_tui.online.wire import StoredGame
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Move
from ttt_tui.storage.rows import describe, game_values
from ttt_tui.storage.served import Change, Seating

PUBLIC_FIELDS = tuple(StoredGame.model_fields)

_rng = Random()


def new_secret() -> tuple[str, str]:
    """A secret of 96 random bits, and the digest that is stored in its place."""
    secret = secrets.token_hex(12)
    return secret, digest(secret)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Room:
    """`match` and `seating` are always as committed: nobody sees a change before the disk has it.

    Changes take turns under a lock, so of two racing moves the second is judged after the first.
    """

    def __init__(
        self, match: Match, seating: Seating, journal: Journal, thinkers: Thinkers
    ) -> None:
        self.match, self.seating = match, seating
        self.listeners: dict[Callable[[str], object], Mark | None] = {}
        """Each is sent every new view, and may hold a seat."""
        self._journal, self._thinkers = journal, thinkers
        self._lock = asyncio.Lock()
        self.json = encode(self.view()).decode()

    def view(self) -> dict[str, Any]:
        game, seating = describe(game_values(self.match)), self.seating
        return {name: game[name] for name in PUBLIC_FIELDS} | {
            "waiting": bool(seating.invite_hash and not (seating.o_token_hash or game["winner"])),
            "present": sorted({mark for mark in self.listeners.values() if mark}),
            "rematch_offers": list(seating.rematch_offers),
            "next_game": seating.next_game,
        }

    def broadcast(self) -> None:
        self.json = encode(self.view()).decode()
        for send in self.listeners:
            send(self.json)

    def seat_of(self, token: str | None) -> Mark:
        if not token:
            raise TttError("no_token")
        # Comparing digests leaks nothing about the token, however long it takes.
        seats: dict[str | None, Mark] = {
            self.seating.x_token_hash: "X",
            self.seating.o_token_hash: "O",
        }
        if mark := seats.get(digest(token)):
            return mark
        raise TttError("wrong_token")

    async def join(self, invite: str, name: str) -> str:
        """Take the second seat, and return its token."""
        async with self._lock:
            if digest(invite) != self.seating.invite_hash:
                raise TttError("wrong_invite")
            if self.seating.o_token_hash:
                raise TttError("used_invite")
            if self.match.outcome:
                raise IllegalMove("match_over")
            token, token_hash = new_secret()
            first, second = (
                p._replace(name=name) if p.mark == "O" else p for p in self.match.players
            )
            match = replace(self.match, players=(first, second))
            await self._commit(match, self.seating._replace(o_token_hash=token_hash))
            return token

    async def play(self, mark: Mark, move: Move, ply: int) -> bool:
        """Play a move and any reply to it. Returns False if the move was accepted before."""
        async with self._lock:
            match, side = self.match, self.match.side_of(mark)
            if match.moves[ply - 1 : ply] == (move,) and (ply - 1) % 2 == side:
                await self._reply()
                return False
            if ply != len(match.moves) + 1 and not match.outcome:
                raise IllegalMove("stale_ply", number=ply, expected=len(match.moves) + 1)
            if match.players[side.other].opponent:
                self._thinkers.require_room()
            referee = self._referee()
            referee.play_as(side, move)
            await self._commit(referee.match)
            await self._reply()
            return True

    async def resign(self, mark: Mark) -> None:
        async with self._lock:
            if self.match.resigned is not self.match.side_of(mark):
                referee = self._referee()
                referee.resign(self.match.side_of(mark))
                await self._commit(referee.match)

    async def offer_rematch(self, mark: Mark) -> None:
        """Once every person has offered, set up the next game, with sides swapped."""
        async with self._lock:
            match, seating = self.match, self.seating
            if not match.outcome:
                raise IllegalMove("match_not_over")
            if seating.next_game:
                return
            offers = {mark, *seating.rematch_offers}
            seating = seating._replace(rematch_offers="".join(sorted(offers)))
            if not all(player.opponent or player.mark in offers for player in match.players):
                await self._commit(match, seating)
                return
            first, second = match.players
            rematch = Match.begin(match.game, (second, first))
            following = Change(rematch, 0, seating._replace(invite_hash=None, rematch_offers=""))
            await self._commit(match, seating._replace(next_game=str(rematch.id)), following)

    async def withdraw_offer(self, mark: Mark) -> None:
        """A seat that has gone must not be drawn into a rematch."""
        async with self._lock:
            seating, here = self.seating, self.listeners.values()
            if mark in seating.rematch_offers and not seating.next_game and mark not in here:
                await self._commit(self.match, seating._replace(rematch_offers=""))

    async def catch_up(self) -> None:
        """Play a move that the computer owes: at the start, or after a restart."""
        if self.match.to_move.opponent and not self.match.outcome and not self._lock.locked():
            async with self._lock:
                await self._reply()

    async def _reply(self) -> None:
        if not self.match.to_move.opponent:
            return
        referee = self._referee()
        if turn := referee.computer_turn():
            referee.finish_turn(turn, await self._thinkers.run(lambda _: turn.think(), turn.stop))
            await self._commit(referee.match)

    def _referee(self) -> LocalReferee:
        # A new one for each change, so that a failed commit leaves nothing behind.
        return LocalReferee(self.match, _rng)

    async def _commit(self, match: Match, seating: Seating | None = None, *others: Change) -> None:
        await self._journal.commit(Change(match, len(self.match.moves), seating), *others)
        self.match, self.seating = match, seating or self.seating
        self.broadcast()
