"""Opens and finds the games of a server, and drops idle ones from memory."""

import asyncio
from collections import Counter
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TypeVar
from uuid import UUID
from weakref import WeakSet, WeakValueDictionary

from cachetools import TTLCache
from sqlalchemy.orm import Session

from ttt_tui.errors import BadInput, TttError
from ttt_tui.match import Mark, Match, Player
from ttt_tui.online.limits import Limits
from ttt_tui.online.server.journal import Journal
from ttt_tui.online.server.room import Room, digest
from ttt_tui.online.server.thinking import Client, ThinkingPool, check_effort
from ttt_tui.online.wire import GamePage, GameSummary, NewGame, Seated, new_secret
from ttt_tui.opponents.registry import check_opponent, effort_of
from ttt_tui.rules import Game
from ttt_tui.storage.database import Database
from ttt_tui.storage.served import (
    Change,
    Seating,
    StoredRoom,
    finished_page,
    game_id_for_invite,
    load_room,
)
from ttt_tui.text import say

T = TypeVar("T")

MOST_REMEMBERED = 20_000
"""The most idle games, and the most clients, that are kept in memory."""


class Rooms:
    """All of a server's games. One that has left memory is read again when it is asked for."""

    def __init__(self, database: Database, limits: Limits, only_series: str | None = None) -> None:
        """Serve a database. An app that hosts serves `only_series`: one game and its rematches."""
        self.limits, self.only_series = limits, only_series
        self.pool = ThinkingPool(limits)
        self._database, self._journal = database, Journal(database)
        self._live = WeakValueDictionary[str, Room]()
        self._recent: TTLCache[str, Room] = TTLCache(MOST_REMEMBERED, limits.idle_seconds)
        self._opened_by: TTLCache[str, WeakSet[Room]] = TTLCache(
            MOST_REMEMBERED, limits.idle_seconds
        )

    def expire(self) -> None:
        self._recent.expire()

    async def open(self, game: Game, options: NewGame, client: Client) -> Seated:
        """Set up a game, and return its view with the creator's secrets."""
        opened = self._claim_quota(client.address)
        creator = Player(options.name or say("player.one"), "X")
        rival = self._rival(game, options, client)
        match = Match.begin(game, (rival, creator) if options.computer_first else (creator, rival))
        token, invite = new_secret(), None if rival.opponent else new_secret()
        seating = Seating(str(match.id), digest(token), invite_hash=invite and digest(invite))
        room = self._add_room(StoredRoom(match, seating, Counter()))
        opened.add(room)  # Before the wait, so that requests at the same moment count each other.
        await self._journal.commit(Change(match, 0, seating))
        await room.play_due_reply(client)
        return Seated(**room.view.model_dump(), token=token, invite=invite)

    async def rematch(self, room: Room, mark: Mark, client: Client) -> None:
        if mark in room.view.rematch_offers or room.view.next_game:
            return  # Sent again, it opens nothing, and so passes no limit.
        opened = self._claim_quota(client.address)
        if stored := await room.offer_rematch(mark):
            # To read it back would be to count the whole series again.
            opened.add(following := self._add_room(stored))
            await following.play_due_reply(client)

    async def find(self, game_id: str) -> Room:
        if not (room := self._live.get(game_id := game_id.lower())):
            stored = await self.read(partial(load_room, game_id=game_id))
            if not stored or self.only_series not in {None, stored.seating.series}:
                raise TttError("no_such_game")
            # Another request may have read it meanwhile.
            room = self._live.get(game_id) or self._add_room(stored)
        self._recent[game_id] = room
        return room

    async def find_by_invite(self, invite: str) -> Room:
        if game_id := await self.read(partial(game_id_for_invite, invite_hash=digest(invite))):
            return await self.find(game_id)
        raise TttError("no_such_game")

    async def read(self, query: Callable[[Session], T]) -> T:
        def run() -> T:
            with self._database.reading() as session:
                return query(session)

        return await asyncio.to_thread(run)

    async def list_finished(
        self, after: UUID | None, limit: int, public: bool, client: Client
    ) -> GamePage:
        """Return a page of finished games. Only a `public` list has those between two people."""

        def read_page(stop: Event) -> GamePage:
            with self._database.reading(stop) as session:
                found = finished_page(session, after, limit + 1, between_people=public)
            games = [GameSummary.model_validate(each) for each in found[:limit]]
            return GamePage(games=games, next=games[-1].id if len(found) > limit else None)

        return await self.pool.run("list", client, read_page)

    async def finish_requests(self) -> None:
        """Bring every request that waits for the computer or for the disk to its answer."""
        self.pool.interrupt()
        await self._journal.flush()

    def _claim_quota(self, client: str) -> WeakSet[Room]:
        """Return a client's open games, to add one to, or raise if it may open no more."""
        limits, file = self.limits, self._database.path
        if file.exists() and file.stat().st_size >= limits.disk_megabytes * 10**6:
            raise TttError("server_disk_limit", limit=limits.disk_megabytes)
        opened = self._opened_by[client] = self._opened_by.get(client) or WeakSet()
        if len(opened) >= limits.games_per_client:
            opened -= [room for room in opened if room.view.is_over]
        if len(opened) >= limits.games_per_client:
            raise TttError("too_many_games", limit=limits.games_per_client)
        return opened

    def _rival(self, game: Game, options: NewGame, client: Client) -> Player:
        if options.opponent is None:
            return Player(say("player.two"), "O")
        if (name := check_opponent(game, options.opponent)) in game.learners:
            raise BadInput("learner_not_served", name=name)
        check_effort(effort_of(game, name) or 0)
        if options.computer_first:
            self.pool.refuse_if_full(game.key, client)
        return Player(say("player.computer"), "O", name)

    def _add_room(self, stored: StoredRoom) -> Room:
        room = Room(stored, self._journal, self.pool, hosted=bool(self.only_series))
        self._live[str(stored.match.id)] = self._recent[str(stored.match.id)] = room
        return room
