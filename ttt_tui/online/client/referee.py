"""`RemoteReferee`, which stands for a server that judges the game."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import replace
from datetime import UTC
from typing import Literal
from uuid import UUID, uuid5

from ttt_tui.errors import IllegalMove, TttError
from ttt_tui.games import game_named
from ttt_tui.match import Mark, Match, Player, now
from ttt_tui.online.client.api import ApiClient
from ttt_tui.online.client.seats import Seat
from ttt_tui.online.situation import is_ending_unseen, is_inviter
from ttt_tui.online.wire import GameView, Invited
from ttt_tui.referee import Referee
from ttt_tui.rules import Move, Side, name_of

RETRY_SECONDS = (0.1, 0.3, 0.6, 1)
LEAVING_SECONDS = 1

Request = Literal["moves", "resign", "call-off", "rematch", "leave", "seen"]


def to_match(view: GameView, mine: Mark | None, before: Match | None) -> Match:
    """Replay a view by the rules, so that a server cannot show an impossible game."""
    x = Player(view.x_name, "X", view.x_opponent, remote=mine != "X")
    o = Player(view.o_name, "O", view.o_opponent, remote=mine != "O")
    # Each seat has an id of its own, since both players may keep their history in one file.
    match_id = uuid5(view.id, str(mine))
    known = before if before and before.id == match_id else None
    try:
        game = game_named(view.game)
        moves = game.parse(view.moves)
        times = (*(known.played_at if known else ()), *[now()] * len(moves))[: len(moves)]
        players = (x, o) if view.first == "X" else (o, x)
        match = Match(
            game, players, moves, times, id=match_id, created_at=view.created_at.astimezone(UTC)
        )
        if view.ending == "resigned":
            match = match.resign(Side(view.winner == view.first))
        winner = match.result
    except (TttError, OverflowError) as error:
        raise TttError("bad_answer") from error
    rewritten = known and (
        known.moves != moves[: len(known.moves)]
        or (known.outcome and known.outcome != match.outcome)
    )
    if winner != view.winner or rewritten:
        raise TttError("bad_answer")
    return match


class RemoteReferee(Referee):
    """A referee that announces only what the server has confirmed. `follow` keeps it connected."""

    def __init__(self, api: ApiClient, seat: Seat, view: GameView) -> None:
        super().__init__(to_match(view, seat.mark, None))
        self.seat, self.view = seat, view
        self.trouble: TttError | None = None
        """Why the connection is down, while it is."""
        self.on_refusal: Callable[[TttError], object] = lambda error: None
        self._api = api
        self._sending: asyncio.Task[None] | None = None
        self._unconfirmed: Match | None = None

    async def follow(self) -> AsyncGenerator[GameView]:
        """Take and yield each view of the game and of its rematches, through any trouble."""
        failures = 0
        while True:
            game_id = self.view.next_game or self.view.id
            try:
                async with aclosing(self._api.views(str(game_id), self.seat.token)) as views:
                    async for view in views:
                        failures = 0
                        self._take(view, game_id)
                        yield view
                        if view.next_game:
                            break
            except TttError as error:  # Even a game that is gone may be back: on the right file.
                if not self.trouble or self.trouble.reason != error.reason:
                    self.trouble, self._unconfirmed = error, None
                    self._announce(self.match)
                await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
                failures += 1

    def play(self, move: Move) -> None:
        if not self.seat.mark:
            raise IllegalMove("only_watching")
        if self.view.called_off:
            raise IllegalMove("match_over")
        # What the server would refuse, such as a second move in haste, is refused without the wait.
        played = (self._unconfirmed or self.match).play(self.match.side_of(self.seat.mark), move)
        self.send("moves", {"move": name_of(move), "ply": len(played.moves)})
        self._unconfirmed = played

    def send(self, what: Request, body: object = None, quietly: bool = False) -> None:
        """Post a request after any earlier ones. Its outcome arrives as a view, or a refusal."""
        if self.trouble:
            raise IllegalMove("not_connected")

        async def post(earlier: asyncio.Task[None] | None) -> None:
            if earlier:
                await earlier
            try:
                await self._api.call("POST", path, GameView, body, self.seat.token)
            except TttError as error:
                self._unconfirmed = None
                if not quietly:
                    self.on_refusal(error)

        path = f"/games/{self.view.id}/{what}"
        self._sending = asyncio.create_task(post(self._sending))

    async def resign_and_wait(self) -> None:
        """Resign, unless the game is over, and take the server's answer. Raises if none comes."""
        view = self.view
        if not view.is_over:
            path = f"/games/{view.id}/resign"
            view = await self._api.call("POST", path, GameView, token=self.seat.token)
        self._take(view, self.view.id)

    async def invite_again(self) -> None:
        """Get a new invite for the other seat, unless the last one can still be used."""
        is_open = self.view.reinviting and is_inviter(self.view, self.seat.mark)
        if not (is_open and self.seat.invite):
            # If the answer is lost, the last invite is dead all the same, and must not be shown.
            self.seat = replace(self.seat, invite="")
            path = f"/games/{self.view.id}/invite"
            invited = await self._api.call("POST", path, Invited, token=self.seat.token)
            self.seat = replace(self.seat, invite=invited.invite)
            offer = invited.model_dump(include={"reinviting", "invited"})
            self.view = self.view.model_copy(update=offer)

    async def leave(self) -> None:
        """Say that the player is leaving, and give that and any last move a moment to arrive.

        A host waits for the answer, since its server is about to stop with the guest untold.
        """
        self.on_refusal = lambda error: None
        if self.seat.mark and not self.trouble:
            self.send("leave", quietly=True)
        if self._sending:
            patience = None if self.seat.hosted_port else LEAVING_SECONDS
            await asyncio.wait([self._sending], timeout=patience)
            self._sending.cancel()

    def _take(self, view: GameView, expected: UUID) -> None:
        if view.id != expected or view.game != self.view.game or view.next_game == view.id:
            raise TttError("bad_answer")
        match = to_match(view, self.seat.mark, self.match)
        if view.moves != self.view.moves or view.is_over:
            self._unconfirmed = None
        self.view, self.trouble = view, None
        self._announce(match)
        if self.seat.mark == "O" and is_ending_unseen(view):
            self.send("seen", quietly=True)
