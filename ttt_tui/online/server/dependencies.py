"""The FastAPI dependencies: the rooms, the room that a path names, and the caller's seat."""

from typing import Annotated, cast

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from ttt_tui.errors import TttError
from ttt_tui.match import Mark
from ttt_tui.online.server.guards import address_of
from ttt_tui.online.server.room import Room
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.online.server.thinking import Client
from ttt_tui.online.wire import GAMES_HEADER
from ttt_tui.summary import game_title

bearer = HTTPBearer(scheme_name="seat", auto_error=False)


# These are coroutines because FastAPI would give each plain function a thread.
async def all_rooms(connection: HTTPConnection) -> Rooms:
    return cast(Rooms, connection.app.state.rooms)


async def token_of(sent: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)]) -> str:
    return sent.credentials if sent else ""


async def client_of(connection: HTTPConnection) -> Client:
    address = address_of(connection)
    if not isinstance(connection, Request):
        return Client(address)

    async def wait_until_gone() -> None:
        while (await connection.receive())["type"] != "http.disconnect":
            pass

    return Client(address, wait_until_gone)


async def named_room(id: str, connection: HTTPConnection) -> Room:
    room = await (await all_rooms(connection)).find(id)
    refuse_if_game_unsupported(connection, room)
    await room.play_due_reply(await client_of(connection))
    return room


AllRooms = Annotated[Rooms, Depends(all_rooms)]
Token = Annotated[str, Depends(token_of)]
Caller = Annotated[Client, Depends(client_of)]
NamedRoom = Annotated[Room, Depends(named_room)]


async def own_mark(room: NamedRoom, token: Token) -> Mark:
    return room.seat_of(token)


OwnMark = Annotated[Mark, Depends(own_mark)]


def refuse_if_game_unsupported(connection: HTTPConnection, room: Room) -> None:
    """Tell an app that it cannot show this game, before it uses up the invite."""
    listed, key = connection.headers.get(GAMES_HEADER), room.match.game.key
    if listed is not None and key not in listed.lower().replace(",", " ").split():
        raise TttError("game_lacking", game=game_title(key))
