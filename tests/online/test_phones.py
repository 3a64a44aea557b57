"""Phones that start games, wait, lose their seats and get damaged links, in a real browser."""

import inspect
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.helpers import PATIENCE, Server, wait_until
from tests.online import states
from tests.online.phone import Guest
from tests.online.tables import FIRST_PLAYER_WINS, Table, serving
from ttt_tui.games import GAMES
from ttt_tui.rules import name_of
from ttt_tui.summary import game_title
from ttt_tui.text import say


def test_two_phones_play_each_game_and_a_rematch_through_a_restart(browser):
    with Server() as server, Guest(browser) as ann, Guest(browser) as bob:
        for key, winning_moves in FIRST_PLAYER_WINS.items():
            moves = [name_of(move) for move in GAMES[key].parse(winning_moves)]
            bob.join(ann.start(server.url, game_title(key)))
            ann.sits_down()
            for ply, move in enumerate(moves):
                (bob if ply % 2 else ann).tap(move)
            bob.hears("Ann wins")
            for phone in (ann, bob):
                phone.press("Rematch")
            bob.tap(moves[0])
            ann.hears("Your turn")

            assert "Traceback" not in server.kill()
            for phone in (ann, bob):
                phone.hears("Reconnecting")
            server.start()
            ann.sees_score("Ann you 1 Bob connected 0")
            ann.tap(moves[1])
            bob.hears("Your turn")
        ann.page.goto(server.url)
        ann.page.get_by_role("link", name="Continue · Ultimate").tap()
        ann.hears("Bob to move")


@pytest.mark.parametrize("story", states.STORIES)
def test_every_wait_has_a_cause_and_a_way_out(browser, story):
    with Guest(browser) as phone, closing(story()) as steps:
        seat = next(steps)
        phone.context.add_init_script(
            f"localStorage['ttt seat {seat.game_id}'] = '{seat.token}';"
            f"localStorage['ttt invite {seat.game_id}'] = '{seat.invite}'"
        )
        phone.page.goto(f"{seat.server}/games/{seat.game_id}")
        for sentence in steps:
            phone.reads(sentence)
            if sentence == states.STATES["The server has lost the game"]:
                expect(phone.page.get_by_role("link", name="New game")).to_be_visible()


def test_the_stories_leave_out_only_the_state_that_no_phone_can_be_in():
    stories = inspect.getsource(states)
    untold = [state for state in states.STATES if f'STATES["{state}"]' not in stories]
    assert untold == ["The result has not arrived"]


def test_a_guest_who_lost_their_storage_is_invited_back(browser, server):
    with Guest(browser) as ann, Guest(browser) as bob:
        bob.join(ann.start(server.url, "Tic-tac-toe"))
        ann.tap("5")
        bob.page.evaluate("localStorage.clear()")
        bob.page.reload()
        bob.hears("If you are Bob, ask Ann to invite you again.")
        # A first request is carried out, but its answer is lost.
        ann.page.route("**/invite", lambda route: (route.fetch(), route.abort()), times=1)
        with ann.page.expect_event("requestfailed"):
            ann.press("Invite again")
        ann.press("Invite again")
        bob.page.goto(ann.scan_own_code())
        expect(bob.page.get_by_role("heading")).to_contain_text("Ann invites Bob back")
        bob.press("Join")
        bob.tap("1")
        ann.hears("Bob played row 1, column 1. Your turn")


def test_an_opener_who_lost_their_storage_is_invited_back_and_then_called_off(browser, server):
    with Guest(browser) as ann, Guest(browser) as bob:
        link = ann.start(server.url, "Tic-tac-toe")
        expect(ann.page).to_have_title("Tic-tac-toe")
        ann.press("Withdraw")
        bob.join(link)
        expect(ann.page.get_by_role("dialog")).to_be_hidden()  # There is nothing to withdraw now.
        expect(ann.page).to_have_title("Your turn · Tic-tac-toe")
        ann.page.evaluate("localStorage.clear()")
        ann.page.reload()
        ann.hears("If you are Ann, ask Bob to invite you again.")
        bob.press("Invite again")
        ann.page.goto(bob.scan_own_code())
        expect(ann.page.get_by_role("heading")).to_contain_text("Bob invites Ann back")
        ann.press("Join")
        ann.tap("5")
        bob.hears("Your turn")

        ann.page.goto("about:blank")
        bob.press("End game")
        bob.press("Call it off")
        bob.hears("Called off")
        bob.sees_score("Ann has left 0 Bob you 0")


def test_a_seated_guests_short_link_outlives_a_new_invitation(browser, server):
    table = Table(server, join=False)
    table.play("5")
    with Guest(browser) as bob:
        bob.join(short_link := f"{server.url}/#{table.invite}")
        bob.page.goto("about:blank")
        wait_until(lambda: table.post("X", "invite").is_success)
        bob.page.goto(short_link)
        bob.tap("1")
        bob.hears("Ann to move")


def test_a_resignation_or_an_offer_that_is_dropped_gets_a_sentence(browser, server):
    table = Table(server, join=False)
    table.play("5")
    with Guest(browser) as bob, table.listen("X"):
        bob.join(table.link)
        bob.context.set_offline(True)
        bob.hears("Reconnecting")
        for _ in range(2):
            bob.press("Resign")
        for _ in range(2):  # It outlasts the page's next tries to reconnect.
            bob.page.wait_for_event("requestfailed", lambda request: "/scene" in request.url)
        bob.hears("Not connected. Try again")
        bob.context.set_offline(False)
        table.post("X", "resign")
        bob.press("Rematch")
        bob.hears("Waiting for Ann to agree")
        bob.page.goto("about:blank")
        wait_until(lambda: not table.get()["rematch_offers"])
        bob.page.go_back()
        bob.hears("Your offer of a rematch was lost")


def test_an_invitation_that_is_withdrawn_or_used_says_to_ask_for_a_new_link(browser, server):
    with Guest(browser) as ann, Guest(browser) as bob:
        bob.page.goto(ann.start(server.url, "Connect 4"))
        expect(bob.page.get_by_role("button", name="Join")).to_be_visible()
        ann.press("Withdraw")
        ann.press("Withdraw")
        expect(ann.page.get_by_role("heading")).to_have_text("Play a friend")
        bob.reads("Ann has withdrawn this invitation. To play, ask Ann for a new link.")
        expect(bob.page.get_by_role("button", name="Join")).to_be_hidden()
        bob.page.goto(Table(server).link)
        bob.hears("used this invitation, so you are watching. To play, ask Ann for a new link.")


def test_a_damaged_link_works_or_gets_a_sentence(browser, server):
    table = Table(server, join=False)
    short, long = f"{server.url}/#{table.invite}", table.link
    endings = {
        **dict.fromkeys([f"{short}.", f"{long})."], "Ann invites you"),
        **{link.replace("#", "%23"): "Ann invites you" for link in (short, long)},
        **dict.fromkeys([long[:-1], long[:-30]], "open the whole link"),
        **{server.url + path: "open the whole link" for path in ("/ga", "/games/")},
        f"{server.url}/#{'0' * 24}": "Ask your friend for a new link",
        short[:-1]: "open the whole link",
    }
    with Guest(browser) as phone:
        for link, sentence in endings.items():
            phone.page.goto(link)
            phone.reads(sentence)


@pytest.mark.parametrize(
    "socket", ["class { close() {} }", "function () { throw new DOMException('refused') }"]
)
def test_a_browser_without_websockets_plays_and_hears_that_its_host_has_left(
    browser, socket, monkeypatch
):
    for limit in ("POLL_PRESENCE_SECONDS", "LAST_POLL_SECONDS"):
        monkeypatch.setattr(f"ttt_tui.online.server.room.{limit}", PATIENCE)
    with serving() as server:
        table = Table(server, join=False)
    with Guest(browser) as bob:
        bob.context.add_init_script(f"window.WebSocket = {socket}")
        with states.hosting(table) as host:
            table.http = host.http
            bob.join(table.link)
            table.play("5")
            bob.tap("1")
            bob.hears("Ann to move")
            assert table.get()["present"] == ["O"]
            table.post("X", "leave")
        bob.reads("Not connected")
        bob.hears(states.STATES["The hosting app has left"])


def test_in_ultimate_a_first_visit_gives_the_rules_and_a_first_tap_only_aims(browser, server):
    table = Table(server, "ultimate", join=False)
    table.play(["55"])
    with Guest(browser) as bob:
        bob.page.goto(table.link)
        bob.press("Join")
        expect(bob.page.get_by_role("dialog")).to_contain_text(say("rules.ultimate"))
        bob.page.reload()
        for move in ("51", "53"):
            bob.aim(move)
            bob.hears(f"This sends Ann to board {move[1]}")
            expect(bob.page.locator(".next")).to_have_attribute("aria-label", f"Board {move[1]}")
        assert bob.page.get_by_role("button", name="Play here").bounding_box()["height"] >= 44
        assert table.get()["moves"] == "55"
        bob.aim("53")
        bob.hears("Ann to move")
    assert table.get()["moves"] == "5553"


def test_a_move_shows_while_it_is_on_its_way_and_goes_if_it_never_arrives(browser, server):
    table, held = Table(server, join=False), []
    table.play("5")
    with Guest(browser) as bob:
        bob.join(table.link)
        bob.page.route("**/moves", lambda route: held.append(route))
        with bob.page.expect_request("**/moves"):
            bob.tap("1")
        bob.hears("Sending your move")
        square = bob.page.locator('[data-move="1"]')
        expect(square).to_have_attribute("data-mark", "O")
        held[0].abort()
        bob.hears("Not connected")
        expect(square).to_have_attribute("data-mark", "")


def test_the_second_half_of_a_double_tap_does_nothing(browser, server):
    table = Table(server, join=False)
    with Guest(browser) as bob:
        # However slow the machine, each tap then seems to come at once after the last.
        bob.context.add_init_script(
            "Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 })"
        )
        bob.join(table.link)
        table.post("X", "resign")
        table.post("X", "rematch")
        for name in ("Rematch", "Got it"):
            expect(bob.page.get_by_role("button", name=name)).to_be_visible()
            box = bob.page.get_by_role("button", name=name).bounding_box()
            for _ in range(2):
                bob.page.touchscreen.tap(box["x"] + 30, box["y"] + 10)
                bob.hears("Your turn")
            expect(bob.page.get_by_role("dialog")).to_be_hidden()
            expect(bob.page.get_by_role("button", name="empty")).to_have_count(9)
            bob.press("How to play")


TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
LAYOUT_FAULTS = """() => {
  const boxes = [...document.querySelectorAll("header, #score, #board, #status p, footer")]
    .filter((each) => each.id !== "spoken")
    .map((each) => [each.id || each.tagName, each.getBoundingClientRect()]);
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isOutside = (box) => box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
  const isCut = (each) => each.scrollWidth > each.clientWidth;
  const breaksAWord = (button) => {
    const range = document.createRange();
    range.selectNodeContents(button);
    return range.getClientRects().length > button.textContent.split(" ").length;
  };
  return [
    ...[...document.querySelectorAll("footer > *")].filter(breaksAWord).map((each) => each.id),
    ...boxes.filter(([, a]) => isOutside(a) || boxes.some(([, b]) => a !== b && overlap(a, b))),
    ...[...document.querySelectorAll('small, [data-mark="O"] .name')].filter(isCut),
    ...(document.getElementById("board").offsetWidth < 200 ? ["a small board"] : []),
  ].map(String);
}"""


def test_long_names_fit_on_small_screens(browser, server):
    made = server.http.post("/games/ultimate", json={"name": "Wolfgang Amadeus Mozart."}).json()
    with Guest(browser) as phone:
        phone.join(f"{server.url}/#{made['invite']}", "Matilda")
        phone.hears("is away")
        for _ in ("in play", "over"):
            for width, height in [(360, 560), (320, 480), (568, 280)]:
                phone.page.set_viewport_size({"width": width, "height": height})
                phone.page.evaluate(TWO_FRAMES)
                assert (width, phone.page.evaluate(LAYOUT_FAULTS)) == (width, [])
            opener = {"Authorization": f"Bearer {made['token']}"}
            server.http.post(f"/games/{made['id']}/resign", headers=opener)
            expect(phone.page.get_by_role("button", name="Rematch")).to_be_visible()
