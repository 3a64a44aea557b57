"""A bounded load on a server on loopback, against a bare FastAPI route.

It plays Connect 4 with two WebSockets for each game: first with pauses, as people would, and then
flat out. The server is then killed, and its file is compared with the moves that it acknowledged.
Last, a move is timed while one client keeps many analyses of Ultimate waiting.
"""

import asyncio
import json
import re
import sqlite3
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

import psutil
from websockets.asyncio.client import connect

from benchmarks.measure import TTT, heading, note, quiet_line, scratch_home, within

PLIES = 20
PACED_PLIES = 6
"""The first moves come at a person's pace, to measure latency. The rest come flat out."""
THINKING_SECONDS = 2
SENDERS = 50
ONE_CLIENT = ["--rate", "1000000", "--max-games", "2000"]
SERVE = [*TTT, "serve", "--port", "0", *ONE_CLIENT]
BARE_API = [sys.executable, "-m", "benchmarks.bare_api"]
BARE_MOVE = "/games/1/moves", {"move": "4", "ply": 1}
FLOOD, FAIRNESS_MOVES = 210, 50
HEAVY_REQUEST = b"GET /analysis/ultimate?playouts=1000000 HTTP/1.1\r\nHost: localhost\r\n\r\n"

Served = tuple[int, psutil.Process]


@contextmanager
def serving(command: list[str]) -> Iterator[Served]:
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1]), process
        finally:
            process.kill()


class Senders:
    """Kept-alive connections that write HTTP by hand: a client library would be the bottleneck."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._free = asyncio.LifoQueue()
        for _ in range(SENDERS):
            self._free.put_nowait(None)

    async def request(self, path: str, body: object = None, token: str = "") -> dict:
        streams = await self._free.get()
        if not streams or streams[0].at_eof():
            streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = streams
        text = json.dumps(body) if body is not None else ""
        writer.write(
            f"{'POST' if text else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        self._free.put_nowait(streams)
        assert head.startswith(b"HTTP/1.1 20"), answer
        return json.loads(answer)


class Table:
    """One game, with a WebSocket for each seat."""

    def __init__(self, senders: Senders, rng: Random) -> None:
        self.senders, self.rng, self.moves = senders, rng, quiet_line(rng, PLIES)

    async def open(self, stack: AsyncExitStack) -> None:
        made = await self.senders.request("/games/connect4", {})
        self.id, self.path = made["id"], f"/games/{made['id']}"
        joined = await self.senders.request(f"{self.path}/join", {"invite": made["invite"]})
        self.tokens, self.sockets = [made["token"], joined["token"]], []
        for token in self.tokens:
            url = f"ws://127.0.0.1:{self.senders.port}{self.path}/events"
            seat = {"Authorization": f"Bearer {token}"}
            opening = connect(url, additional_headers=seat, proxy=None, ping_interval=None)
            self.sockets.append(await stack.enter_async_context(opening))

    async def play(self, plies: range, paced: bool) -> list[float]:
        """The time from sending each move until the opponent has it."""
        latencies = []
        for ply in plies:
            if paced:
                await asyncio.sleep(self.rng.uniform(0, 2 * THINKING_SECONDS))
            start, body = perf_counter(), {"move": self.moves[ply], "ply": ply + 1}
            sending = self.senders.request(f"{self.path}/moves", body, self.tokens[ply % 2])
            acknowledged = asyncio.create_task(sending)
            while (
                f'"moves":"{self.moves[: ply + 1]}"' not in await self.sockets[1 - ply % 2].recv()
            ):
                pass
            latencies.append(perf_counter() - start)
            await acknowledged
        return latencies


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


@contextmanager
def adding_to(cost: Counter, process: psutil.Process) -> Iterator[None]:
    start, used = perf_counter(), cpu_seconds(process)
    yield
    cost.update(time=perf_counter() - start, cpu=cpu_seconds(process) - used)


async def load(served: Served, floor: Served, games: int) -> dict[str, str]:
    """Print the figures, and return the moves that were acknowledged."""
    (port, server), ours, bare = served, Counter(), Counter()
    senders, rng = Senders(port), Random()
    tables = [Table(senders, rng) for _ in range(games)]
    async with AsyncExitStack() as stack, asyncio.timeout(240):
        for start in range(0, games, 50):
            await asyncio.gather(*(table.open(stack) for table in tables[start : start + 50]))
        paced = await asyncio.gather(*(table.play(range(PACED_PLIES), True) for table in tables))
        times = [1000 * seconds for each in paced for seconds in each]
        note(
            "move to opponent",
            f"median {median(times):.1f} ms, 99th percentile {quantiles(times, n=100)[-1]:.1f} ms",
        )
        # The two take turns, so that a busy moment slows both alike.
        for ply in range(PACED_PLIES, PLIES, 2):
            with adding_to(ours, server):
                await asyncio.gather(*(table.play(range(ply, ply + 2), False) for table in tables))
            with adding_to(bare, floor[1]):
                await each_request(floor[0], *BARE_MOVE, 2 * games, SENDERS)
        moves = games * (PLIES - PACED_PLIES)
        rates = f"{moves / ours['time']:,.0f} moves a second, against {moves / bare['time']:,.0f}"
        within(f"flat out: {rates}", ours["time"] / moves, bare["time"] / moves, 4)
        within("the server's CPU time for a move", ours["cpu"] / moves, bare["cpu"] / moves)
        note(f"memory with {2 * games:,} WebSockets", f"{server.memory_info().rss / 1e6:.0f} MB")
        server.kill()  # What was acknowledged must be on disk even so.
    return {table.id: table.moves for table in tables}


async def each_request(port: int, path: str, body: object, count: int, at_once: int) -> float:
    senders = Senders(port)

    async def send() -> None:
        for _ in range(count // at_once):
            await senders.request(path, body)

    start = perf_counter()
    await asyncio.gather(*(send() for _ in range(at_once)))
    return (perf_counter() - start) / (count // at_once * at_once)


def stored_moves(path: Path) -> dict[str, str]:
    in_order = "SELECT * FROM moves ORDER BY ply"
    query = f"SELECT game_id, group_concat(col + 1, '') FROM ({in_order}) GROUP BY game_id"
    with closing(sqlite3.connect(path)) as connection:
        return dict(connection.execute(query))


async def move_seconds(port: int) -> float:
    """Return the median time of a first tic-tac-toe move, with the computer's reply."""
    senders, times = Senders(port), []
    for _ in range(FAIRNESS_MOVES):
        game = await senders.request("/games/tictactoe", {"opponent": "hard"})
        start, move = perf_counter(), {"move": "5", "ply": 1}
        await senders.request(f"/games/{game['id']}/moves", move, game["token"])
        times.append(perf_counter() - start)
        await asyncio.sleep(0.01)
    return median(times)


async def flood(port: int, server: psutil.Process) -> None:
    """Compare a move on a quiet server with one during a flood of analyses from its own address."""
    await Senders(port).request("/analysis/ultimate?playouts=1")  # Until the engine has loaded.
    quiet, flooded, left_over = [], [], []
    for _ in range(3):
        quiet.append(await move_seconds(port))
        writers = [(await asyncio.open_connection("127.0.0.1", port))[1] for _ in range(FLOOD)]
        for writer in writers:
            writer.write(HEAVY_REQUEST)
        flooded.append(await move_seconds(port))
        for writer in writers:
            writer.close()
        used = cpu_seconds(server)
        await asyncio.sleep(1)
        left_over.append(cpu_seconds(server) - used)
    within("another's move, against a quiet server", median(flooded), median(quiet), 5)
    note("CPU in the second after it goes", f"{1000 * max(left_over):.0f} ms")


def main() -> None:
    with serving(BARE_API) as floor:
        asyncio.run(each_request(floor[0], *BARE_MOVE, SENDERS, SENDERS))  # Until it has started.
        for games in (100, 1000):
            heading(f"{games:,} online games at once")
            with scratch_home() as home, serving(SERVE) as served:
                acknowledged = asyncio.run(load(served, floor, games))
                stored = stored_moves(home / "server.db")
                lost = sum(stored.get(game) != moves for game, moves in acknowledged.items())
                note("games with an acknowledged move lost", str(lost))
    heading(f"While one client asks for {FLOOD} analyses of Ultimate")
    with scratch_home(), serving(SERVE) as served:
        asyncio.run(flood(*served))


if __name__ == "__main__":
    main()
