"""`ttt web` as a real process on loopback, and in a real browser."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import psutil
import pyte
import pytest
from playwright.async_api import async_playwright, expect
from yarl import URL

from tests.helpers import PATIENCE, ROOT, TTT, sql, store, ttt, ttt_json
from tests.storage.helpers import games_in_a_copy, locked
from ttt_tui.text import say
from ttt_tui.tui.themes import MIDNIGHT
from ttt_tui.web.server import MAX_TABS

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and links")


class Served:
    """A running `ttt web`."""

    def __init__(self, process, link):
        self.process, self.link = process, link
        self.secret = link.parts[1]

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    async def stop(self):
        """End the server, and return all that it printed after the link."""
        if self.process.returncode is None:
            self.process.terminate()
        printed = await asyncio.wait_for(self.process.communicate(), PATIENCE)
        return b"".join(printed).decode()


class Display:
    """What a tab shows, rebuilt from the bytes that it is sent."""

    def __init__(self, columns=80, rows=24):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._changed = asyncio.Event()

    def feed(self, frame):
        if isinstance(frame, bytes):
            self._stream.feed(frame)
            self._changed.set()

    def find(self, text):
        rows = enumerate(self.screen.display)
        return next(((row.index(text), y) for y, row in rows if text in row), None)

    async def wait_for(self, text):
        async with asyncio.timeout(PATIENCE):
            while not (place := self.find(text)):
                self._changed.clear()
                await self._changed.wait()
        return place


@asynccontextmanager
async def serving(command=TTT, **options):
    process = await asyncio.create_subprocess_exec(
        *command, "web", "--port", "0", stdout=PIPE, stderr=PIPE, start_new_session=True, **options
    )
    try:
        line = await asyncio.wait_for(process.stdout.readline(), PATIENCE)
        assert line, await process.stderr.read()
        served = Served(process, URL(line.decode().strip()))
        yield served
        assert "Traceback" not in await served.stop()
    finally:
        if process.returncode is None:
            process.terminate()
            await process.communicate()


@pytest.fixture
async def served(home, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # The command must flush by itself.
    (home / "settings.toml").write_text('mode = "pvp"')
    async with serving() as running:
        yield running


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def page():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if "CI" in os.environ else pytest.skip)("needs chromium on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)
        opened = await browser.new_page()
        opened.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        yield opened
        await browser.close()


async def read_until(tab, text):
    display = Display()
    while not display.find(text):
        display.feed(await tab.receive_bytes(timeout=PATIENCE))


async def tab_with_a_move(client, served):
    tab = await client.ws_connect(served.link / "ws")
    await read_until(tab, say("menu.play"))
    await tab.send_json(["stdin", "p"])
    await read_until(tab, "Player 1 to move")
    await tab.send_json(["stdin", "5"])
    await read_until(tab, "Player 2 to move")
    return tab


async def until_closed(tab):
    async with asyncio.timeout(PATIENCE):
        async for _ in tab:
            pass


def has_ended(process):
    """An orphan stays a zombie where nothing reaps it, as in many containers."""
    for _ in range(PATIENCE * 10):
        try:
            if process.status() == psutil.STATUS_ZOMBIE or not psutil.wait_procs([process], 0.1)[1]:
                return True
        except psutil.NoSuchProcess:
            return True
    process.kill()
    return False


async def open_tabs(client, served, count):
    attempts = (client.ws_connect(served.link / "ws") for _ in range(count))
    return await asyncio.gather(*attempts, return_exceptions=True)


async def test_it_listens_on_loopback_only_with_a_new_secret_each_time(served):
    sockets = psutil.Process(served.process.pid).net_connections()
    assert [tuple(each.laddr) for each in sockets] == [("127.0.0.1", served.link.port)]
    async with serving() as other:
        assert other.secret != served.secret
    assert len(served.secret) >= 32


async def test_requests_without_the_secret_or_from_elsewhere_are_refused(served, client):
    root, port = served.link.origin(), served.link.port
    strangers = [
        (root, {}),
        (root / served.secret[:-1], {}),
        (root / f"{served.secret}x", {}),
        (root / "é", {}),
        (served.link, {"Origin": "http://elsewhere.invalid"}),
        (served.link, {"Origin": "null"}),
        (served.link, {"Origin": str(root.with_port(port - 1))}),
        (served.link, {"Host": f"elsewhere.invalid:{port}"}),
        (served.link, {"Host": "elsewhere.invalid", "Origin": "http://elsewhere.invalid"}),
    ]
    for base, headers in strangers:
        for path, upgrade in ("", {}), ("static/js/textual.js", {}), ("ws", HANDSHAKE):
            async with client.get(base / path, headers=headers | upgrade) as answer:
                assert answer.status == 403, (base, path, headers)
                assert await answer.text() == say("web.forbidden")
    assert served.children() == []
    async with client.get(served.link / "ws", headers={"Origin": str(root)} | HANDSHAKE) as answer:
        assert answer.status == 101


async def test_the_link_works_without_its_last_slash_and_as_localhost(served, client):
    host = f"localhost:{served.link.port}"
    async with client.get(str(served.link).rstrip("/"), headers={"Host": host}) as answer:
        assert f"ws://{host}/{served.secret}/ws" in await answer.text()


async def test_the_secret_stays_out_of_logs_and_referrers(served, client):
    async with client.get(served.link) as answer:
        assert answer.headers["Referrer-Policy"] == "no-referrer"
    reader, writer = await asyncio.open_connection(served.link.host, served.link.port)
    writer.write(f"GET {served.link.path} NONSENSE\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()
    assert (await served.stop()).strip() == say("web.ready")


async def test_messages_are_not_html(home, client):
    (home / "messages.toml").write_text('[web]\nended = "<b>Over</b>"')
    async with serving() as served, client.get(served.link) as answer:
        assert "&lt;b&gt;Over&lt;/b&gt;" in await answer.text()


async def test_racing_tabs_are_capped_and_closing_one_makes_room(served, client):
    attempts = await open_tabs(client, served, MAX_TABS + 5)
    tabs = [each for each in attempts if not isinstance(each, Exception)]
    assert [each.status for each in attempts if each not in tabs] == [429] * 5
    await tabs[0].close()
    await read_until(await client.ws_connect(served.link / "ws"), say("menu.play"))


async def test_closing_a_tab_ends_its_app_and_keeps_the_move(served, client):
    tab = await tab_with_a_move(client, served)
    children = served.children()
    await tab.close()
    ended, alive = await asyncio.to_thread(psutil.wait_procs, children, PATIENCE)
    assert ended
    assert not alive
    assert sql("SELECT position FROM games") == [("5",)]


@posix_only
@pytest.mark.parametrize(
    ("send", "name"),
    [("kill", "SIGTERM"), ("killpg", "SIGINT"), ("killpg", "SIGHUP"), ("kill", "SIGKILL")],
)
async def test_any_end_of_the_server_ends_the_apps_and_saves_what_waits(
    home, served, client, send, name
):
    store()
    with locked():
        tab = await tab_with_a_move(client, served)
        await read_until(tab, "not being saved")
    children = served.children()
    getattr(os, send)(served.process.pid, getattr(signal, name))
    await until_closed(tab)
    status = await asyncio.wait_for(served.process.wait(), PATIENCE)
    assert status == (-signal.SIGKILL if name == "SIGKILL" else 0)
    assert await asyncio.to_thread(has_ended, *children)
    assert games_in_a_copy(home / "history.db") == ["5"]


async def test_an_app_that_dies_closes_its_tab(served, client):
    tab = await tab_with_a_move(client, served)
    served.children()[-1].kill()
    await until_closed(tab)
    assert tab.close_code == aiohttp.WSCloseCode.OK


@posix_only
async def test_the_app_starts_from_any_path_and_ignores_the_current_folder(tmp_path, client):
    environment = tmp_path / "it's a $folder; (really)"
    environment.symlink_to(sys.prefix)
    python = environment / Path(sys.executable).relative_to(sys.prefix)
    (tmp_path / "typer.py").write_text("raise SystemExit")
    async with serving([python, "-P", "-m", "ttt_tui"], cwd=tmp_path) as served:
        await read_until(await client.ws_connect(served.link / "ws"), say("menu.play"))
        assert served.children()[0].cmdline()[0] == str(python)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = ttt("web", "--port", port)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"127.0.0.1, port {port}" in done.stderr


def test_a_missing_extra_is_named():
    program = "import sys; sys.modules['textual_serve'] = None; import ttt_tui.__main__"
    command = [sys.executable, "-c", program, "web"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (1, f"error: {say('error.web_missing')}\n")


def test_the_page_has_the_colours_of_the_dark_theme():
    styles = (ROOT / "ttt_tui/web/assets/page.css").read_text("utf-8")
    for name in "background", "foreground", "primary":
        assert f"--{name}: {getattr(MIDNIGHT, name)};" in styles


async def test_a_whole_game_by_mouse_in_a_browser(served, page):
    display, requested, errors = Display(), [], []

    def follow(websocket):
        url = URL(websocket.url)
        requested.append(url)
        display.screen.resize(int(url.query["height"]), int(url.query["width"]))
        websocket.on("framereceived", display.feed)

    async def click(column, row):
        box = await page.locator(".xterm-screen").bounding_box()
        await page.mouse.click(
            box["x"] + box["width"] * (column + 0.5) / display.screen.columns,
            box["y"] + box["height"] * (row + 0.5) / display.screen.lines,
        )

    page.on("websocket", follow)
    page.on("request", lambda request: requested.append(URL(request.url)))
    # What the page's policy blocks is never requested, and shows only here.
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", errors.append)
    await page.goto(str(served.link))
    await expect(page.get_by_role("status")).to_be_hidden()
    await expect(page.locator("textarea")).to_be_focused()
    await click(*await display.wait_for(say("menu.play")))
    for ply, cell in enumerate("74859"):
        await display.wait_for(f"Player {ply % 2 + 1} to move")
        await click(*await display.wait_for(f"  {cell}  "))
    await display.wait_for("★")
    await page.keyboard.press("q")
    await expect(page.get_by_text(say("web.ended"))).to_be_visible()
    await served.stop()

    game = ttt_json("history")
    assert (game["moves"], game["winner"]) == ("74859", "X")
    assert {url.authority for url in requested} == {served.link.authority}
    assert errors == []


async def test_one_tab_too_many_is_told_so_and_can_try_again(served, client, page):
    tabs = await open_tabs(client, served, MAX_TABS)
    await page.goto(str(served.link))
    await expect(page.get_by_text(say("web.too_many_tabs", limit=MAX_TABS))).to_be_visible()
    await tabs[0].close()
    await page.get_by_text(say("web.restart")).click()
    await expect(page.locator("body.-first-byte")).to_be_attached()


async def test_the_menu_answers_enter_from_the_start(served, client):
    tab = await client.ws_connect(served.link / "ws")
    await read_until(tab, say("menu.play"))
    await tab.send_json(["stdin", "\r"])
    await read_until(tab, "Player 1 to move")
