"""Serves the page and the few files that it needs."""

import json
import re
from functools import cache
from pathlib import Path
from string import Template

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse

from ttt_tui.config.names import MAX_NAME_LENGTH
from ttt_tui.games import GAMES
from ttt_tui.summary import game_title
from ttt_tui.text import say

FOLDER = Path(__file__).parent
# Windows takes media types from its registry, where .js may be plain text.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept",
    "X-Content-Type-Options": "nosniff",
}
MESSAGE_KEY = re.compile(r'"((?:page|online|keys|error)\.\w+)"')
"""How the page's own files name a message that they show by themselves, without a scene."""

page_files = APIRouter(include_in_schema=False)


def wants_page(connection: HTTPConnection) -> bool:
    return "text/html" in connection.headers.get("accept", "")


def game_page(connection: HTTPConnection, status: int = 200) -> HTMLResponse:
    """Return the page. It is the same at every address, and reads the link by itself."""
    is_hosted = connection.app.state.rooms.only_series
    data = {
        "words": {key: say(key) for text in _files().values() for key in MESSAGE_KEY.findall(text)},
        "games": [
            {"key": key, "title": game_title(key), "rules": say(f"rules.{key}")}
            | {"style": game.shape.kind}
            for key, game in GAMES.items()
            if not is_hosted
        ],
    }
    # The way up to the server's root is relative, since a proxy may have moved that.
    depth = connection.scope["raw_path"].count(b"/") - 1
    page = Template(_files()["page.html"]).substitute(
        root="../" * depth,
        data=json.dumps(data).replace("<", r"\u003c"),
        name_length=MAX_NAME_LENGTH,
    )
    return HTMLResponse(page, status, HEADERS)


@page_files.get("/")
@page_files.get("/#{invite}")  # Some chat apps write a link's # as %23.
async def front_page(request: Request) -> HTMLResponse:
    return game_page(request)


@page_files.get("/page/{name}")
async def asset(name: str) -> Response:
    media_type = MEDIA_TYPES.get(Path(name).suffix)
    if not media_type or name not in _files():
        raise HTTPException(404)
    return Response(_files()[name], headers=HEADERS, media_type=media_type)


@cache
def _files() -> dict[str, str]:
    paths = [FOLDER / "page.html", *(FOLDER / "assets").iterdir()]
    return {
        path.name: path.read_text("utf-8")
        for path in paths
        if path.suffix in {".html", *MEDIA_TYPES}
    }
