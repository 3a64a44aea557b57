"""`ttt web` as a real process on loopback."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import aiohttp
import psutil
import pytest

from tests.helpers import PATIENCE, ROOT, sql, store, ttt
from tests.storage.helpers import games_in_a_copy, locked
from tests.web.helpers import Display, serving
from ttt_tui.text import say
from ttt_tui.tui.themes import MIDNIGHT

HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and links")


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


async def test_it_listens_on_loopback_only_with_a_new_secret_each_time(served):
    sockets = psutil.Process(served.process.pid).net_connections()
    sockets = [each for each in sockets if each.status == psutil.CONN_LISTEN]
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
    [("kill", "SIGTERM"), ("killpg", "SIGHUP"), ("kill", "SIGKILL")],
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


@posix_only
async def test_it_ends_when_its_terminal_dies_without_a_signal():
    ours, theirs = os.openpty()
    async with serving(stderr=theirs) as served:
        os.close(theirs)
        os.close(ours)
        assert await asyncio.wait_for(served.process.wait(), PATIENCE) == 0


async def test_an_app_that_hangs_is_killed_once_its_tab_has_closed(client):
    program = "import ttt_tui.web.app_process as a; a.SECONDS_TO_QUIT = 0; import ttt_tui.__main__"
    async with serving([sys.executable, "-c", program]) as served:
        tab = await client.ws_connect(served.link / "ws")
        await read_until(tab, say("menu.play"))
        (app := served.children()[-1]).suspend()
        await tab.close()
        assert await asyncio.to_thread(has_ended, app)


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


async def test_an_emoji_newer_than_the_pages_terminal_takes_one_cell_as_it_does_there(home, client):
    (home / "settings.toml").write_text('mode = "pvp"\nsymbols = ["🫠", "O"]', "utf-8")
    async with serving() as served:
        tab = await client.ws_connect(served.link / "ws")
        await read_until(tab, say("menu.play"))
        await tab.send_json(["stdin", "\r"])
        sent = ""
        while len(lines := re.findall(r"[🫠O] Player \d +0", sent)[:2]) < 2:
            frame = await tab.receive_bytes(timeout=PATIENCE)
            sent += re.sub(r"\x1b\[[\d;]*m", "", frame.decode())
    assert lines[0].startswith("🫠")
    assert len(lines[0]) == len(lines[1])
