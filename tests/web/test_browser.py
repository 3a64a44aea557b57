"""`ttt web` in a real browser."""

import asyncio
import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect
from yarl import URL

from tests.helpers import PATIENCE, played, sql, store
from tests.online.phone import QUIET_CHROMIUM
from tests.web.helpers import Display
from ttt_tui.match import Player
from ttt_tui.text import say
from ttt_tui.web.server import MAX_TABS


@pytest.fixture
async def page():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)
        opened = await browser.new_page()
        opened.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        yield opened
        await browser.close()


class Tab:
    """The app in a page. `faults` gathers script errors, and what the page's policy blocks."""

    def __init__(self, page):
        self.page, self.display, self.requested, self.faults = page, Display(), [], []
        page.on("websocket", self._follow)
        page.on("request", lambda request: self.requested.append(URL(request.url)))
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("pageerror", self.faults.append)

    async def open(self, link):
        await self.page.goto(str(link))
        await expect(self.page.get_by_role("status")).to_be_hidden()
        await expect(self.page.locator("textarea")).to_be_focused()

    async def place_of(self, text):
        """In pixels, once it is on screen."""
        (column, row), screen = await self.display.wait_for(text), self.display.screen
        box = await self.page.locator(".xterm-screen").bounding_box()
        return (
            box["x"] + box["width"] * (column + 0.5) / screen.columns,
            box["y"] + box["height"] * (row + 0.5) / screen.lines,
        )

    def _follow(self, websocket):
        self.requested.append(url := URL(websocket.url))
        self.display.screen.resize(int(url.query["height"]), int(url.query["width"]))
        websocket.on("framereceived", self.display.feed)


async def test_a_whole_game_by_mouse_after_a_double_click_on_play(served, page):
    await (tab := Tab(page)).open(served.link)
    await page.mouse.dblclick(*await tab.place_of(f"▶ {say('menu.play')}"), delay=40)
    for ply, cell in enumerate("39281"):
        await tab.display.wait_for(f"Player {ply % 2 + 1} to move")
        await page.mouse.click(*await tab.place_of(f"   {cell}   "))
    await tab.display.wait_for("Play again")
    await page.keyboard.press("q")
    await expect(page.get_by_text(say("web.ended"))).to_be_visible()
    await served.stop()
    assert sql("SELECT position, winner FROM games") == [("39281", "X")]
    assert {url.authority for url in tab.requested} == {served.link.authority}
    assert tab.faults == []


async def test_pasting_a_click_on_the_margin_and_the_wheel(served, page):
    names = [f"No. {n}." for n in range(70, 0, -1)]
    store(*(played("5", players=(Player(name, "X"), Player("Bob", "O"))) for name in names))
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await (tab := Tab(page)).open(served.link)
    await page.evaluate("navigator.clipboard.writeText('Zoë Pasted')")

    assert (await page.locator(".xterm").bounding_box())["x"] > 0
    await page.mouse.click(0, 0)
    await page.keyboard.press("s")
    await page.mouse.click(*await tab.place_of("Second player"))
    await page.keyboard.press("Control+V")
    await tab.display.wait_for("Zoë Pasted")

    await page.keyboard.press("Control+P")
    await page.keyboard.type("history\n")
    await page.mouse.move(*await tab.place_of("No. 1."))
    async with asyncio.timeout(PATIENCE):
        while not tab.display.find("No. 70."):
            await page.mouse.wheel(0, 120)
    assert tab.faults == []


async def test_racing_tabs_are_capped_and_one_too_many_can_try_again(served, client, page):
    attempts = (client.ws_connect(served.link / "ws") for _ in range(MAX_TABS + 5))
    answers = await asyncio.gather(*attempts, return_exceptions=True)
    tabs = [each for each in answers if not isinstance(each, Exception)]
    assert [each.status for each in answers if each not in tabs] == [429] * 5
    await page.goto(str(served.link))
    await expect(page.get_by_text(say("web.too_many_tabs", limit=MAX_TABS))).to_be_visible()
    await tabs[0].close()
    await page.get_by_text(say("web.restart")).click()
    await expect(page.locator("body.-first-byte")).to_be_attached()
