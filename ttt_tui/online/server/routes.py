"""The HTTP and WebSocket interface. docs/api.md is its manual."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Path, Query, Request, Response, WebSocket
from pydantic import BeforeValidator, Field
from starlette.requests import HTTPConnection
from starlette.websockets import WebSocketDisconnect

from ttt_tui import __version__
from ttt_tui.analysis.analyser import report
from ttt_tui.errors import BadInput, IllegalMove, TttError
from ttt_tui.games import GAMES, game_named
from ttt_tui.match import Mark
from ttt_tui.online import wire
from ttt_tui.online.server.guards import client_of, refusal
from ttt_tui.online.server.room import Room
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.storage.export import as_record, move_rows
from ttt_tui.storage.served import finished_page
from ttt_tui.text import say

PAGE = 50
BLANK_IS_NONE = BeforeValidator(lambda text: text or None)
BACKLOG = 64
"""Views that may wait for a slow listener. Each is the whole game, so older ones can be dropped."""
PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": wire.Problem} for status in (401, 403, 404, 409, 422, 429, 503)
}
SEATED: dict[str, Any] = {"security": [{"seat": []}]}
SECURITY_SCHEMES = {"seat": {"type": "http", "scheme": "bearer"}}
GameName = Annotated[str, Path(examples=list(GAMES))]

one_game = APIRouter(responses=PROBLEMS)
"""All that a game hosted from the app serves."""
lobby = APIRouter(responses=PROBLEMS)


def rooms_of(connection: HTTPConnection) -> Rooms:
    rooms: Rooms = connection.app.state.rooms
    return rooms


def token_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def seat_in(id: str, request: Request) -> tuple[Room, Mark]:
    """Called, not injected: `Depends` would be a tenth of the cost of a move."""
    room = await rooms_of(request).find(id)
    return room, room.seat_of(token_of(request))


def shown(room: Room, status: int = 200) -> Response:
    return Response(room.json, status, media_type="application/json")


@one_game.post(
    "/games/{id}/moves",
    status_code=201,
    response_model=wire.GameView,
    responses={200: {"model": wire.GameView, "description": "The move was accepted before."}},
    openapi_extra=SEATED,
)
async def play(id: str, request: Request, sent: wire.MoveSent) -> Response:
    """Play a move. The answer comes after the computer's reply, if there is one."""
    room, mark = await seat_in(id, request)
    if (move := int(sent.move) - 1) not in (moves := room.match.game.moves):
        raise BadInput("no_such_move", number=sent.ply, move=sent.move, last=len(moves))
    return shown(room, 201 if await room.play(mark, move, sent.ply) else 200)


@one_game.post("/games/{id}/join", response_model=wire.Seated, response_model_exclude_unset=True)
async def join(id: str, joining: wire.Joining, request: Request) -> object:
    """Take the second seat. An invite works once."""
    room = await rooms_of(request).find(id)
    token = await room.join(joining.invite, joining.name or say("player.two"))
    return room.view() | {"token": token}


@one_game.post("/games/{id}/resign", response_model=wire.GameView, openapi_extra=SEATED)
async def resign(id: str, request: Request) -> Response:
    room, mark = await seat_in(id, request)
    await room.resign(mark)
    return shown(room)


@one_game.post("/games/{id}/rematch", response_model=wire.GameView, openapi_extra=SEATED)
async def rematch(id: str, request: Request) -> Response:
    """Offer a rematch. When both have, `next_game` names it, and the same tokens hold there."""
    room, mark = await seat_in(id, request)
    await rooms_of(request).rematch(room, mark, client_of(request))
    return shown(room)


@one_game.get("/games/{id}", response_model=wire.GameView)
async def game(id: str, request: Request) -> Response:
    return shown(await rooms_of(request).find(id))


@one_game.get("/games/{id}/moves", response_model=list[wire.MoveRecord])
async def moves(id: str, request: Request) -> object:
    """The game's rows, as in `ttt export`."""
    rooms = rooms_of(request)
    game_id = str((await rooms.find(id)).match.id)
    return await rooms.read(lambda session: list(map(as_record, move_rows(session, game_id))))


@one_game.get("/health")
async def health() -> wire.Health:
    return wire.Health(version=__version__, protocol=wire.PROTOCOL)


@one_game.websocket("/games/{id}/events")
async def events(id: str, socket: WebSocket) -> None:
    """Send the game now and after every change. With a token, the seat shows as present."""
    try:
        room = await rooms_of(socket).find(id)
        mark = room.seat_of(token) if (token := token_of(socket)) else None
    except TttError as error:
        await socket.send_denial_response(refusal(error))
        return
    await socket.accept()
    views = asyncio.Queue[str]()

    def enqueue(view: str) -> None:
        if views.qsize() >= BACKLOG:
            views.get_nowait()
        views.put_nowait(view)

    async def forward() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await socket.send_text(await views.get())

    room.listeners[enqueue] = mark
    room.broadcast() if mark else enqueue(room.json)
    sender = asyncio.create_task(forward())
    try:
        # Moves go by POST. A client has nothing to say here, so any message ends the socket.
        if (await socket.receive())["type"] == "websocket.receive":
            await socket.close(1003, "this socket only sends")
    finally:
        sender.cancel()
        del room.listeners[enqueue]
        if mark:
            room.broadcast()
            with suppress(TttError):
                await room.withdraw_offer(mark)


@lobby.post(
    "/games/{game}", status_code=201, response_model=wire.Seated, response_model_exclude_unset=True
)
async def create(game: GameName, request: Request, wish: wire.NewGame | None = None) -> object:
    """Open a game as X: against the computer or, with no `opponent`, by invitation."""
    return await rooms_of(request).open(
        game_named(game), wish or wire.NewGame(), client_of(request)
    )


@lobby.get("/games", response_model=wire.GamePage)
async def finished_games(
    request: Request,
    limit: Annotated[Annotated[int, Field(ge=1, le=1000)] | None, BLANK_IS_NONE] = None,
    after: Annotated[UUID | None, BLANK_IS_NONE] = None,
) -> object:
    """Finished games, newest first. `next` is the next page's `after`."""
    limit = limit or PAGE
    games = await rooms_of(request).read(partial(finished_page, after=after, limit=limit + 1))
    return {"games": games[:limit], "next": games[limit - 1]["id"] if len(games) > limit else None}


@lobby.get("/analysis/{game}", response_model=wire.PositionValue)
async def analysis(
    game: GameName, request: Request, moves: Annotated[str, Query(max_length=200)] = ""
) -> object:
    """The exact value of a position and of each move, as `ttt analyze --json`."""
    rules, thinkers = game_named(game), rooms_of(request).thinkers
    try:
        rules.position_after(played := rules.parse(moves))
    except IllegalMove as error:  # Here it is a fault of the request, not a conflict.
        raise BadInput(error.reason, **error.details) from error
    thinkers.require_room()
    return await thinkers.run(partial(report, rules, played))
