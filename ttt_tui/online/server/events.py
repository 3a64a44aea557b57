"""The WebSockets, which only send: a game's views to programs, and its scenes to the page."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from ttt_tui.errors import TttError
from ttt_tui.match import Mark
from ttt_tui.online.page.scene import scene_of
from ttt_tui.online.server.dependencies import Credentials, NamedRoom, named_room
from ttt_tui.online.server.guards import problem_of
from ttt_tui.online.server.room import Room
from ttt_tui.online.wire import GAMES_HEADER

BACKLOG = 64
"""Messages that may wait for a slow listener. Each is the whole game, so older ones can go."""
SUBPROTOCOL = "ttt"
HEARTBEAT_SECONDS = 3

sockets = APIRouter()


@sockets.websocket("/games/{id}/events")
async def events(socket: WebSocket, room: NamedRoom, credentials: Credentials) -> None:
    """Send the game now and after every change. With a token, the seat shows as present."""
    mark = room.seat_of(credentials.credentials) if credentials else None
    # A socket can look open for a while after its laptop has gone to sleep, so the app confirms
    # an ending by itself. Any other program is taken to have seen what it was sent.
    confirms = GAMES_HEADER in socket.headers

    def view() -> str:
        if mark and room.view.is_over and not confirms:
            asyncio.get_running_loop().call_soon(room.note_seen, mark)
        return room.view.text

    await socket.accept()
    await _relay(socket, room, mark, view)


@sockets.websocket("/games/{id}/scenes")
async def scenes(id: str, socket: WebSocket) -> None:
    """The same for a browser, which can neither set a header, nor read a refusal, nor see a ping.

    So it offers its token as a second subprotocol, and is sent refusals and heartbeats. It
    makes its token before it joins, so one that has no seat yet watches.
    """
    offered = socket.scope["subprotocols"]
    await socket.accept(SUBPROTOCOL if SUBPROTOCOL in offered else None)
    try:
        room = await named_room(id, socket)
    except TttError as error:
        await socket.send_text(problem_of(error).model_dump_json())
        await socket.close()
        return
    mark = room.seat_held_by(offered[1]) if len(offered) > 1 else None

    def scene() -> str:
        return scene_of(room.match, room.view, mark).model_dump_json()

    await _relay(socket, room, mark, scene, heartbeat=True)


async def _relay(
    socket: WebSocket,
    room: Room,
    mark: Mark | None,
    message: Callable[[], str],
    heartbeat: bool = False,
) -> None:
    waiting = asyncio.Queue[str]()

    def enqueue() -> None:
        if waiting.qsize() >= BACKLOG:
            waiting.get_nowait()
        waiting.put_nowait(message())

    async def forward() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await socket.send_text(await waiting.get())

    async def beat() -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            if waiting.empty():
                waiting.put_nowait("")

    room.add_listener(enqueue, mark)
    tasks = [asyncio.create_task(job()) for job in ((forward, beat) if heartbeat else (forward,))]
    try:
        # Moves go by POST. A client has nothing to say here, so any message ends the socket.
        if (await socket.receive())["type"] == "websocket.receive":
            await socket.close(1003, "this socket only sends")
    finally:
        for task in tasks:
            task.cancel()
        with suppress(TttError):
            await room.remove_listener(enqueue)
