"""One game on the server: its seats, its referee and those who are listening."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from ttt_tui.errors import IllegalMove, TttError
from ttt_tui.match import MARKS, Mark, Match, other_mark
from ttt_tui.online.server.journal import Journal
from ttt_tui.online.server.thinking import Client, ThinkingPool
from ttt_tui.online.situation import has_rival_to_await
from ttt_tui.online.wire import RESULTS, GameView, new_secret
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Move
from ttt_tui.storage.records import StoredGame
from ttt_tui.storage.served import INVITE_PREFIXES, Change, Seating, StoredRoom

Listener = Callable[[], object]

POLL_PRESENCE_SECONDS = 4
"""How long a page that polls counts as connected after each request."""
LAST_POLL_SECONDS = 2
"""The longest that a host who leaves waits for such a page to ask again, and so hear of it."""


def digest(secret: str) -> str:
    """Return the hash that is stored in a secret's place."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Room:
    """One game and its seats. Nobody sees a change before the disk has it.

    Changes take turns under a lock, so of two racing moves the second is judged after the first.
    """

    def __init__(
        self, stored: StoredRoom, journal: Journal, pool: ThinkingPool, hosted: bool
    ) -> None:
        self.match, self.seating, self._earlier_results = stored
        self._journal, self._pool, self._hosted = journal, pool, hosted
        self._listeners: dict[Listener, str] = {}
        """The digest of each listener's token, since a token's seat can change."""
        self._polls: dict[str, asyncio.Task[None]] = {}
        """By the digest of its token, the task that will forget each page that polls."""
        self._left: set[Mark] = set()
        self._seen_by: set[Mark] = set()
        self._lock = asyncio.Lock()
        self.view = self._describe()

    def seat_of(self, token: str) -> Mark:
        if not token:
            raise TttError("no_token")
        if mark := self.seat_held_by(token):
            return mark
        raise TttError("wrong_token")

    def seat_held_by(self, token: str) -> Mark | None:
        return self._seats.get(digest(token))

    def add_listener(self, listener: Listener, token: str) -> None:
        """Call `listener` now and after every change. The token's seat shows as present."""
        self._listeners[listener] = key = digest(token)
        self._forget_poll(key)
        if key in self._seats:
            self._note_arrival(key)
        else:
            listener()

    async def remove_listener(self, listener: Listener) -> None:
        await self._note_departure(self._listeners.pop(listener))

    def note_poll(self, token: str) -> None:
        """Count a page that has no WebSocket as connected, for a few seconds."""

        async def expire() -> None:
            await asyncio.sleep(POLL_PRESENCE_SECONDS)
            del self._polls[key]
            await self._note_departure(key)

        self._forget_poll(key := digest(token))
        self._polls[key] = asyncio.create_task(expire())
        if key in self._seats and self._seats[key] not in self.view.present:
            self._note_arrival(key)

    async def leave(self, mark: Mark) -> None:
        """Note that a player is leaving on purpose, and has not just lost the connection."""
        self._left.add(mark)
        self._announce()
        if self._hosted and mark == "X" and self._polls:  # The server is about to stop.
            await asyncio.wait(self._polls.values(), timeout=LAST_POLL_SECONDS)

    async def invite_again(self, mark: Mark) -> str:
        """Return a new invite for the other seat. Its old token holds until the invite is used."""
        async with self._lock:
            self._refuse_if_called_off()
            # If they were here, this player could take their seat, and resign in their name.
            self._refuse_unless_rival_is_away(mark, "cannot_invite")
            invite = new_secret()
            invite_hash = INVITE_PREFIXES[other_mark(mark)] + digest(invite)
            seating = self.seating._replace(invite_hash=invite_hash, reinviting=self.view.joined)
            await self._commit(self.match, seating)
            return invite

    async def join(self, invite: str, name: str, token: str) -> None:
        """Give the invited seat to `token`. Sent again with the same token, it changes nothing."""
        async with self._lock:
            match, seating, mark = self.match, self.seating, self.seating.invited
            if INVITE_PREFIXES[mark] + digest(invite) != seating.invite_hash:
                raise TttError("wrong_invite")
            if not seating.reinviting:
                if self.seat_held_by(token) == mark:
                    return
                if self.view.joined:
                    raise TttError("used_invite")
                self._refuse_if_called_off()
                first, second = (
                    player._replace(name=name) if player.mark == "O" else player
                    for player in match.players
                )
                match = replace(match, players=(first, second))
            self._left.discard(mark)
            if mark == "X":
                seating = seating._replace(x_token_hash=digest(token))
            else:
                seating = seating._replace(o_token_hash=digest(token))
            await self._commit(match, seating._replace(reinviting=False))

    async def play(self, mark: Mark, move: Move, ply: int, client: Client) -> bool:
        """Play a move and any reply to it. Returns False if the move was accepted before."""
        async with self._lock:
            self._refuse_if_called_off()
            match, side = self.match, self.match.side_of(mark)
            if match.moves[ply - 1 : ply] == (move,) and (ply - 1) % 2 == side:
                await self._reply(client)
                return False
            if ply != match.ply + 1 and not match.outcome:
                raise IllegalMove("stale_ply", number=ply, expected=match.ply + 1)
            if match.players[side.other].opponent:
                self._pool.refuse_if_full(match.game.key, client)
            # A player who plays on has not lost the seat, so nobody else is to be given it.
            is_back = self.seating.reinviting and mark == self.seating.invited
            seating = self.seating._replace(reinviting=False) if is_back else None
            await self._commit(match.play(side, move), seating)
            await self._reply(client)
            return True

    async def resign(self, mark: Mark) -> None:
        """Give up. A game that has no move yet, or no second player, is called off instead."""
        async with self._lock:
            match, side = self.match, self.match.side_of(mark)
            if match.resigned is side or self.seating.called_off:
                return
            if self.view.waiting or not match.moves:
                await self._commit(match, self.seating._replace(called_off=True, reinviting=False))
            else:
                await self._commit(match.resign(side))

    async def call_off(self, mark: Mark) -> None:
        """End a game without a result, since the other player has gone."""
        async with self._lock:
            if self.match.outcome:
                raise IllegalMove("match_over")
            if not self.seating.called_off:
                self._refuse_unless_rival_is_away(mark, "cannot_call_off")
                seating = self.seating._replace(called_off=True, reinviting=False)
                await self._commit(self.match, seating)

    def note_seen(self, mark: Mark) -> None:
        """Note that a seat has seen the ending. Only a host waits for this, so it is not stored."""
        self._refuse_unless_over()
        if self._hosted and mark not in self._seen_by:
            self._seen_by.add(mark)
            self._announce()

    async def offer_rematch(self, mark: Mark) -> StoredRoom | None:
        """Once every person has offered, store the next game, with sides swapped, and return it."""
        async with self._lock:
            self._refuse_unless_over()
            match, seating = self.match, self.seating
            if seating.next_game:
                return None
            offers = {mark, *seating.rematch_offers}
            seating = seating._replace(rematch_offers="".join(sorted(offers)))
            if not all(player.opponent or player.mark in offers for player in match.players):
                await self._commit(match, seating)
                return None
            first, second = match.players
            rematch = Match.begin(match.game, (second, first))
            same_seats = Seating(seating.series, seating.x_token_hash, seating.o_token_hash)
            following = Change(rematch, 0, same_seats)
            seating = seating._replace(next_game=str(rematch.id), reinviting=False)
            await self._commit(match, seating, following)
            return StoredRoom(rematch, same_seats, Counter[str](self.view.score))

    async def play_due_reply(self, client: Client) -> None:
        """Play the computer's move, if one is due: at the start, or after a restart."""
        if self.match.to_move.opponent and not self.view.is_over and not self._lock.locked():
            async with self._lock:
                await self._reply(client)

    async def _reply(self, client: Client) -> None:
        """Play the computer's move. If nobody waits for it, it stays due until someone asks."""

        async def wait_until_unwanted() -> None:
            await client.wait_until_gone()
            while self._listeners:
                await asyncio.sleep(1)

        if not self.match.to_move.opponent:
            return
        referee = LocalReferee(self.match)  # A new one, so a failed commit leaves nothing behind.
        if turn := referee.computer_turn():
            kind, waiting = self.match.game.key, Client(client.address, wait_until_unwanted)
            move = await self._pool.run(kind, waiting, turn.think)
            referee.finish_turn(turn, move)
            await self._commit(referee.match)

    @property
    def _seats(self) -> dict[str | None, Mark]:
        # Comparing digests leaks nothing about the token, however long it takes.
        return {self.seating.x_token_hash: "X", self.seating.o_token_hash: "O"}

    def _forget_poll(self, key: str) -> None:
        if expiry := self._polls.pop(key, None):
            expiry.cancel()

    def _note_arrival(self, key: str) -> None:
        self._left.discard(self._seats[key])
        self._announce()

    async def _note_departure(self, key: str) -> None:
        """Show a seat as absent, and withdraw its offer so that it is not drawn into a rematch."""
        if not (mark := self._seats.get(key)):
            return
        self._announce()
        async with self._lock:
            view = self.view
            if mark in view.rematch_offers and not view.next_game and mark not in view.present:
                with suppress(TttError):  # Nobody is left to tell if the disk fails.
                    await self._commit(self.match, self.seating._replace(rematch_offers=""))

    def _refuse_if_called_off(self) -> None:
        if self.seating.called_off:
            raise IllegalMove("match_over")

    def _refuse_unless_rival_is_away(self, mark: Mark, otherwise: str) -> None:
        if not has_rival_to_await(self.view, mark):
            raise IllegalMove(otherwise)
        if other_mark(mark) in self.view.present:
            raise IllegalMove("guest_connected", name=self.view.name_of(other_mark(mark)))

    def _refuse_unless_over(self) -> None:
        if not self.view.is_over:
            raise IllegalMove("match_not_over")

    async def _commit(self, match: Match, seating: Seating | None = None, *others: Change) -> None:
        await self._journal.commit(Change(match, self.match.ply, seating), *others)
        self.match, self.seating = match, seating or self.seating
        self._announce()

    def _announce(self) -> None:
        self.view = self._describe()
        for listener in self._listeners:
            listener()

    def _describe(self) -> GameView:
        game, seating = StoredGame.of(self.match), self.seating
        results = self._earlier_results + Counter([game.winner])
        present = {self._seats.get(key) for key in (*self._listeners.values(), *self._polls)}
        joined = bool(seating.o_token_hash or not seating.invite_hash)
        return GameView(
            **vars(game),
            waiting=not (joined or seating.called_off),
            joined=joined,
            present=[mark for mark in MARKS if mark in present],
            left=sorted(self._left),
            reinviting=seating.reinviting,
            invited=seating.invited,
            rematch_offers=[mark for mark in MARKS if mark in seating.rematch_offers],
            next_game=UUID(seating.next_game) if seating.next_game else None,
            series=UUID(seating.series),
            score={result: results[result] for result in RESULTS},
            called_off=seating.called_off,
            seen_by=sorted(self._seen_by),
            hosted=self._hosted,
        )
