"""The routes that keep clients up to date: views for programs, and scenes for the page."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect

from ttt_tui.online.page.scene import scene_of
from ttt_tui.online.server.dependencies import NamedRoom, Token
from ttt_tui.online.server.room import Room
from ttt_tui.online.wire import GAMES_HEADER

BACKLOG = 64
"""Messages that may wait for a slow listener. Each is the whole game, so older ones can go."""
SUBPROTOCOL = "ttt"
HEARTBEAT_SECONDS = 3

event_routes = APIRouter(include_in_schema=False)


@event_routes.websocket("/games/{id}/events")
async def events(socket: WebSocket, room: NamedRoom, token: Token) -> None:
    """Send the game now and after every change. With a token, the seat shows as present."""
    mark = room.seat_of(token) if token else None
    # A socket can look open for a while after its laptop has gone to sleep, so the app confirms
    # an ending by itself. Any other program is taken to have seen what it was sent.
    confirms = GAMES_HEADER in socket.headers

    def view() -> str | None:
        if room.seat_held_by(token) != mark:
            return None
        if mark and room.view.is_over and not confirms:
            asyncio.get_running_loop().call_soon(room.note_seen, mark)
        return room.view.text

    await socket.accept()
    await _relay(socket, room, token, view)


@event_routes.websocket("/games/{id}/scenes")
async def scenes(socket: WebSocket, room: NamedRoom) -> None:
    """Send the page its scene now and after every change.

    A browser can neither set a header nor see a ping, so it offers its token as a second
    subprotocol, and is sent heartbeats. A token that has no seat watches, until it gets one.
    """
    offered = socket.scope["subprotocols"]
    token = offered[1] if len(offered) > 1 else ""
    await socket.accept(SUBPROTOCOL if SUBPROTOCOL in offered else None)
    await _relay(socket, room, token, lambda: _scene(room, token), heartbeat=True)


@event_routes.get("/games/{id}/scene")
async def scene(room: NamedRoom, token: Token) -> Response:
    """Give the scene once. The page polls this for as long as it has no WebSocket."""
    room.note_poll(token)
    return Response(_scene(room, token), media_type="application/json")


def _scene(room: Room, token: str) -> str:
    return json.dumps(scene_of(room.match, room.view, room.seat_held_by(token)))


async def _relay(
    socket: WebSocket,
    room: Room,
    token: str,
    message: Callable[[], str | None],
    heartbeat: bool = False,
) -> None:
    """Send `message()` after every change, until it is None because the token was revoked."""
    waiting = asyncio.Queue[str | None]()

    def enqueue() -> None:
        if waiting.qsize() >= BACKLOG:
            waiting.get_nowait()
        waiting.put_nowait(message())

    async def forward() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while (text := await waiting.get()) is not None:
                await socket.send_text(text)
            await socket.close(1008, "this token has lost its seat")

    async def beat() -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            if waiting.empty():
                waiting.put_nowait("")

    room.add_listener(enqueue, token)
    tasks = [asyncio.create_task(job()) for job in ((forward, beat) if heartbeat else (forward,))]
    try:
        # Moves go by POST. A client has nothing to say here, so any message ends the socket.
        if (await socket.receive())["type"] == "websocket.receive":
            await socket.close(1003, "this socket only sends")
    finally:
        for task in tasks:
            task.cancel()
        await room.remove_listener(enqueue)
