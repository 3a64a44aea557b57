"""Online games in the app, over real sockets on loopback."""

import json
import re
import socket
import stat
import sys
from contextlib import ExitStack, contextmanager
from copy import copy
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx
import pytest
from textual import events

from tests.helpers import (
    PATIENCE,
    TTT,
    Server,
    app_at,
    click_text,
    match_of,
    press,
    running,
    screen_text,
    sql,
    until,
)
from tests.terminal import Terminal
from ttt_tui.errors import TttError
from ttt_tui.online.client.links import Link, parse_address, parse_link
from ttt_tui.online.client.referee import to_match
from ttt_tui.online.client.seats import load_seats
from ttt_tui.online.wire import GameView

ID = "0f8fad5b-d9cb-469f-a165-70867728950e"
INVITE = "0123456789abcdef01234567"
LINK = f"http://192.168.1.5:8000/games/{ID}#{INVITE}"
posix = pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs POSIX")


@pytest.mark.parametrize(
    "pasted",
    [
        LINK,
        f"  '{LINK}'\r\n",
        f'$ ttt join "{LINK}"',
        f"Play me: <{LINK}>. See you!",
        f"{LINK} be quick",
        f"{LINK}\nface me",
        f"{LINK[:-5]} {LINK[-5:]}",
        LINK.replace("#", "%23"),
        LINK.upper(),
        f"ttt join {LINK[:50]}\n {LINK[50:]}",
        f"{LINK[:40]} {LINK[40:]}",
    ],
)
def test_a_link_is_found_however_it_was_pasted(pasted):
    assert str(parse_link(pasted)) == LINK


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" example.org ", "http://example.org:8000"),
        ("[::1]:9", "http://[::1]:9"),
        ("HTTPS://example.org/ttt/", "https://example.org/ttt"),
    ],
)
def test_a_servers_address_is_completed(typed, address):
    assert parse_address(typed) == address


@pytest.mark.parametrize(
    "lie",
    [{"moves": "55"}, {"moves": "9"}, {"winner": "X"}, {"game": "chess"}, {"x_name": "\x1b[2J"}],
    ids=str,
)
def test_an_impossible_view_is_refused(lie):
    view = {
        "id": ID,
        "game": "tictactoe",
        "moves": "5",
        "first": "X",
        "winner": None,
        "ending": None,
    }
    view |= {"created_at": "2027-01-01T00:00:00Z", "x_name": "A", "o_name": "B", "x_opponent": None}
    view |= {
        "o_opponent": None,
        "waiting": False,
        "present": [],
        "rematch_offers": [],
        "next_game": None,
    }
    before = to_match(GameView(**view), "X", None)
    with pytest.raises((TttError, ValueError)):
        to_match(GameView(**view | lie), "X", before)


class Person:
    """A real `ttt` with a home of its own."""

    def __init__(self, folder, name):
        self.name, self.home = name, folder / name
        self.home.mkdir()
        (self.home / "settings.toml").write_text(f'names = ["{name}", ""]')

    def start(self, *arguments):
        self.terminal = Terminal([*TTT, *arguments], (120, 30), {"TTT_HOME": str(self.home)})
        return self.terminal

    def when(self, text, *keys):
        self.terminal.wait_for(text, PATIENCE)
        self.terminal.press(*keys)

    def link(self):
        self.when(r"ttt join \S+#\w{24}")
        return re.search(r"ttt join \S+", self.terminal.text())[0]

    def games(self):
        return sql(
            "SELECT position, winner, remote FROM games ORDER BY created_at",
            file=self.home / "history.db",
        )


@posix
def test_two_apps_play_through_kills_of_each_and_then_a_rematch(tmp_path):
    ann, bob = Person(tmp_path, "Ann"), Person(tmp_path, "Bob")
    with ExitStack() as stack:
        stack.enter_context(ann.start())
        ann.when("Online", "o")
        ann.when("listen on your local network", "enter")
        link = parse_link(ann.link())
        stack.enter_context(bob.start("join", ann.link()))
        ann.when("Your turn", "1")
        bob.when("Your turn", "i", "a", "u", "4")
        ann.when("O4")
        assert stat.S_IMODE((bob.home / "seats.toml").stat().st_mode) == 0o600
        with httpx.Client(base_url=link.server, trust_env=False) as http:
            elsewhere = [http.get("/games"), http.post("/games/tictactoe"), http.get("/docs")]
            assert all(answer.is_client_error for answer in elsewhere)

        bob.terminal.kill()
        ann.when("Bob is away", "2")
        stack.enter_context(bob.start())
        bob.when("Continue", "c")
        bob.when(r"X2[\s\S]*Your turn", "5")
        bob.when("O5")

        ann.terminal.kill()
        bob.when("Reconnecting")
        stack.enter_context(ann.start())
        ann.when("Continue", "c")
        ann.when(r"O5[\s\S]*Your turn", "3")
        bob.when("Ann wins", "r")
        ann.when("Bob wants a", "r")
        bob.when("Your turn", "5")
        ann.when(r"1\. O5", "d")
        ann.when("Resign this game", "y")
        bob.when("Play again", "v")
        bob.when("Review: ", "q")
        ann.when("Bob wins", "escape")
        ann.when("Puzzles")
        ann.terminal.wait_for(lambda _: not listening(link.server), PATIENCE)
        ann.when("Puzzles", "q")
        assert (ann.terminal.exit_code(PATIENCE), bob.terminal.exit_code(PATIENCE)) == (0, 0)
    assert ann.games() == [("14253", "X", "O"), ("5", "O", "O")]
    assert bob.games() == [("14253", "X", "X"), ("5", "O", "X")]
    assert (
        "token" not in (ann.home / "seats.toml").read_text() + (bob.home / "seats.toml").read_text()
    )


def listening(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(server.rsplit(":")[-1]))) == 0


async def enter(pilot, key, text):
    await press(pilot, "o", key)
    pilot.app.post_message(events.Paste(text))
    await until(pilot, text.split()[-1][-20:])
    await click_text(pilot, "⏎ Connect")


async def test_a_game_on_a_server_outlives_its_kill():
    with Server() as server:
        async with running(app_at(game="connect4")) as pilot:
            await enter(pilot, "v", server.url)
            await until(pilot, "Waiting for a friend")
            await press(pilot, "c")
            link = parse_link(pilot.app.clipboard)
            path = f"/games/{link.game_id}"
            token = server.http.post(f"{path}/join", json={"invite": link.invite}).json()["token"]
            await until(pilot, "Player 2 is away")
            for ply in (1, 3, 5, 7):
                await press(pilot, "4")
                await until(pilot, lambda: len(match_of(pilot).moves) == ply)  # noqa: B023
                if ply == 3:
                    server.kill()
                    await until(pilot, "Reconnecting")
                    server.start()
                if ply < 7:
                    body, seat = {"move": "1", "ply": ply + 1}, {"Authorization": f"Bearer {token}"}
                    server.http.post(f"{path}/moves", json=body, headers=seat).raise_for_status()
                    await until(pilot, lambda: len(match_of(pilot).moves) > ply)  # noqa: B023
    assert sql("SELECT position, winner FROM games") == [("4141414", "X")]
    assert load_seats() == []


async def test_a_watcher_cannot_move_and_stores_nothing(home):
    with Server() as server:
        made = server.http.post(
            "/games/tictactoe", json={"opponent": "hard", "computer_first": True}
        ).json()
        async with running(app_at()) as pilot:
            await enter(pilot, "n", f"{server.url}/games/\n{made['id']}")
            await until(pilot, "Watching")
            await pilot.press("1")
            await until(pilot, "cannot move")
    assert not (home / "history.db").exists()


@contextmanager
def impostor(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + answer.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


async def test_each_way_of_failing_to_join_has_its_own_message():
    newer = json.dumps({"version": "9.0\x1b[2J", "protocol": 2})
    with impostor("") as gone:
        pass
    with Server() as server, impostor(newer) as future, impostor("<html>" * 9999) as other:
        made = server.http.post("/games/tictactoe").json()
        server.http.post(f"/games/{made['id']}/join", json={"invite": made["invite"]})
        failures = {
            "hello": "not a whole link",
            str(Link(server.url, ID, "abc")): "not a whole link",
            Link(server.url, ID, INVITE): "no such game",
            Link(server.url, made["id"], INVITE): "not for this game",
            Link(server.url, made["id"], made["invite"]): "has been used",
            Link(gone, ID, INVITE): "Cannot reach",
            Link(future, ID, INVITE): "runs ttt 9.0\\x1b",
            Link(other, ID, INVITE): "not a ttt server",
        }
        async with running(app_at(), (120, 30)) as pilot:
            for link, message in failures.items():
                await enter(pilot, "n", str(link))
                assert message in " ".join(screen_text(pilot).split())
                await press(pilot, "escape", "escape")


async def test_leaving_an_invitation_that_nobody_took_leaves_nothing_to_continue():
    async with running(app_at()) as pilot:
        await press(pilot, "o", "o")
        await until(pilot, "Waiting for a friend")
        server = pilot.app.screen.visit.link.server
        await press(pilot, "escape", "down")
        await until(pilot, "No game is unfinished")
        await until(pilot, lambda: not listening(server))
    assert load_seats() == []


@posix
def test_a_guest_who_was_away_learns_the_result_even_with_one_home_for_both(tmp_path):
    host = Person(tmp_path, "Ann")
    guest = copy(host)
    with ExitStack() as stack:
        stack.enter_context(host.start())
        host.when("Online", "o", "o")
        stack.enter_context(guest.start("join", host.link()))
        host.when("Your turn", "1")
        guest.when("Your turn", "4")
        host.when(r"O4[\s\S]*Your turn", "2")
        guest.when(r"X2[\s\S]*Your turn", "5")
        guest.when("O5", "q")
        host.when("is away", "3")
        host.when("Play again", "q")
        assert (host.terminal.exit_code(PATIENCE), guest.terminal.exit_code(PATIENCE)) == (0, 0)
        for person in (host, guest):
            stack.enter_context(person.start())
            person.when("Continue", "c")
            person.when("Play again")
        guest.when("Play again", "q")
        assert guest.terminal.exit_code(PATIENCE) == 0
    assert sorted(host.games()) == [("14253", "X", "O"), ("14253", "X", "X")]


async def test_an_older_seat_is_offered_on_the_online_screen():
    with Server() as server:
        async with running(app_at()) as pilot:
            await enter(pilot, "v", server.url)
            await until(pilot, "Waiting for a friend")
            link = pilot.app.screen.visit.link
            await press(pilot, "escape", "p", "5", "escape", "o")
            await click_text(pilot, "Return to a game")
            await until(pilot, "Waiting for a friend")
            assert pilot.app.screen.visit.link == link
            await press(pilot, "d", "y")
            await until(pilot, "Puzzles")
    assert load_seats() == []
