"""A server's limits, and its ways in and out."""

import shutil
import signal
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from sqlalchemy import Engine, event
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from tests.helpers import PATIENCE, Server, sql, ttt
from tests.online.tables import Table, serving
from ttt_tui.errors import TttError
from ttt_tui.online.server.service import open_exclusively
from ttt_tui.online.wire import GameView

HALF_A_REQUEST = [
    b"",
    b"GET /health HTT",
    b"POST /games/tictactoe HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_after_a_signal_the_one_file_holds_even_a_move_that_waited_for_a_lock(home, name):
    with Server() as server:
        table = Table(server)
        table.play("14")
        with closing(sqlite3.connect(home / "server.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            with socket.create_connection(("127.0.0.1", server.port)) as mover:
                body, token = '{"move": "2", "ply": 3}', table.tokens["X"]
                mover.sendall(
                    f"POST {table.path}/moves HTTP/1.1\r\nHost: localhost\r\n"
                    f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
                    f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
                )
                table.get()  # By its answer, the move has been read too.
                server.process.send_signal(getattr(signal, name))
                other.close()
                assert mover.recv(12) == b"HTTP/1.1 201"
        assert server.process.wait(PATIENCE) == 0
    shutil.copy(home / "server.db", home / "copy.db")
    assert sql("SELECT position FROM games", file="copy.db") == [("142",)]


def test_stopping_just_as_a_player_hangs_up_is_harmless(monkeypatch):
    handle_close, codes = WebSocketsSansIOProtocol.handle_close, []

    def stop_at_that_moment(connection, frame):
        handle_close(connection, frame)
        connection.shutdown()  # What uvicorn does to each connection that it still lists.
        codes.append(connection.conn.close_rcvd.code)

    monkeypatch.setattr(WebSocketsSansIOProtocol, "handle_close", stop_at_that_moment)
    with serving() as server, Table(server).listen("X") as events:
        events.recv(PATIENCE)
    assert codes == [1000]


def test_a_second_server_on_one_file_is_refused(server, home):
    done = ttt("serve", "--port", 0, "--database", home / ".." / home.name / "server.db")
    assert (done.returncode, "Another ttt serve" in done.stderr) == (1, True)


def test_a_database_in_memory_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TttError, match="database_in_memory"), open_exclusively(Path(":memory:")):
        pass


def test_connections_that_send_no_whole_request_time_out():
    with serving(connections=3, request_seconds=1) as server, ExitStack() as stack:
        silent = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
            for _ in HALF_A_REQUEST
        ]
        for each, start in zip(silent, HALF_A_REQUEST, strict=True):
            each.sendall(start)
        assert [each.recv(1) for each in silent] == [b""] * 3
        assert server.http.get("/health").status_code == 200


@pytest.mark.parametrize("by_rematch", [False, True])
def test_a_game_costs_no_more_after_many_have_been_finished(monkeypatch, by_rematch):
    """The cost is counted in SQLite's steps, and in the games that the server looks at."""
    steps, looks, is_over = [], [], GameView.is_over.fget

    def count_steps(connection, *_):
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)

    def cost_of_games(count):
        del steps[:], looks[:]
        for _ in range(count):
            table = series if by_rematch else Table(server)
            table.play("5")
            table.post("O", "resign")
            if by_rematch:
                table.rematch()
        return len(steps), len(looks)

    monkeypatch.setattr(
        GameView, "is_over", property(lambda view: looks.append(1) or is_over(view))
    )
    event.listen(Engine, "before_cursor_execute", count_steps)
    with ExitStack() as stack:
        stack.callback(event.remove, Engine, "before_cursor_execute", count_steps)
        server = stack.enter_context(serving(games_per_client=3))
        series = Table(server)
        _, early, _, late = map(cost_of_games, (2, 2, 30, 2))
    assert min(early) > 0
    assert late == pytest.approx(early, rel=0.05)


def test_a_rematch_sent_again_passes_no_limit():
    with serving(games_per_client=1) as server:
        table = Table(server)
        table.play("14253")
        answers = [table.post(mark, "rematch") for mark in "XOOX"]
        assert [answer.status_code for answer in answers] == [200] * 4
        assert server.http.post("/games/tictactoe").status_code == 429


def test_a_full_database_opens_no_game_but_lets_those_under_way_finish(home):
    with serving(disk_megabytes=1) as server:
        table = Table(server)
        ballast = "CREATE TABLE ballast AS SELECT zeroblob(1000000)"
        sql(ballast, "PRAGMA wal_checkpoint", file="server.db")
        assert server.http.post("/games/tictactoe").json()["reason"] == "server_disk_limit"
        table.play("14253")


def test_a_proxys_name_is_allowed_with_or_without_its_port():
    with Server("--allow-host", "TTT.example.org:8443", "--allow-host", "2001:db8::1") as server:
        hosts = ("ttt.example.org:8443", "ttt.example.org", "[2001:db8::1]:8443", "example.org")
        answers = [server.http.get("/health", headers={"Host": host}) for host in hosts]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 400]
    assert "--allow-host" in answers[-1].json()["detail"]
