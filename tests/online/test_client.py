"""The app's side of a game, without a screen: the ways in, the connection and the seats."""

import asyncio
import json
import shutil
import socket
import stat
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from uuid import uuid4

import pytest

from tests.helpers import PATIENCE, ROOT
from tests.online.tables import Table, impostor, listening, serving
from ttt_tui.errors import IllegalMove, TttError
from ttt_tui.games import GAMES, TICTACTOE
from ttt_tui.online import situation
from ttt_tui.online.client import api
from ttt_tui.online.client.entering import enter, give_up
from ttt_tui.online.client.links import Link, parse_link
from ttt_tui.online.client.referee import to_match
from ttt_tui.online.client.seats import keep_seat, load_seats
from ttt_tui.online.wire import GameView
from ttt_tui.text import explain

INVITE = "0123456789abcdef01234567"


def arrive(destination, name="", game=TICTACTOE):
    return enter(destination, game, name, consent=None)


@asynccontextmanager
async def at(way):
    """Take part in a game, as its screen would."""
    game = await way
    running = asyncio.create_task(game.run())
    try:
        yield game
    finally:
        running.cancel()
        await game.leave()


async def sees(game, holds):
    """Wait until something holds of the game's referee."""
    changed = asyncio.Event()
    game.referee.subscribe(lambda _: changed.set())
    async with asyncio.timeout(PATIENCE):
        while not holds(game.referee):
            await changed.wait()
            changed.clear()


async def play(moves, *in_turn):
    """Play for each of two games in turn, until both have seen the last move."""
    for number, move in enumerate(in_turn[0].referee.match.game.parse(moves)):
        mover = in_turn[number % 2]
        ply = mover.referee.view.ply + 1
        mover.referee.play(move)
        for game in in_turn:
            await sees(game, lambda referee, ply=ply: referee.view.ply == ply)


def marks_kept():
    return sorted(seat.mark for seat in load_seats())


async def test_a_host_can_reopen_a_game_until_its_guest_has_seen_the_result():
    async with at(arrive(None, "Ann")) as ann:
        async with at(arrive(ann.link.short, "Bob")) as bob:
            await play("1425", ann, bob)
        await play("3", ann)
    assert not listening(ann.link.server)
    async with at(arrive(ann.referee.seat)) as ann:
        assert "not seen the result" in situation.while_connected(ann.referee.view, "X").cause
    assert [(seat.game, seat.rival) for seat in load_seats()] == [
        ("tictactoe", "Bob"),
        ("tictactoe", "Ann"),
    ]
    # With both seats in one home, the first to return is the host, whichever it asks for.
    async with at(arrive(bob.referee.seat)) as ann, at(arrive(ann.referee.seat)) as bob:
        await sees(ann, lambda referee: "O" in referee.view.seen_by)
        assert (bob.referee.seat.mark, bob.referee.match.result) == ("O", "X")
    assert marks_kept() == []


async def test_a_program_that_listens_at_the_end_has_seen_it():
    async with at(arrive(None, "Ann")) as ann:
        client, path = api.ApiClient(ann.link.server), f"/games/{ann.link.game_id}"
        seated = await client.call("POST", f"{path}/join", api.wire.Seated, ann.link._asdict())
        seat = {"Authorization": f"Bearer {seated.token}"}
        url = f"ws{ann.link.server[4:]}{path}/events"
        async with api.connect(url, additional_headers=seat, proxy=None):
            ann.referee.send("resign")
            await sees(ann, lambda referee: "O" in referee.view.seen_by)
    assert marks_kept() == []


async def test_a_series_keeps_its_score_and_its_seats_through_rematches(server, home):
    async with at(arrive(server.url, "Ann")) as ann:
        async with at(arrive(link := ann.link, "Bob")) as bob:
            await play("14253", ann, bob)
            ann.referee.send("rematch")
            bob.referee.send("rematch")
            for game in (ann, bob):
                await sees(game, lambda referee: referee.view.first == "O")
            await play("5", bob, ann)
        async with at(arrive(link, "Bob")) as bob:  # The same link leads back to the seat.
            assert (bob.referee.view.moves, bob.referee.view.score["X"]) == ("5", 1)
    assert marks_kept() == ["O", "X"]
    assert sys.platform == "win32" or stat.S_IMODE((home / "seats.toml").stat().st_mode) == 0o600


async def test_a_second_move_in_haste_is_refused_at_once(server):
    async with at(arrive(server.url, "Ann", GAMES["ultimate"])) as ann:
        ann.referee.play(54)
        with pytest.raises(IllegalMove, match="not_your_turn"):
            ann.referee.play(50)
        await sees(ann, lambda referee: referee.view.moves == "55")


async def test_a_move_made_on_the_way_out_still_arrives(server, monkeypatch):
    monkeypatch.setattr("ttt_tui.online.client.referee.LEAVING_SECONDS", PATIENCE)
    async with at(arrive(server.url, "Ann")) as ann:
        ann.referee.play(4)
    assert server.http.get(f"/games/{ann.link.game_id}").json()["moves"] == "5"


async def test_a_seat_outlasts_a_server_that_starts_once_on_the_wrong_file():
    with serving() as server:
        entered = await arrive(parse_link(Table(server, join=False).link), "Bob")
    async with at(asyncio.sleep(0, entered)) as bob:
        with serving("other.db", server.port):
            await sees(bob, lambda referee: "no_such_game" in str(referee.trouble))
            with pytest.raises(TttError, match="no_such_game"):
                await arrive(bob.referee.seat)
        assert marks_kept() == ["O"]
        with serving(port=server.port):
            await sees(bob, lambda referee: "O" in referee.view.present and not referee.trouble)


async def test_a_server_that_hangs_is_said_not_to_answer(server, monkeypatch):
    monkeypatch.setattr(api, "PING_SECONDS", 0.01)
    monkeypatch.setattr(api, "SILENCE_SECONDS", 0.2)
    async with at(arrive(server.url, "Ann")) as ann:
        await sees(ann, lambda referee: referee.view.present)
        with server.hanging:
            await sees(ann, lambda referee: referee.trouble)
            assert "is not answering" in explain(ann.referee.trouble)
            with pytest.raises(IllegalMove, match="not_connected"):
                ann.referee.play(4)


async def test_a_withdrawn_invitation_leaves_nothing_to_continue():
    async with at(arrive(None, "Ann")) as ann:
        assert marks_kept() == ["X"]
        await ann.withdraw()
    assert marks_kept() == []


async def test_a_guest_hears_that_a_host_has_left_before_its_server_stops(monkeypatch):
    monkeypatch.setattr("ttt_tui.online.client.referee.LEAVING_SECONDS", 0)  # However slow it is.
    async with AsyncExitStack() as guest:
        async with at(arrive(None, "Ann")) as ann:
            bob = await guest.enter_async_context(at(arrive(ann.link, "Bob")))
            await sees(bob, lambda referee: referee.view.present == ["X", "O"])
        await sees(bob, lambda referee: referee.trouble)
        assert situation.while_disconnected(bob.referee.view, "O").cause == "Ann has left."


async def test_a_host_who_gives_up_a_seat_serves_it_once_more_to_tell_the_guest(monkeypatch):
    monkeypatch.setattr("ttt_tui.online.client.online_game.GUEST_RETURN_SECONDS", PATIENCE)
    async with AsyncExitStack() as guest:
        async with at(arrive(None, "Ann")) as ann:
            bob = await guest.enter_async_context(at(arrive(ann.link, "Bob")))
            await play("5", ann, bob)
        matches = []
        await give_up(ann.referee.seat, None, matches.append)
        assert matches[-1].result == "O"
        assert (bob.referee.view.ending, bob.referee.match.result) == ("resigned", "O")
    assert (marks_kept(), listening(ann.link.server)) == ([], False)


async def test_an_app_is_invited_back_and_a_withdrawn_invitation_says_so(server):
    async with at(arrive(server.url, "Ann")) as ann:
        server.http.post(f"/games/{ann.link.game_id}/join", json={"invite": ann.link.invite})
        await sees(ann, lambda referee: referee.view.joined)
        await ann.invite_again()
        link = ann.link
        await ann.invite_again()
        assert ann.link == link
        async with at(arrive(link.short)) as bob:
            await play("51", ann, bob)
    table = Table(server, join=False)
    table.post("X", "resign")
    with pytest.raises(TttError, match="invite_withdrawn"):
        await arrive(parse_link(table.link))


async def test_an_invite_whose_answer_was_lost_is_replaced_and_not_shown(server, monkeypatch):
    async def lose_the_answer(*arguments, **options):
        await call(*arguments, **options)
        raise TttError("not_answering")

    call = api.ApiClient.call
    async with at(arrive(server.url, "Ann")) as ann:
        server.http.post(f"/games/{ann.link.game_id}/join", json={"invite": ann.link.invite})
        monkeypatch.setattr(api.ApiClient, "call", lose_the_answer)
        with pytest.raises(TttError, match="not_answering"):
            await ann.invite_again()
        monkeypatch.setattr(api.ApiClient, "call", call)
        await sees(ann, lambda referee: referee.view.reinviting)
        await ann.invite_again()
        assert server.http.post("/invitation", json={"invite": ann.link.invite}).is_success


async def test_a_guest_who_still_has_the_seat_can_return_by_the_first_link(server):
    table = Table(server, join=False)
    first = await arrive(link := parse_link(table.link))
    assert table.post("X", "invite").json()["reinviting"]
    for old_link in (link, link.short):
        assert (await arrive(old_link)).referee.seat.token == first.referee.seat.token


async def test_a_guest_invites_back_an_opener_who_has_lost_the_seat(server):
    table = Table(server, join=False)
    async with at(arrive(parse_link(table.link), "Bob")) as bob:
        await bob.invite_again()
        assert not any(seat.is_unconfirmed for seat in load_seats())
        async with at(arrive(bob.link.short)) as ann:
            assert ann.referee.seat.mark == "X"
            await play("51", ann, bob)


async def test_a_used_link_at_another_address_does_not_cost_the_seat(server):
    link = parse_link(Table(server, join=False).link)
    await arrive(link)
    with pytest.raises(TttError, match="used_invite"):
        await arrive(link._replace(server=link.server.replace("127.0.0.1", "localhost")))
    assert [seat.server for seat in load_seats()] == [link.server]


async def test_leaving_while_joining_still_keeps_the_token(server):
    entering = asyncio.create_task(arrive(parse_link(Table(server, join=False).link), "Bob"))
    await asyncio.sleep(0)
    entering.cancel()
    with suppress(asyncio.CancelledError):
        await entering
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
    assert marks_kept() == ["O"]


@pytest.mark.parametrize("arrived", [True, False])
@pytest.mark.parametrize("by_link", [True, False])
async def test_a_join_with_no_answer_does_not_cost_the_seat(server, monkeypatch, arrived, by_link):
    async def lose_the_answer(client, method, path, *rest):
        if not path.endswith("/join"):
            return await call(client, method, path, *rest)
        if arrived:
            await call(client, method, path, *rest)
        raise TttError("unreachable", server=server.url)

    table, call = Table(server, join=False), api.ApiClient.call
    with monkeypatch.context() as patch:
        patch.setattr(api.ApiClient, "call", lose_the_answer)
        with pytest.raises(TttError):
            await arrive(parse_link(table.link), "Bob")
    assert table.get()["waiting"] != arrived
    async with at(arrive(parse_link(table.link) if by_link else load_seats()[0], "Bob")) as bob:
        await sees(bob, lambda referee: referee.view.present == ["O"])
    assert table.join(table.invite).json()["reason"] == "used_invite"


async def test_a_refused_join_leaves_no_seat(server):
    with pytest.raises(TttError):
        await arrive(parse_link(Table(server).link), "Cy")
    assert marks_kept() == []


async def test_a_host_whose_port_is_taken_is_told_what_to_do():
    async with at(arrive(None, "Ann")) as ann:
        seat = ann.referee.seat
    with socket.create_server(("127.0.0.1", seat.hosted_port)), pytest.raises(TttError) as refusal:
        await arrive(seat)
    assert "Close that program" in explain(refusal.value)
    assert marks_kept() == ["X"]


async def test_each_way_of_failing_to_join_has_its_own_sentence(server):
    newer = json.dumps({"version": "9.0\x1b[2J", "protocol": 2})
    used, unknown = parse_link(Table(server).link), str(uuid4())
    with impostor("") as gone:
        pass
    with impostor(newer) as future, impostor("<html>" * 9999) as other:
        failures = {
            Link(server.url, unknown, INVITE): "no such game",
            Link(server.url, "", INVITE): "no such game",
            used._replace(invite=INVITE): "not for this game",
            used: "has been used",
            Link(gone, unknown, INVITE): "Cannot reach",
            Link(future, unknown, INVITE): "runs ttt 9.0\\x1b",
            Link(other, unknown, INVITE): "not a ttt server",
        }
        for link, sentence in failures.items():
            with pytest.raises(TttError) as refusal:
                await arrive(link, "Bob")
            assert sentence in explain(refusal.value)


@pytest.mark.parametrize("status", [502, 503, 530])
async def test_a_tunnel_with_no_game_behind_it_is_a_host_who_is_not_answering(status):
    with (
        impostor("No tunnel here", status) as tunnel,
        pytest.raises(TttError, match="not_answering"),
    ):
        await arrive(Link(tunnel, str(uuid4()), INVITE))


@pytest.mark.parametrize(
    "lie",
    [{"moves": "55"}, {"moves": "9"}, {"winner": "X"}, {"game": "chess"}, {"ending": "resigned"}],
    ids=str,
)
def test_an_impossible_view_is_refused(server, lie):
    table = Table(server)
    table.play("5")
    before = to_match(GameView(**table.get()), "X", None)
    with pytest.raises(TttError, match="bad_answer"):
        to_match(GameView(**table.get() | lie), "X", before)


async def test_a_game_that_the_first_release_hosted_goes_on(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "released-home", home, dirs_exist_ok=True)
    [seat] = [seat for seat in load_seats() if seat.hosted_port]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    keep_seat(seat := replace(seat, server=f"http://127.0.0.1:{port}", hosted_port=port))
    async with at(arrive(seat)) as host:
        await sees(host, lambda referee: referee.view.present == ["X"])
        assert str(host.referee.view.series) == seat.game_id


@pytest.mark.parametrize("rest", ["", 'server = "s"\ngame_id = "g"\nused_at = 1e300'])
def test_a_damaged_seats_file_is_refused_without_quoting_a_token(home, rest):
    (home / "seats.toml").write_text(f'[a]\ntoken = "{INVITE}"\n{rest}')
    with pytest.raises(TttError, match="file_invalid") as refusal:
        load_seats()
    assert INVITE not in explain(refusal.value)
