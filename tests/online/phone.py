"""A guest's browser."""

import os
import shutil
from contextlib import contextmanager
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.helpers import PATIENCE

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP *.tunnel.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}


def installed(program):
    """The path of a program that a test needs. Without it, the test is skipped, or fails in CI."""
    if not (path := shutil.which(program) or shutil.which(program, path="/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {program} on PATH")
    return path


@contextmanager
def chromium():
    path = installed("chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


class Guest:
    """One browser profile with one tab. `faults` gathers script errors and policy violations."""

    def __init__(self, browser, device=PHONE):
        self.context = browser.new_context(**device, reduced_motion="reduce")
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.faults, self.addresses = [], []
        self.page.on("pageerror", self._note_fault)
        self.page.on("console", lambda line: "Policy" in line.text and self._note_fault(line))
        self.page.on("request", lambda request: self.addresses.append(request.url))
        self.page.on("websocket", lambda socket: self.addresses.append(socket.url))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert self.faults == []

    def join(self, link, name="Bob"):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Join")
        self.sits_down()

    def start(self, address, game, name="Ann"):
        """Start a game on the front page. Returns the link, as a camera reads it from the code."""
        self.page.goto(address)
        self.page.get_by_role("radio", name=game).check()
        self.page.get_by_label("Your name").fill(name)
        self.press("Start a game")
        return self.scan_own_code()

    def scan_own_code(self):
        picture = self.page.get_by_role("img").screenshot()
        [code] = zxingcpp.read_barcodes(Image.open(BytesIO(picture)))
        return code.text

    def sits_down(self):
        """Wait for the board, and close the rules if they open by themselves."""
        expect(self.page.locator("#resign")).to_be_visible()
        if self.page.get_by_role("dialog").is_visible():
            self.press("Got it")

    def press(self, name):
        """Press a button by key, since a script's clicks come quickly enough to be double taps."""
        self.page.get_by_role("button", name=name).last.press("Enter")

    def tap(self, move):
        """Wait until the move may be played, and play it. In Ultimate that takes two taps."""
        self.aim(move)
        if len(move) > 1:
            self.page.get_by_role("button", name="Play here").tap()

    def aim(self, move):
        self.page.locator(f'[data-move="{move}"][aria-disabled="false"]').first.tap()

    def hears(self, text):
        expect(self.page.get_by_role("status")).to_contain_text(text)

    def reads(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text)

    def sees_score(self, text):
        expect(self.page.get_by_role("region", name="Score")).to_have_text(text)

    def _note_fault(self, fault):
        self.faults.append(str(fault))
