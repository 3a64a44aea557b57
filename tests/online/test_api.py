"""The HTTP and WebSocket interface, on a real server on loopback."""

import json
import re
import socket
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Event
from uuid import uuid4

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.helpers import PATIENCE, ROOT, Server, played, sql, store, ttt, ttt_json
from tests.online.tables import Table, heard, serving
from ttt_tui.errors import Stopped
from ttt_tui.games import TICTACTOE
from ttt_tui.online.limits import Limits
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.online.server.thinking import Client
from ttt_tui.online.wire import NewGame
from ttt_tui.storage.database import Database

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(
        "--public", "--database", tmp_path_factory.mktemp("served") / "server.db"
    ) as running:
        yield running


def test_a_whole_game_is_played_watched_listed_and_exported(server):
    table = Table(server, "Connect4")
    with table.listen() as watcher:
        assert heard(watcher)["moves"] == ""
        table.play("4343434")
        views = [heard(watcher) for _ in range(7)]
    assert [len(view["moves"]) for view in views] == [1, 2, 3, 4, 5, 6, 7]
    game = table.get()
    assert game == views[-1]
    assert [game[key] for key in ("game", "first", "winner", "o_name")] == [
        "connect4",
        "X",
        "X",
        "Bob",
    ]
    rows = server.http.get(f"{table.path}/moves").json()
    assert [(row["ply"], row["player"], row["row"], row["col"]) for row in rows[:2]] == [
        (1, "X", 5, 3),
        (2, "O", 5, 2),
    ]
    assert server.http.get("/games?limit=1").json()["games"][0]["id"] == game["id"]


def test_the_computer_has_replied_by_the_time_of_the_answer(server):
    made = server.http.post(
        "/games/TicTacToe", json={"opponent": "HARD", "computer_first": True}
    ).json()
    assert (made["first"], len(made["moves"]), "invite" in made) == ("O", 1, False)
    body = {"move": "1" if made["moves"] == "5" else "5", "ply": 2}
    send = partial(
        server.http.post,
        f"/games/{made['id']}/moves",
        json=body,
        headers={"Authorization": f"Bearer {made['token']}"},
    )
    first, again = send(), send()
    assert (first.status_code, again.status_code, len(first.json()["moves"])) == (201, 200, 3)
    assert again.json() == first.json()


@pytest.mark.parametrize(
    ("mark", "move", "ply", "status", "reason"),
    [
        ("guess", "1", 2, 403, "wrong_token"),
        ("X", "1", 2, 409, "not_your_turn"),
        ("O", "1", 1, 409, "stale_ply"),
        ("O", "5", 1, 409, "stale_ply"),
        ("O", "1", 3, 409, "stale_ply"),
        ("O", "5", 2, 409, "cell_taken"),
        ("O", "0", 2, 422, "malformed_request"),
        ("O", "12", 2, 422, "malformed_request"),
        ("O", "1", 0, 422, "malformed_request"),
        ("O", "1", None, 422, "malformed_request"),
    ],
)
def test_a_refused_move_changes_nothing(server, mark, move, ply, status, reason):
    table = Table(server)
    table.play("5")
    answer = table.move(mark, move, ply)
    assert (answer.status_code, answer.json()["reason"]) == (status, reason)
    assert table.get()["moves"] == "5"


def test_the_other_refusals(server):
    table, get, post = Table(server, "connect4", join=False), server.http.get, server.http.post
    answers = [
        (401, post(f"{table.path}/moves", json={"move": "1", "ply": 1})),
        (401, post(f"{table.path}/resign")),
        (403, table.move(Table(server).tokens["X"], "1", 1)),
        (422, table.move("X", "8", 1)),
        (403, table.join("0" * 24)),
        (422, table.join(table.invite, "\x1b[2J")),
        (422, table.join(table.invite, "x" * 25)),
        (200, table.join(table.invite)),
        (409, table.join(table.invite)),
        (409, table.post("X", "rematch")),
        (409, table.post("X", "seen")),
        (200, table.post("X", "resign")),
        (409, table.move("X", "1", 1)),
        (404, get(f"/games/{uuid4()}")),
        (404, post("/games/chess")),
        (200, get("/games?limit=&after=")),
        (422, get("/games?limit=0")),
        (422, post("/games/tictactoe", json={"opponent": "learner"})),
        (422, post("/games/connect4", json={"opponent": "cunning"})),
        (422, get("/analysis/tictactoe?moves=55")),
        (422, get(f"/games?after={uuid4()}")),
        (422, post("/games/tictactoe", content="[" * 4000, headers=JSON)),
        (422, post("/games/tictactoe", content=b"\xff", headers=JSON)),
        (404, post("/invitation", json={"invite": "0" * 24})),
        (413, post("/games/tictactoe", json={"name": " " * 5000})),
        (413, post("/games/tictactoe", content=iter([b" " * 5000]), headers=JSON)),
        (403, post("/games/tictactoe", headers={"Origin": "https://example.org"})),
        (403, get("/games", headers={"Sec-Fetch-Site": "cross-site"})),
        (400, get("/games", headers={"Host": "example.org"})),
        (200, get("/docs", headers={"Origin": server.url})),
    ]
    assert [answer.status_code for _, answer in answers] == [status for status, _ in answers]
    assert table.get()["called_off"]


def test_sockets_refuse_other_origins_wrong_tokens_and_large_messages(server):
    table = Table(server)
    for options in ({"origin": "https://example.org"}, {"mark": "guess"}):
        with pytest.raises(InvalidStatus, match="403"):
            table.listen(**options)
    with table.listen() as socket:
        heard(socket)
        socket.send("x" * 5000)
        with pytest.raises(ConnectionClosed, match="1009"):
            heard(socket)


def test_of_racing_moves_and_joins_exactly_one_stands(server):
    table = Table(server, join=False)
    with ThreadPoolExecutor(9) as pool:
        joins = list(pool.map(table.join, [table.invite] * 9))
        moves = list(pool.map(lambda move: table.move("X", move, 1), "123456789"))
    assert sorted(answer.status_code for answer in joins) == [200] + [409] * 8
    [winner] = [answer for answer in moves if answer.status_code != 409]
    assert table.get()["moves"] == winner.json()["moves"]


def test_a_rematch_needs_both_and_swaps_sides(server):
    table = Table(server)
    table.play("14253")
    with table.listen() as watcher:
        with table.listen("X"):
            table.post("X", "rematch")
        for offers in (["X"], []):  # It is withdrawn when its seat leaves.
            while heard(watcher)["rematch_offers"] != offers:
                pass
    assert table.post("O", "rematch").json()["next_game"] is None
    table.path = f"/games/{table.post('X', 'rematch').json()['next_game']}"
    assert table.move("O", "5", 1).json()["first"] == "O"


def test_a_new_invite_hands_the_seat_over_only_when_it_is_used(server):
    table = Table(server)
    table.play("5")
    lapsing = table.post("X", "invite").json()["invite"]
    assert table.join(table.invite).json()["reason"] == "wrong_invite"
    table.play("1", start=2)
    assert table.join(lapsing).json()["reason"] == "used_invite"

    table.play("2", start=3)
    invite = table.post("X", "invite").json()["invite"]
    with table.listen("O") as old_socket:
        seated = table.join(invite, "Cy").json()
        with pytest.raises(ConnectionClosed, match="1008"):
            list(old_socket)
    assert (seated["o_name"], seated["present"], seated["reinviting"]) == ("Bob", [], False)
    assert table.move("O", "8", 4).status_code == 403
    assert table.move(seated["token"], "8", 4).status_code == 201


def test_the_guest_can_invite_the_opener_back_even_across_a_restart():
    with serving() as server:
        table = Table(server)
        table.play("51")
        invite = table.post("O", "invite").json()["invite"]
    with serving() as server:
        table.http = server.http
        assert server.http.post("/invitation", json={"invite": invite}).json()["invited"] == "X"
        seated = table.join(invite, "Cy").json()
        assert (seated["x_name"], seated["o_name"], seated["reinviting"]) == ("Ann", "Bob", False)
        assert table.join(invite).json()["reason"] == "used_invite"
        assert table.move("X", "2", 3).status_code == 403
        assert table.move(seated["token"], "2", 3).status_code == 201
        assert table.move("O", "8", 4).status_code == 201


def test_the_seat_of_a_hosting_app_or_a_computer_is_never_empty():
    with serving() as server:
        table = Table(server)
        made = server.http.post("/games/tictactoe", json={"opponent": "easy"}).json()
        for what in ("invite", "call-off"):
            answer = server.http.post(
                f"/games/{made['id']}/{what}", headers=table.seat(made["token"])
            )
            assert answer.json()["reason"] == f"cannot_{what.replace('-', '_')}"
    with serving(only_series=table.path.removeprefix("/games/")) as host:
        table.http = host.http
        assert [table.post("O", what).status_code for what in ("invite", "call-off")] == [409, 409]


def test_nobody_can_take_the_seat_of_a_guest_who_is_connected(server):
    table = Table(server)
    with table.listen("O") as guest:
        assert heard(guest)["present"] == ["O"]
        refused = table.post("X", "invite")
    assert (refused.status_code, refused.json()["reason"]) == (409, "guest_connected")
    assert not table.get()["reinviting"]


def test_only_a_seat_of_the_game_can_invite_or_leave(server):
    table, stranger = Table(server), Table(server).tokens["X"]
    for what in ("invite", "leave", "call-off"):
        assert server.http.post(f"{table.path}/{what}").status_code == 401
        for token in (stranger, table.invite):
            assert table.post(token, what).status_code == 403
    assert (table.get()["reinviting"], table.get()["left"]) == (False, [])


def test_games_between_people_are_listed_only_by_a_public_server():
    with serving() as server:
        Table(server).play("14253")
        made = server.http.post("/games/tictactoe", json={"opponent": "easy"}).json()
        path, seat = f"/games/{made['id']}", {"Authorization": f"Bearer {made['token']}"}
        server.http.post(f"{path}/moves", json={"move": "5", "ply": 1}, headers=seat)
        server.http.post(f"{path}/resign", headers=seat)
        assert [game["id"] for game in server.http.get("/games").json()["games"]] == [made["id"]]
    with serving(public=True) as server:
        assert len(server.http.get("/games").json()["games"]) == 2


def test_analysis_is_that_of_the_command(server):
    assert server.http.get("/analysis/tictactoe?moves=1,2 4").json() == ttt_json("analyze", "124")


def test_games_go_on_after_a_kill_and_secrets_are_kept_nowhere(home):
    store(played("14253"))
    with Server("--public") as server:
        tables = [Table(server) for _ in range(5)]
        for table in tables:
            table.play("1425")
        made = server.http.post("/games/tictactoe", json={"opponent": "hard"}).json()
        everything = server.kill()
        # As if the kill had come between a move and the computer's reply.
        sql(
            f"UPDATE games SET position = '5', move_count = 1 WHERE id = '{made['id']}'",
            f"INSERT INTO moves VALUES (99, '{made['id']}', 1, 'X', 1, 1, '{made['created_at']}')",
            file="server.db",
        )
        server.start()
        assert len(server.http.get(f"/games/{made['id']}").json()["moves"]) == 2
        for table in tables:
            table.play("3", start=5)
        listed, query = [], {"limit": 2}
        while query.get("after", True):
            page = server.http.get("/games", params=query).json()
            listed, query["after"] = listed + page["games"], page["next"]
        assert [f"/games/{game['id']}" for game in listed] == [each.path for each in tables[::-1]]
        everything += json.dumps(
            [listed, table.get(), server.http.get(f"{table.path}/moves").json()]
        )
    everything += "".join(file.read_text("latin-1") for file in home.iterdir())
    assert not any(secret in everything for secret in (table.invite, *table.tokens.values()))


def test_limits_on_games_connections_and_rate():
    with Server("--max-games", 2, "--rate", 30, "--max-connections", 3) as server:
        table, _ = Table(server), Table(server)
        assert server.http.post("/games/tictactoe").json()["reason"] == "too_many_games"
        table.post("X", "resign")
        assert server.http.post("/games/tictactoe").status_code == 201
        assert table.post("X", "rematch").status_code == 429
        with table.listen(), table.listen(), table.listen():
            with pytest.raises(InvalidStatus, match="503"):
                table.listen()
            assert server.http.get("/health").status_code == 503
        answers = [server.http.get("/health") for _ in range(70)]
        assert 429 in [answer.status_code for answer in answers]


def test_a_full_queue_of_thinking_is_refused_at_once(monkeypatch):
    thinking = Event()

    def think_until_stopped(game, moves, stop, playouts):
        thinking.set()
        stop.wait(PATIENCE)
        raise Stopped

    monkeypatch.setattr("ttt_tui.online.server.routes.analysis_report", think_until_stopped)
    with ThreadPoolExecutor() as pool:
        with serving(queue=1) as server:
            first = pool.submit(httpx.get, f"{server.url}/analysis/tictactoe", trust_env=False)
            assert thinking.wait(PATIENCE)
            assert server.http.get("/analysis/tictactoe").json()["reason"] == "server_busy"
        assert first.result().status_code == 503  # Stopping answers it, and does not cut it off.


async def test_an_abandoned_game_leaves_memory_and_can_be_found_again(home):
    with closing(Database(home / "server.db")) as database:
        rooms = Rooms(database, Limits(idle_seconds=0))
        opened = await rooms.open(TICTACTOE, NewGame(), Client("client"))
        abandoned = weakref.ref(await rooms.find(str(opened.id)))
        rooms.expire()
        assert abandoned() is None
        in_use = await rooms.find(str(opened.id))
        assert in_use.seat_of(opened.token) == "X"
        assert await rooms.find(str(opened.id)) is in_use


def test_a_busy_port_is_named(server):
    done = ttt("serve", "--port", server.port)
    assert (done.returncode, f"port {server.port}" in done.stderr) == (1, True)


def test_schemathesis_finds_no_server_error(server, tmp_path):
    table = Table(server)
    # With a real game and its token, the requests get past the 404s and 401s.
    given = f'"path.id" = "{table.path[7:]}"\n"path.game" = "tictactoe"'
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{given}")
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"]
    command += ["run", f"{server.url}/openapi.json", "--seed", "1", "--max-examples", "10"]
    command += ["--checks", "not_a_server_error,response_schema_conformance"]
    command += [
        "--phases",
        "examples,coverage,fuzzing",
        "--header",
        f"Authorization: Bearer {table.tokens['X']}",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_schema_is_shown_without_the_internet(server):
    needed = re.findall(r'(?:src|href)="([^"]+)"', server.http.get("/docs").text)
    assert needed
    assert all(url.startswith("/") and server.http.get(url).is_success for url in needed)
    schema = server.http.get("/openapi.json").json()
    assert schema["paths"]["/games/{id}/moves"]["post"]["security"] == [{"seat": []}]


def test_the_client_in_the_docs_plays_a_game_and_keeps_its_token_from_a_proxy(server, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as closed_again:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed_again.getsockname()[1]}")
    monkeypatch.setenv("no_proxy", "")
    [program] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/programmers/api.md").read_text("utf-8"), re.S
    )
    output = subprocess.check_output([sys.executable, "-c", program, server.url], text=True)
    assert re.fullmatch(r"\d{9} Tie\n", output)
