"""The guest's page in a real browser, against a server on loopback."""

import re

from playwright.sync_api import expect

from tests.games.known import ULTIMATE_DEAD_DRAW
from tests.online.phone import Guest
from tests.online.tables import Table
from tests.tiny_game import STRIP
from ttt_tui.games import GAMES
from ttt_tui.online.page.files import FOLDER
from ttt_tui.text import catalogue

DESKTOP = {"viewport": {"width": 1280, "height": 720}}


def test_only_join_uses_the_invite_and_no_address_holds_the_token(browser, server, home):
    (home / "messages.toml").write_text('page.this_board = "</script><b>Plateau {board}"\n')
    catalogue.cache_clear()
    table, name = Table(server, "ultimate", join=False), "<img src=x onerror=y()>"
    with Guest(browser) as guest, Guest(browser) as late:
        guest.page.goto(f"{server.url}/#{table.invite}")
        expect(guest.page.get_by_role("heading")).to_have_text("Ann invites you to play Ultimate")
        assert table.get()["waiting"]
        guest.join(guest.page.url, name)
        table.play(["55"])
        guest.hears("Ann played board 5, cell 5. Your turn")
        with table.listen("X"):
            guest.hears("</script><b>Plateau 5")
        guest.sees_score(f"Ann away 0 {name} you 0")
        assert guest.page.url == f"{server.url}{table.path}"
        overflow = "document.documentElement.scrollWidth - 360, document.body.scrollHeight - 560"
        assert guest.page.evaluate(f"[{overflow}]") == [0, 0]

        late.page.goto(table.link)
        late.hears("you are watching")
        guest.page.goto(f"{server.url}/#{table.invite}")  # Scanned again, it leads to the seat.
        guest.tap("51")
        late.hears(f"{name} played board 5, cell 1.")
        expect(late.page.locator('[aria-disabled="false"]')).to_have_count(0)

        token = guest.page.evaluate(f"localStorage['ttt seat {table.get()['id']}']")
        assert all(f"//127.0.0.1:{server.port}/" in url for url in guest.addresses)
        assert not any(token in url for url in guest.addresses)


def test_a_keyboard_alone_plays_every_game(browser, server, monkeypatch):
    monkeypatch.setitem(GAMES, STRIP.key, STRIP)
    monkeypatch.setitem(catalogue().messages, "game.strip", ["Strip"])
    monkeypatch.setitem(catalogue().messages, "rules.strip", ["Two in a row."])
    turns = {
        "tictactoe": [("1", ["Tab", "ArrowDown", "Enter"], "row 3, column 2"), ("2", "3", "row 1")],
        "connect4": [("4", ["ArrowLeft", "ArrowLeft", "Space"], "row 6"), ("4", "4", "row 4")],
        "ultimate": [("55", "1", "board 5, cell 1"), ("15", "52", "board 5, cell 2")],
        "strip": [("1", "3", "row 1, column 3")],
    }
    with Guest(browser, DESKTOP) as guest:
        for game, rounds in turns.items():
            table = Table(server, game, join=False)
            guest.join(table.link)
            for number, (move, keys, place) in enumerate(rounds):
                table.play([move], start=2 * number + 1)
                guest.hears("Your turn")
                for key in keys:
                    guest.page.keyboard.press(key)
                guest.hears(f"Bob played {place}")


def test_a_screen_reader_finds_every_square_by_its_place_and_owner(browser, server):
    table = Table(server)
    table.play("51")
    with Guest(browser) as watcher:
        watcher.page.goto(f"{server.url}{table.path}")
        board = watcher.page.get_by_role("group", name="The board")
        expect(board.get_by_role("button", name="empty")).to_have_count(7)
        expect(board.get_by_role("button", name="row 1, column 1: Bob")).to_be_disabled()
        table.post("O", "resign")
        watcher.hears("Bob resigned")
        watcher.sees_score("Ann away 1 Bob has left 0")


def test_the_page_says_when_nobody_can_win_ultimate(browser, server):
    table = Table(server, "ultimate")
    *moves, last = re.findall("..", ULTIMATE_DEAD_DRAW)
    table.play(moves)
    with Guest(browser) as watcher:
        watcher.page.goto(f"{server.url}{table.path}")
        watcher.hears("Ann is away")
        table.play([last], start=len(moves) + 1)
        with table.listen("X"), table.listen("O"):
            watcher.hears("Nobody can win now")


def test_a_lost_answer_to_join_does_not_cost_the_seat(browser, server):
    def lose_the_answer(route):
        server.http.post(route.request.url, json=route.request.post_data_json)
        route.abort()

    table = Table(server, join=False)
    with Guest(browser) as guest:
        guest.page.route("**/join", lose_the_answer)
        guest.join(table.link)
        guest.page.reload()
        table.play("5")
        guest.tap("1")
        guest.hears("Ann to move")


def test_a_guest_whose_join_never_arrived_can_try_again_or_watch(browser, server):
    table = Table(server, join=False)
    with Guest(browser) as guest:
        guest.page.route("**/join", lambda route: route.abort())
        guest.page.goto(table.link)
        guest.press("Join")
        expect(guest.page.get_by_role("alert")).not_to_be_empty()
        guest.page.reload()
        expect(guest.page.get_by_role("button", name="Join")).to_be_visible()
        table.join(table.invite, "Cy")
        guest.hears("you are watching")


def test_the_page_is_small_and_strict(server):
    page = server.http.get(Table(server).path, headers={"Accept": "text/html,*/*"})
    policy = page.headers["content-security-policy"]
    assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
    assets = sum(file.stat().st_size for file in (FOLDER / "assets").iterdir())
    styles = "".join(file.read_text("utf-8") for file in FOLDER.glob("assets/*.css"))
    assert not re.search(r"\d[dsl]v[hw]", styles)  # Most browsers of 2022 lack these units.
    assert len(page.content) + assets < 60_000
