"""All the games of a server: opened, found, and let go when nobody wants them."""

import asyncio
from collections.abc import Callable, MutableMapping
from functools import partial
from typing import Any, TypeVar
from weakref import WeakSet, WeakValueDictionary

from cachetools import TTLCache
from sqlalchemy.orm import Session

from ttt_tui.errors import BadInput, TttError
from ttt_tui.learning.matchbox import LEARNERS
from ttt_tui.match import Mark, Match, Player
from ttt_tui.online.limits import Limits
from ttt_tui.online.server.journal import Journal
from ttt_tui.online.server.room import Room, new_secret
from ttt_tui.online.server.thinkers import Thinkers
from ttt_tui.online.wire import NewGame
from ttt_tui.opponents.registry import check_opponent
from ttt_tui.rules import Game
from ttt_tui.storage.database import Database
from ttt_tui.storage.served import Change, Seating, load_room
from ttt_tui.text import say

MOST_REMEMBERED = 20_000

T = TypeVar("T")


class Rooms:
    """A room stays in memory while it is in use or was lately. After that it is read again."""

    def __init__(self, database: Database, limits: Limits) -> None:
        self.database, self.limits = database, limits
        self.thinkers = Thinkers(limits)
        self.only_series: str | None = None
        """If set, the one game that is served, with its rematches."""
        self._journal = Journal(database)
        self._live = WeakValueDictionary[str, Room]()
        self._recent: TTLCache[str, Room] = TTLCache(MOST_REMEMBERED, limits.idle_seconds)
        self._opened_by: MutableMapping[str, WeakSet[Room]] = TTLCache(
            MOST_REMEMBERED, limits.idle_seconds
        )

    @property
    def in_memory(self) -> int:
        return len(self._live)

    def expire(self) -> None:
        self._recent.expire()

    async def open(self, game: Game, wish: NewGame, client: str) -> dict[str, Any]:
        """Set up a game, and return its view with the creator's secrets."""
        opened = self._quota(client)
        creator, rival = Player(wish.name or say("player.one"), "X"), self._rival(game, wish)
        match = Match.begin(game, (rival, creator) if wish.computer_first else (creator, rival))
        token, token_hash = new_secret()
        invite, invite_hash = (None, None) if rival.opponent else new_secret()
        seating = Seating(str(match.id), token_hash, invite_hash=invite_hash)
        room = self._admit(match, seating)
        opened.add(room)  # Before the wait, so that requests at the same moment count each other.
        try:
            await self._journal.commit(Change(match, 0, seating))
        except TttError:
            opened.discard(room)
            raise
        await room.catch_up()
        return room.view() | {"token": token} | ({"invite": invite} if invite else {})

    async def rematch(self, room: Room, mark: Mark, client: str) -> None:
        opened = self._quota(client)
        await room.offer_rematch(mark)
        if room.seating.next_game:
            opened.add(await self.find(room.seating.next_game))

    async def find(self, game_id: str) -> Room:
        if not (room := self._live.get(game_id := game_id.lower())):
            stored = await self.read(partial(load_room, game_id=game_id))
            if not stored or self.only_series not in {None, stored[1].series}:
                raise TttError("no_such_game")
            room = self._live.get(game_id) or self._admit(*stored)  # Another may have been quicker.
        self._recent[game_id] = room
        await room.catch_up()
        return room

    async def read(self, query: Callable[[Session], T]) -> T:
        def run() -> T:
            with self.database.reading() as session:
                return query(session)

        return await asyncio.to_thread(run)

    def close(self) -> None:
        self.thinkers.close()
        self.database.close()

    def _quota(self, client: str) -> WeakSet[Room]:
        """The games that a client has opened, if it may open another."""
        opened = self._opened_by[client] = self._opened_by.get(client) or WeakSet()
        if sum(not room.match.outcome for room in opened) >= self.limits.games_per_client:
            raise TttError("too_many_games", limit=self.limits.games_per_client)
        return opened

    def _rival(self, game: Game, wish: NewGame) -> Player:
        if wish.opponent is None:
            return Player(say("player.two"), "O")
        if (name := check_opponent(game, wish.opponent)) in LEARNERS:
            raise BadInput("learner_not_served", name=name)
        if wish.computer_first:
            self.thinkers.require_room()
        return Player(say("player.computer"), "O", name)

    def _admit(self, match: Match, seating: Seating) -> Room:
        room = Room(match, seating, self._journal, self.thinkers)
        self._live[str(match.id)] = self._recent[str(match.id)] = room
        return room
