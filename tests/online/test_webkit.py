"""The page in WebKit, which is the engine of every browser on an iPhone."""

import os
import shutil
import socket
import subprocess
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.helpers import PATIENCE
from tests.online.tables import Table

NEEDS = ("WebKitWebDriver", "xvfb-run")


class WebKit:
    """A browser, driven by the few WebDriver commands that one game needs."""

    def __init__(self, driver):
        self.driver = driver
        wanted = {"timeouts": {"implicit": PATIENCE * 1000}}
        session = driver.post("/session", json={"capabilities": {"alwaysMatch": wanted}}).json()
        self.path = f"/session/{session['value']['sessionId']}"

    def command(self, name, **body):
        answer = self.driver.post(f"{self.path}/{name}", json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def find(self, xpath):
        """Wait for an element that is not hidden, and return its path."""
        shown = f"{xpath}[not(ancestor-or-self::*[@hidden])]"
        [element] = self.command("element", using="xpath", value=shown).values()
        return f"element/{element}"

    def click(self, xpath):
        self.command(f"{self.find(xpath)}/click")


@pytest.fixture
def webkit(tmp_path):
    if not all(map(shutil.which, NEEDS)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {NEEDS} on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # Without a GPU it would draw no frames.
    transport = httpx.HTTPTransport(retries=8)  # Until the driver listens.
    with (
        psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", transport=transport, timeout=2 * PATIENCE
        ) as driver,
    ):
        try:
            yield WebKit(driver)
        finally:
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.terminate()


def test_a_game_is_started_and_won_in_webkit(webkit, server):
    webkit.command("url", url=server.url)
    webkit.click("//label[contains(., 'Connect 4')]/input")
    webkit.command(webkit.find("//input[@id='name']") + "/value", text="Ann")
    webkit.click("//button[. = 'Start a game']")
    webkit.find("//*[@id='code'][@data-link]")
    link = webkit.command("execute/sync", script="return address.textContent", args=[])
    invite = {"invite": link.partition("#")[2]}
    path = f"/games/{server.http.post('/invitation', json=invite).json()['id']}"
    token = server.http.post(f"{path}/join", json=invite).json()["token"]
    for ply in (2, 4, 6, 8):
        webkit.click("//button[@data-move='4'][@aria-disabled='false']")
        webkit.find("//p[contains(., 'to move') or . = 'You win!']")
        move, seat = {"move": "3", "ply": ply}, {"Authorization": f"Bearer {token}"}
        server.http.post(f"{path}/moves", json=move, headers=seat)
    webkit.find("//p[. = 'You win!']")
    assert [server.http.get(path).json()[key] for key in ("moves", "x_name")] == ["4343434", "Ann"]
    assert_square_cells(webkit)
    for game in ("tictactoe", "ultimate"):
        webkit.command("url", url=server.url + Table(server, game).path)
        assert_square_cells(webkit)


def assert_square_cells(webkit):
    cell = webkit.find("//*[@id='board'][contains(@style, '--size')]//button")
    box = webkit.driver.get(f"{webkit.path}/{cell}/rect").json()["value"]
    assert box["height"] == pytest.approx(box["width"], abs=1.5)
    assert box["width"] > 40
