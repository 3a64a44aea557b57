"""The online screens, over real sockets on loopback."""

import socket
from contextlib import closing
from textwrap import wrap
from threading import Event
from unittest.mock import Mock
from uuid import uuid4

import httpx
import pytest
import zxingcpp
from PIL import Image
from textual import events

from tests.games.known import ULTIMATE_DEAD_DRAW
from tests.helpers import (
    PATIENCE,
    app_at,
    burst,
    click_text,
    place_of,
    press,
    running,
    screen_app,
    screen_text,
    settle,
    sql,
    ttt,
    until,
)
from tests.online import states
from tests.online.tables import Table, listening, serving
from ttt_tui.config.settings import THEMES
from ttt_tui.online.client import entering
from ttt_tui.online.client.links import Link, parse_link
from ttt_tui.online.client.seats import Seat, keep_seat, load_seats
from ttt_tui.online.listening import Address
from ttt_tui.tui.screens.online import connection
from ttt_tui.tui.screens.online.lobby import OnlineScreen


def joining(table, watching=False):
    link = parse_link(table.link)
    return screen_app(
        lambda: OnlineScreen(link._replace(invite="") if watching else link), names=("Bob", "")
    )


def words(pilot):
    return " ".join(screen_text(pilot).split())


async def reads(pilot, sentence):
    """Wait for a sentence on screen, over however many lines."""
    await until(pilot, lambda: sentence in words(pilot))


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await settle(pilot)


async def press_and_agree(pilot, key):
    burst(pilot, key)
    await until(pilot, "y Yes")
    await press(pilot, "y")


def scan(pilot):
    """The text of the QR code on screen, from the colours of its half cells."""
    width, height = pilot.app.size
    image = Image.new("RGB", (width, 2 * height))
    for y, strip in enumerate(pilot.app.screen._compositor.render_strips()):
        cells = [(char, segment.style) for segment in strip for char in segment.text]
        for x, (char, style) in enumerate(cells):
            for half, inked in enumerate(("█▀", "█▄")):
                colour = style.color if char in inked else style.bgcolor
                image.putpixel((x, 2 * y + half), colour.get_truecolor())
    found = zxingcpp.read_barcodes(image.resize((4 * width, 8 * height), Image.NEAREST))
    return [code.text for code in found]


async def test_joining_by_mouse_after_a_link_that_failed(server):
    table = Table(server, join=False)
    async with running(app_at(names=("Bob", ""))) as pilot:
        await click_text(pilot, "Online")
        await click_text(pilot, "Join")
        for y in range(2, 14):  # Down to the box, over where the other entries were.
            pilot.app.post_message(events.MouseMove(None, 8, y, 0, 1, 0, False, False, False, 8, y))
        await click_text(pilot, "aste the link here")
        await paste(pilot, f"{server.url}/games/{uuid4()}")
        await click_text(pilot, "Connect")
        await until(pilot, "no such game")
        await paste(pilot, f"ttt join {table.link[:50]}\n{table.link[50:]}")
        await click_text(pilot, "Connect")
        await until(pilot, "Ann is away")
    assert not table.get()["waiting"]


async def test_the_code_of_the_longest_address_reads_in_every_theme_at_80_by_24(monkeypatch):
    longest = Address("192.168.100.200", "127.0.0.1")  # It is only named, and never reached.
    monkeypatch.setattr(entering, "choose_address", lambda: longest)
    async with running(screen_app(OnlineScreen)) as pilot:
        await press(pilot, "o")
        await until(pilot, "on the same Wi-Fi")
        await press(pilot, "c")
        link = parse_link(pilot.app.clipboard)
        assert link.game_id
        assert "if your terminal allows" in words(pilot)
        for theme in THEMES:
            pilot.app.change_settings(theme=theme)
            await settle(pilot)
            assert (theme, scan(pilot)) == (theme, [str(link.short)])
        for size in [(72, 24), (60, 30), (160, 50)]:
            await pilot.resize_terminal(*size)
            await until(pilot, lambda: scan(pilot))
            assert link.invite in screen_text(pilot)


@pytest.mark.parametrize(("typed", "name"), [("Zoë", "Zoë"), ("", "Player 2")])
async def test_joining_with_no_name_asks_for_one(server, typed, name):
    table = Table(server, join=False)
    async with running(screen_app(lambda: OnlineScreen(parse_link(table.link)))) as pilot:
        await until(pilot, "Type your name")
        assert table.get()["waiting"]
        await press(pilot, *typed, "enter")
        await until(pilot, "Ann is away")
        assert (table.get()["o_name"], pilot.app.settings.names[0]) == (name, typed)


async def test_a_tunnel_is_given_by_mouse_and_its_long_address_still_has_a_code():
    address = "https://considerable-otter-lampshade-riverside.trycloudflare.com"
    async with running(screen_app(OnlineScreen)) as pilot:
        await press(pilot, "o")
        await until(pilot, "Is your friend elsewhere?")
        [seat] = load_seats()
        await click_text(pilot, "Is your friend elsewhere?")
        await click_text(pilot, "cloudflared")
        assert pilot.app.clipboard == f"cloudflared tunnel --url {seat.server}"
        for text, outcome in (pilot.app.clipboard, "starts with https"), (address, "anywhere"):
            await paste(pilot, text)
            await click_text(pilot, "click here")
            await reads(pilot, outcome)
        assert list(map(parse_link, scan(pilot))) == [Link(address, "", seat.invite)]
        assert "Waiting for a friend" in screen_text(pilot)
        assert [each.tunnel for each in load_seats()] == [address]
        await press(pilot, "t", "backspace", "enter")
        assert scan(pilot) == [f"{seat.server}/#{seat.invite}"]


async def test_all_that_a_tunnel_has_printed_can_be_pasted():
    log = "INF See the terms at https://www.example.org/terms/ before you go on.\n" * 20
    async with running(screen_app(OnlineScreen)) as pilot:
        await press(pilot, "o")
        await until(pilot, "Is your friend elsewhere?")
        await press(pilot, "t")
        await paste(pilot, f"{log}INF |  https://a-b.example.com  |\n{log}")
        await press(pilot, "enter")
        await until(pilot, "https://a-b.example.com/#")


async def test_c_shares_a_finished_game_unless_an_invitation_is_in_view(server):
    table = Table(server)
    table.play("14253")
    keep_seat(seat := Seat(*states.place(table, "X")))
    async with running(screen_app(lambda: OnlineScreen(seat))) as pilot:
        await until(pilot, "Play again")
        await click_text(pilot, "c Share")
        assert "14253" in pilot.app.clipboard
        await press(pilot, "i")
        await reads(pilot, "c Copy link")
        await press(pilot, "c")
        assert parse_link(pilot.app.clipboard).invite


async def test_ctrl_c_does_not_close_a_hosted_game():
    async with running(screen_app(OnlineScreen)) as pilot:
        await press(pilot, "o")
        await until(pilot, "Waiting for a friend")
        await press(pilot, "ctrl+c", "ctrl+c")
        await reads(pilot, "To quit even so")
        assert listening(load_seats()[0].server)


@pytest.mark.parametrize(("pause", "rings"), [(0, 2), (PATIENCE * 10, 1)])
async def test_a_friend_who_joins_or_moves_after_a_pause_calls_the_player_back(
    server, monkeypatch, pause, rings
):
    monkeypatch.setattr("ttt_tui.tui.screens.online.game.PAUSE_SECONDS", pause)
    table = Table(server, join=False)
    keep_seat(seat := Seat(*states.place(table, "X")))
    async with running(screen_app(lambda: OnlineScreen(seat))) as pilot:
        monkeypatch.setattr(pilot.app, "bell", bell := Mock())
        await until(pilot, "Waiting for a friend")
        burst(pilot, "d")
        await until(pilot, "Withdraw this invitation?")
        table.tokens["O"] = table.join(table.invite).json()["token"]
        await until(pilot, "Your turn")
        assert "Withdraw" not in screen_text(pilot)
        await press(pilot, "5")
        await until(pilot, "Bob to move")
        table.move("O", "1", 2)
        await until(pilot, "Your turn")
    assert bell.call_count == rings


async def test_an_offer_of_a_rematch_that_the_server_drops_gets_a_sentence():
    async with running(screen_app(OnlineScreen)) as pilot:
        with serving() as server:
            table = Table(server)
            table.play("14253")
            pilot.app.screen.status.connect(Seat(*states.place(table, "X")))
            await until(pilot, "Play again")
            await press(pilot, "r")
            await until(pilot, lambda: table.get()["rematch_offers"])
            await until(pilot, lambda: pilot.app.screen.view.rematch_offers)
        sql("UPDATE rooms SET rematch_offers = ''", file="server.db")
        with serving(port=server.port):
            await until(pilot, "Your offer of a rematch")


async def test_a_game_whose_other_player_has_gone_is_called_off(server):
    table = Table(server)
    table.play("1425")
    table.post("O", "leave")
    keep_seat(seat := Seat(*states.place(table, "X")))
    async with running(screen_app(lambda: OnlineScreen(seat))) as pilot:
        await until(pilot, "Call off")
        await press_and_agree(pilot, "x")
        await until(pilot, "Called off")
        await press(pilot, "3")
        assert "Called off" in words(pilot)
        assert not any(offer in words(pilot) for offer in ("Review", "Share", "⏎ Play"))
    assert (sql("SELECT position, winner FROM games"), load_seats()) == ([("1425", None)], [])


async def test_a_game_that_nobody_can_win_says_so_and_offers_no_key(server):
    table = Table(server, "ultimate")
    table.play(wrap(ULTIMATE_DEAD_DRAW, 2))
    async with running(joining(table, watching=True)) as pilot:
        await until(pilot, "A sure draw")
        assert "Press d" not in screen_text(pilot)  # Online, that key resigns.


async def test_a_public_address_needs_a_yes(monkeypatch):
    public = Address("1.2.3.4", "127.0.0.1", needs_consent=True)  # It listens on loopback even so.
    monkeypatch.setattr(entering, "choose_address", lambda: public)
    async with running(screen_app(OnlineScreen)) as pilot:
        for answer, outcome in (("n", "Not hosted"), ("y", "http://1.2.3.4:")):
            assert load_seats() == []
            await press(pilot, "o")
            await until(pilot, "1.2.3.4 is a public address")
            await press(pilot, answer)
            await until(pilot, outcome)


async def test_leaving_an_invitation_that_nobody_took_leaves_nothing_to_continue():
    async with running(app_at()) as pilot:
        await press(pilot, "o")
        burst(pilot, "o", "o")
        await until(pilot, "Waiting for a friend")
        [seat] = load_seats()
        await press(pilot, "escape", "down")
        await until(pilot, "No game is unfinished")
        await until(pilot, lambda: not listening(seat.server))


async def test_changing_ones_mind_while_hosting_starts_leaves_nothing_behind(monkeypatch):
    go_on = Event()
    monkeypatch.setattr(connection, "import_module", lambda _: go_on.wait(PATIENCE))
    async with running(app_at()) as pilot:
        burst(pilot, "o", "o", "n")
        await until(pilot, "aste the link here")
        go_on.set()
        await press(pilot, "escape", "escape")
        await until(pilot, "Your games")
    assert load_seats() == []


async def test_an_invitation_on_a_server_waits_in_the_list_until_it_is_withdrawn(server):
    async with running(screen_app(OnlineScreen)) as pilot:
        await press(pilot, "g", "up", *"Zoë", "enter", "v")
        await paste(pilot, server.url)
        await press(pilot, "enter")
        await until(pilot, "The game is on the server")
        await press(pilot, "escape", "o")
        [seat] = load_seats()
        await click_text(pilot, "Connect 4 · invitation")
        await until(pilot, seat.invite)
        await press_and_agree(pilot, "d")
        await until(pilot, "Your games")
    game = server.http.get(f"/games/{seat.game_id}").json()
    assert (game["x_name"], game["called_off"], load_seats()) == ("Zoë", True, [])


async def test_every_seat_can_be_told_apart_reached_and_forgotten():
    with socket.create_server(("127.0.0.1", 0)) as closed_again:
        nowhere = f"http://127.0.0.1:{closed_again.getsockname()[1]}"
    for number in range(12):
        keep_seat(Seat(nowhere, str(uuid4()), "O", "0" * 24, game="connect4", rival=f"[/]{number}"))
    async with running(screen_app(OnlineScreen), (40, 12)) as pilot:
        await press(pilot, "end", "enter")
        await until(pilot, "Trying again")
        place_of(pilot, "Connect 4 · [/]0 ")
        burst(pilot, "d")
        await until(pilot, "y Yes")
        burst(pilot, "y")
        await until(pilot, "even so?")
        await press(pilot, "y")
        await until(pilot, lambda: len(pilot.app.screen.seats) == 11)
        assert "Trying again" not in words(pilot)
    assert [seat.rival for seat in load_seats()] == [f"[/]{n}" for n in range(11, 0, -1)]


async def test_continue_waits_for_a_server_that_is_down_and_a_wrong_file_costs_no_seat():
    with serving() as server:
        table = Table(server)
        table.play("5")
    keep_seat(Seat(server.url, table.path.removeprefix("/games/"), "O", table.tokens["O"]))
    async with running(app_at()) as pilot:
        await press(pilot, "c")
        await until(pilot, "Trying again")
        with serving("other.db", server.port):
            await until(pilot, "no such game")
        with serving(port=server.port):
            await press(pilot, "enter")
            await until(pilot, "Your turn")
        await until(pilot, "Reconnecting")
        await press(pilot, "1")
        assert "✗ Not connected." in words(pilot)


@pytest.mark.parametrize("story", states.STORIES)
async def test_every_wait_has_a_cause_and_a_way_out(story):
    with closing(story()) as steps:
        keep_seat(seat := Seat(*next(steps)))
        async with running(screen_app(lambda: OnlineScreen(seat))) as pilot:
            for sentence in steps:
                await reads(pilot, sentence)


async def test_a_host_is_told_that_the_guest_has_not_seen_the_result_and_invites_them_back():
    async with running(screen_app(OnlineScreen)) as pilot:
        await press(pilot, "o")
        await until(pilot, "Waiting for a friend")
        [seat] = load_seats()
        with httpx.Client(base_url=seat.server, timeout=PATIENCE, trust_env=False) as http:
            path = f"/games/{seat.game_id}"
            http.post(f"{path}/join", json={"invite": seat.invite, "name": "Bob"})
            await until(pilot, "Your turn")
            await press(pilot, "5")
            await until(pilot, "Bob to move")
            await press_and_agree(pilot, "d")
            await reads(pilot, states.STATES["The result has not arrived"])

            await press(pilot, "i")
            await until(pilot, "Invite Bob back")
            await until(pilot, lambda: scan(pilot))
            invite = parse_link(scan(pilot)[0]).invite
            token = http.post(f"{path}/join", json={"invite": invite}).json()["token"]
            http.post(f"{path}/seen", headers={"Authorization": f"Bearer {token}"})
            await reads(pilot, states.STATES["Away after the end"])
            assert not scan(pilot)


async def test_giving_up_a_seat_resigns_for_the_other_player_and_in_the_history(server):
    table = Table(server)
    table.play("51")
    keep_seat(Seat(*states.place(table, "O")))
    async with running(screen_app(OnlineScreen)) as pilot:
        await until(pilot, "↩")
        await press(pilot, "end")
        await press_and_agree(pilot, "d")
        await until(pilot, "You have given up that seat.")
        assert "↩" not in words(pilot)
    assert [table.get()[key] for key in ("winner", "ending")] == ["X", "resigned"]
    assert (sql("SELECT position, winner FROM games"), load_seats()) == ([("51", "X")], [])


async def test_a_host_who_gives_up_while_the_guest_is_offline_is_asked_to_tell_them(monkeypatch):
    monkeypatch.setattr("ttt_tui.online.client.online_game.GUEST_RETURN_SECONDS", 0)
    with serving("hosted.db") as server:
        table = Table(server)
        table.play("51")
    keep_seat(Seat(*states.place(table, "X"), hosted_port=server.port))
    async with running(screen_app(OnlineScreen)) as pilot:
        await until(pilot, "↩")
        await press(pilot, "end")
        await press_and_agree(pilot, "d")
        await reads(pilot, "Bob is not connected, so tell them yourself.")
    assert (load_seats(), listening(server.url)) == ([], False)


async def test_a_game_that_is_called_off_is_counted_nowhere(server):
    table = Table(server, join=False)
    async with running(joining(table)) as pilot:
        await until(pilot, "Ann is away")
        table.post("X", "resign")
        await until(pilot, "Called off")
        assert "Ann has left" in words(pilot)
        assert "Review" not in words(pilot)
    assert (load_seats(), ttt("history", "--json").stdout) == ([], "")


async def test_a_rematch_that_is_offered_during_the_review_is_announced(server):
    table = Table(server, join=False)
    async with running(joining(table)) as pilot:
        await until(pilot, "Ann is away")
        table.play("5")
        await until(pilot, "Your turn")
        await press_and_agree(pilot, "d")
        await until(pilot, "Bob resigned")
        await press(pilot, "v")
        table.post("X", "rematch")
        await until(pilot, "Ann wants a rematch")
        assert "online" not in screen_text(pilot).splitlines()[0]
    assert sql("SELECT position, winner, ending FROM games") == [("5", "X", "resigned")]


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_a_watcher_sees_the_score_and_can_pass_the_link_on(server, home, size):
    table = Table(server)
    table.play("14253")
    async with running(joining(table, watching=True), size) as pilot:
        await until(pilot, "Watching")
        table.rematch()
        table.play("5")
        await until(pilot, lambda: pilot.app.screen.match.ply == 1)
        await press(pilot, "1", "d", "r")
        assert "Ann 1" in words(pilot)
        await press(pilot, "c")
        assert pilot.app.clipboard == server.url + table.path
        assert pilot.app.clipboard in "".join(screen_text(pilot).split())
        await press(pilot, "escape")
        assert "Ann 1" in words(pilot)
    assert (table.get()["moves"], load_seats(), (home / "history.db").exists()) == ("5", [], False)


async def test_there_is_no_undo_and_resigning_puts_the_link_away(server):
    table = Table(server)
    table.play("51")
    keep_seat(Seat(*states.place(table, "X")))
    async with running(app_at()) as pilot:
        burst(pilot, "c")
        await until(pilot, "Your turn")
        for key, answer in ("u", "no undo or hints"), ("r", "not available"):
            await press(pilot, key)
            assert answer in screen_text(pilot)
        burst(pilot, "i")
        await until(pilot, "Invite Bob back")
        await press_and_agree(pilot, "d")
        await until(pilot, "resigned")
        await until(pilot, lambda: "Invite Bob back" not in screen_text(pilot))
