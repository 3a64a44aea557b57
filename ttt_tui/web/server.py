"""Serves the page to whoever has its link, and connects each tab to an app of its own."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from socket import socket
from threading import Event

import aiohttp_jinja2
from aiohttp import WSCloseCode, hdrs, web
from aiohttp.http import HttpProcessingError
from aiohttp.log import server_logger
from aiohttp.typedefs import Handler
from jinja2 import FileSystemLoader
from textual_serve.server import Server, to_int

from ttt_tui.online.listening import listen, new_event_loop
from ttt_tui.text import say
from ttt_tui.web.app_process import AppProcess

HOST = "127.0.0.1"
HEADERS = {
    # xterm.js writes style elements of its own.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
MAX_TABS = 8
HEARTBEAT_SECONDS = 15
FOLDER = Path(__file__).parent


def serve_tabs(port: int, announce: Callable[[str], None], stop: Event) -> None:
    """Serve until `stop` is set. `announce` is given the link as soon as it works."""
    server_logger.addFilter(_is_safe_to_log)
    with listen(HOST, port) as listener, asyncio.Runner(loop_factory=new_event_loop) as runner:
        server = TabServer(port=listener.getsockname()[1])
        runner.run(server.run(listener, announce, stop))


class TabServer(Server):
    """textual-serve's server, with a secret in its link, our own page and a limit on tabs."""

    def __init__(self, port: int) -> None:
        super().__init__(command="", host=HOST, port=port)
        self._secret = secrets.token_urlsafe(24)
        self._tabs: set[web.WebSocketResponse] = set()
        self._app_ends: set[asyncio.Event] = set()
        """One for each running app. An app outlives its tab while it stores its game."""

    async def run(self, listener: socket, announce: Callable[[str], None], stop: Event) -> None:
        runner = web.AppRunner(self.application(), access_log=None)  # Every path holds the secret.
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            announce(f"{self.public_url}/{self._secret}/")
            await asyncio.to_thread(stop.wait)
        finally:
            await runner.cleanup()

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self.admit, web.normalize_path_middleware()])
        aiohttp_jinja2.setup(app, loader=FileSystemLoader(FOLDER), autoescape=True)
        root = f"/{self._secret}"
        app.router.add_get(f"{root}/", self.handle_page)
        app.router.add_get(f"{root}/ws", self.handle_websocket)
        app.router.add_static(f"{root}/static", self.statics_path)
        app.router.add_static(f"{root}/assets", FOLDER / "assets")
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self.on_shutdown)
        return app

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keep out other users of this machine, and other sites open in the same browser.

        The secret is in the path, since browsers send a cookie to every port of the host.
        """
        # Any other name may be a site that has pointed its DNS at loopback.
        own_hosts = {f"{name}:{self.port}".removesuffix(":80") for name in (HOST, "localhost")}
        host = request.headers.get(hdrs.HOST, "").lower()
        own_origin = f"http://{host}"
        offered = request.path.removeprefix("/").partition("/")[0]
        if (
            host in own_hosts
            and request.headers.get(hdrs.ORIGIN, own_origin) == own_origin
            and secrets.compare_digest(offered.encode(errors="replace"), self._secret.encode())
        ):
            return await handler(request)
        raise web.HTTPForbidden(text=say("web.forbidden"))

    async def handle_page(self, request: web.Request) -> web.Response:
        url = f"ws://{request.host}/{self._secret}/ws"
        context = {"say": say, "websocket_url": url, "max_tabs": MAX_TABS}
        return aiohttp_jinja2.render_template("page.html", request, context)

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._tabs) >= MAX_TABS:
            raise web.HTTPTooManyRequests(text=say("web.too_many_tabs", limit=MAX_TABS))
        tab = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS)
        app_process, ended = AppProcess(tab), asyncio.Event()
        self._tabs.add(tab)  # Before any await, so that two tabs cannot both take the last place.
        self._app_ends.add(ended)
        try:
            await tab.prepare(request)
            await app_process.start(
                width=to_int(request.query.get("width", ""), 80),
                height=to_int(request.query.get("height", ""), 24),
            )
            await self._process_messages(tab, app_process)
        finally:
            self._tabs.remove(tab)
            with suppress(OSError):  # The app's last words cannot be printed on a dead terminal.
                await app_process.stop()
            self._app_ends.remove(ended)
            ended.set()
        return tab

    async def on_shutdown(self, app: web.Application) -> None:
        """Close the tabs, and wait for their apps to quit."""
        open_tabs = [tab for tab in self._tabs if tab.prepared]
        await asyncio.gather(*(tab.close(code=WSCloseCode.GOING_AWAY) for tab in open_tabs))
        await asyncio.gather(*(ended.wait() for ended in self._app_ends))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def _is_safe_to_log(record: logging.LogRecord) -> bool:
    """Return False for aiohttp's report of a malformed request, which quotes the secret."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
