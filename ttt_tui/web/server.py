"""Serves the page, and connects each tab to an app of its own."""

import asyncio
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event

import aiohttp_jinja2
from aiohttp import WSCloseCode, web
from aiohttp.log import server_logger
from jinja2 import FileSystemLoader
from textual_serve.server import Server, to_int

from ttt_tui.online.listening import listen, new_event_loop
from ttt_tui.text import say
from ttt_tui.web.app_process import AppProcess
from ttt_tui.web.guard import HOST, add_headers, guard, is_safe_to_log

MAX_TABS = 8
HEARTBEAT_SECONDS = 15
FOLDER = Path(__file__).parent


def serve_tabs(port: int, announce: Callable[[str], None], stop: Event) -> None:
    """Serve until `stop` is set. `announce` is given the link as soon as it works."""
    server_logger.addFilter(is_safe_to_log)
    with listen(HOST, port) as listener, asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_run(listener, announce, stop))


async def _run(listener: socket.socket, announce: Callable[[str], None], stop: Event) -> None:
    server = TabServer(port=listener.getsockname()[1])
    runner = web.AppRunner(server.application(), access_log=None)  # Every path holds the secret.
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        announce(server.link)
        await asyncio.to_thread(stop.wait)
    finally:
        await runner.cleanup()


class TabServer(Server):
    """textual-serve's server, with a secret in its link, our own page and a limit on tabs."""

    def __init__(self, port: int) -> None:
        super().__init__(command="", host=HOST, port=port, templates_path=FOLDER)
        self._secret = secrets.token_urlsafe(24)
        self._tabs: set[web.WebSocketResponse] = set()
        self._app_ends: set[asyncio.Event] = set()
        """One for each running app. An app outlives its tab while it stores its game."""
        self.link = f"{self.public_url}/{self._secret}/"

    def application(self) -> web.Application:
        app = web.Application(
            middlewares=[guard(self._secret, self.port), web.normalize_path_middleware()]
        )
        aiohttp_jinja2.setup(app, loader=FileSystemLoader(self.templates_path), autoescape=True)
        root = f"/{self._secret}"
        app.router.add_get(f"{root}/", self.handle_page)
        app.router.add_get(f"{root}/ws", self.handle_websocket, name="websocket")
        app.router.add_static(f"{root}/static", self.statics_path)
        app.router.add_static(f"{root}/assets", FOLDER / "assets")
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(self.on_shutdown)
        return app

    async def handle_page(self, request: web.Request) -> web.Response:
        websocket_url = f"ws://{request.host}{request.app.router['websocket'].url_for()}"
        context = {"say": say, "websocket_url": websocket_url, "max_tabs": MAX_TABS}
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
