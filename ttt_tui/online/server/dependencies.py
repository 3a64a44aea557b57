"""What the routes are given: the rooms, the room that a path names, and the caller's seat."""

from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from ttt_tui.errors import TttError
from ttt_tui.match import Mark
from ttt_tui.online.server.room import Room
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.online.wire import GAMES_HEADER
from ttt_tui.summary import game_title

FIRST_RELEASE_GAMES = "tictactoe,connect4"

bearer = HTTPBearer(scheme_name="seat", auto_error=False)
Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)]


# These are coroutines because FastAPI would give each plain function a thread.
async def all_rooms(connection: HTTPConnection) -> Rooms:
    rooms: Rooms = connection.app.state.rooms
    return rooms


async def named_room(id: str, connection: HTTPConnection) -> Room:
    room = await (await all_rooms(connection)).find(id)
    refuse_if_lacking(connection, room)
    return room


AllRooms = Annotated[Rooms, Depends(all_rooms)]
NamedRoom = Annotated[Room, Depends(named_room)]


class SeatBearer(HTTPBearer):
    """From a token to its room and mark. As two dependencies, this would slow every move."""

    async def __call__(self, id: str, connection: HTTPConnection) -> tuple[Room, Mark]:  # type: ignore[override]
        room, credentials = await named_room(id, connection), await super().__call__(connection)
        return room, room.seat_of(credentials.credentials if credentials else None)


OwnSeat = Annotated[tuple[Room, Mark], Depends(SeatBearer(scheme_name="seat", auto_error=False))]


def refuse_if_lacking(connection: HTTPConnection, room: Room) -> None:
    """Tell an app that it cannot show this game, before it uses up the invite."""
    headers, key = connection.headers, room.match.game.key
    listed = headers.get(GAMES_HEADER)
    # The first release lists nothing. Unlike a script, it turns off httpx's compression.
    from_httpx = headers.get("user-agent", "").startswith("python-httpx/")
    if listed is None and from_httpx and headers.get("accept-encoding") == "identity":
        listed = FIRST_RELEASE_GAMES
    if listed is not None and key not in listed.lower().replace(",", " ").split():
        raise TttError("game_lacking", game=game_title(key))
