"""`RemoteReferee`: the face of a referee, over a game that a server judges."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from datetime import UTC
from uuid import UUID, uuid5

from ttt_tui.errors import IllegalMove, TttError
from ttt_tui.games import game_named
from ttt_tui.match import Mark, Match, Player, now
from ttt_tui.online.client.api import ApiClient, Unreachable
from ttt_tui.online.client.seats import Seat
from ttt_tui.online.wire import GameView
from ttt_tui.referee import Referee
from ttt_tui.rules import Move, Side, name_of

RETRY_SECONDS = (0.1, 0.3, 0.6, 1, 2)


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
    """Announces only what the server has confirmed. `run` keeps it connected."""

    def __init__(self, api: ApiClient, seat: Seat, view: GameView) -> None:
        super().__init__(to_match(view, seat.mark, None))
        self.seat, self.view = seat, view
        self.connected = False
        self.on_refusal: Callable[[TttError], object] = lambda error: None
        self._api = api
        self._sending: asyncio.Task[None] | None = None

    async def run(self) -> None:
        """Follow the game and its rematches. Raises only what reconnecting cannot mend."""
        failures = 0
        while True:
            game_id = self.view.next_game or self.view.id
            try:
                async with aclosing(self._api.views(str(game_id), self.seat.token)) as views:
                    async for view in views:
                        failures = 0
                        self._take(view, game_id)
                        if view.next_game:
                            break
            except Unreachable:
                self.connected = False
                self._announce(self.match)
                failures += 1
            await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])

    def play(self, move: Move) -> None:
        if not self.seat.mark:
            raise IllegalMove("only_watching")
        mine = self.match.side_of(self.seat.mark)
        self.match.play(mine, move)  # What the server would refuse is refused without the wait.
        self._send("moves", {"move": name_of(move), "ply": len(self.match.moves) + 1})

    def resign(self) -> None:
        self._send("resign")

    def rematch(self) -> None:
        self._send("rematch")

    def close(self) -> None:
        if self._sending:
            self._sending.cancel()

    def _take(self, view: GameView, expected: UUID) -> None:
        if view.id != expected or view.game != self.view.game or view.next_game == view.id:
            raise TttError("bad_answer")
        match = to_match(view, self.seat.mark, self.match)
        self.view, self.connected = view, True
        self._announce(match)

    def _send(self, what: str, body: object = None) -> None:
        if not self.connected:
            raise IllegalMove("not_connected")

        async def send(earlier: asyncio.Task[None] | None) -> None:
            if earlier:
                await earlier
            try:
                path = f"/games/{game_id}/{what}"
                await self._api.call("POST", path, GameView, body, self.seat.token)
            except TttError as error:
                self.on_refusal(error)

        game_id = self.view.id
        self._sending = asyncio.create_task(send(self._sending))
