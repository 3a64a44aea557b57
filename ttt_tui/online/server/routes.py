"""The HTTP interface. docs/programmers/api.md is its manual."""

from functools import partial
from threading import Event
from typing import Annotated, Any
from uuid import UUID

import segno
from fastapi import APIRouter, Body, Path, Query, Request, Response
from pydantic import BeforeValidator, Field

from ttt_tui import __version__
from ttt_tui.analysis.analyser import USUAL_PLAYOUTS
from ttt_tui.coach.review.reports import analysis_report
from ttt_tui.errors import BadInput, IllegalMove
from ttt_tui.games import GAMES, game_named
from ttt_tui.online import wire
from ttt_tui.online.page.files import game_page, wants_page
from ttt_tui.online.server.dependencies import (
    AllRooms,
    Caller,
    NamedRoom,
    OwnMark,
    named_room,
    refuse_if_game_unsupported,
)
from ttt_tui.online.server.thinking import check_effort
from ttt_tui.storage.export import HEADINGS, move_rows
from ttt_tui.text import say

PAGE = 50
BLANK_IS_NONE = BeforeValidator(lambda text: text or None)
PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": wire.Problem} for status in (401, 403, 404, 409, 422, 429, 503)
}
GameName = Annotated[str, Path(examples=list(GAMES))]
InviteSent = Annotated[str, Body(embed=True)]
LinkSent = Annotated[str, Body(embed=True, max_length=300, pattern="^[ -~]+$")]
Count = Annotated[int, Field(ge=1)]

game_routes = APIRouter(responses=PROBLEMS)
"""The routes of one game, which are all that an app that hosts serves."""
lobby_routes = APIRouter(responses=PROBLEMS)


@game_routes.post(
    "/games/{id}/moves",
    status_code=201,
    responses={200: {"model": wire.GameView, "description": "The move was accepted before."}},
)
async def play(
    room: NamedRoom, mark: OwnMark, sent: wire.MoveSent, client: Caller, response: Response
) -> wire.GameView:
    """Play a move. The answer comes after the computer's reply, if there is one."""
    if not await room.play(mark, sent.move_in(room.match.game), sent.ply, client):
        response.status_code = 200
    return room.view


@game_routes.post("/games/{id}/join")
async def join(room: NamedRoom, joining: wire.Joining) -> wire.Seated:
    """Take the seat that an invite is for. An invite works for one token."""
    await room.join(joining.invite, joining.name or say("player.two"), joining.token)
    return wire.Seated(**room.view.model_dump(), token=joining.token)


@game_routes.post("/games/{id}/invite")
async def invite_again(room: NamedRoom, mark: OwnMark) -> wire.Invited:
    """Get a new invite for the seat of a player who is away. Using it revokes their old token."""
    invite = await room.invite_again(mark)
    return wire.Invited(**room.view.model_dump(), invite=invite)


@game_routes.post("/games/{id}/leave")
async def leave(room: NamedRoom, mark: OwnMark) -> wire.GameView:
    """Say that this player is leaving, so that the other is not told of a lost connection."""
    await room.leave(mark)
    return room.view


@game_routes.post("/games/{id}/resign")
async def resign(room: NamedRoom, mark: OwnMark) -> wire.GameView:
    """Give up. Before the first move, or the second player, this calls the game off."""
    await room.resign(mark)
    return room.view


@game_routes.post("/games/{id}/call-off")
async def call_off(room: NamedRoom, mark: OwnMark) -> wire.GameView:
    """End the game without a result, while the other player is away."""
    await room.call_off(mark)
    return room.view


@game_routes.post("/games/{id}/rematch")
async def rematch(room: NamedRoom, mark: OwnMark, rooms: AllRooms, client: Caller) -> wire.GameView:
    """Offer a rematch. When both have, `next_game` names it, and the same tokens hold there."""
    await rooms.rematch(room, mark, client)
    return room.view


@game_routes.post("/games/{id}/seen")
async def seen(room: NamedRoom, mark: OwnMark) -> wire.GameView:
    """Say that this seat has seen how the game ended, so that its host need not keep it."""
    room.note_seen(mark)
    return room.view


@game_routes.get("/games/{id}", response_model=wire.GameView)
async def game(id: str, request: Request, response: Response) -> wire.GameView | Response:
    """The game or, asked for with `Accept: text/html`, its page."""
    if wants_page(request):
        return game_page(request)
    response.headers["Vary"] = "Accept"
    return (await named_room(id, request)).view


@game_routes.get("/games/{id}/moves", response_model=list[wire.MoveRecord])
async def moves(room: NamedRoom, rooms: AllRooms) -> object:
    """The game's rows, as in `ttt export`."""
    rows = await rooms.read(lambda session: list(move_rows(session, str(room.match.id))))
    return [dict(zip(HEADINGS, row, strict=True)) for row in rows]


@game_routes.post("/invitation")
async def invitation(invite: InviteSent, rooms: AllRooms, request: Request) -> wire.GameView:
    """The game that an invite is for. This does not use the invite up."""
    room = await rooms.find_by_invite(invite)
    refuse_if_game_unsupported(request, room)
    return room.view


@game_routes.post("/games/{id}/code", include_in_schema=False)
async def code(_: OwnMark, link: LinkSent, rooms: AllRooms, client: Caller) -> list[list[int]]:
    """Give the page a QR code, in which 1 is dark. The body keeps the link's invite out of logs."""

    def draw(_: Event) -> list[list[int]]:
        return [list(row) for row in segno.make_qr(link, error="m").matrix_iter(border=2)]

    return await rooms.pool.run("code", client, draw)


@game_routes.get("/health")
async def health() -> wire.Health:
    return wire.Health(version=__version__, protocol=wire.PROTOCOL)


@lobby_routes.post("/games/{game}", status_code=201)
async def create(
    game: GameName, rooms: AllRooms, client: Caller, options: wire.NewGame | None = None
) -> wire.Seated:
    """Open a game as X: against the computer or, with no `opponent`, by invitation."""
    return await rooms.open(game_named(game), options or wire.NewGame(), client)


@lobby_routes.get("/games", response_model=wire.GamePage)
async def finished_games(
    rooms: AllRooms,
    client: Caller,
    request: Request,
    limit: Annotated[Annotated[Count, Field(le=1000)] | None, BLANK_IS_NONE] = None,
    after: Annotated[UUID | None, BLANK_IS_NONE] = None,
) -> wire.GamePage | Response:
    """Finished games, newest first. Those between two people are listed only if it is public."""
    if wants_page(request) and not request.query_params:  # A link that was cut short.
        return game_page(request)
    return await rooms.list_finished(after, limit or PAGE, request.app.state.public, client)


@lobby_routes.get(
    "/analysis/{game}", response_model=wire.PositionValue, response_model_exclude_unset=True
)
async def analysis(
    game: GameName,
    rooms: AllRooms,
    client: Caller,
    moves: Annotated[str, Query(max_length=1000)] = "",
    playouts: Annotated[Count | None, BLANK_IS_NONE] = None,
) -> object:
    """The value of a position and of each move, as `ttt analyze --json`."""
    rules = game_named(game)
    try:
        rules.position_after(played := rules.parse(moves))
    except IllegalMove as error:  # Here it is a fault of the request, not a conflict.
        raise BadInput(error.reason, **error.details) from error
    effort = check_effort(playouts or USUAL_PLAYOUTS)
    job = partial(analysis_report, rules, played, playouts=effort)
    return await rooms.pool.run(f"analysis of {rules.key}", client, job)
