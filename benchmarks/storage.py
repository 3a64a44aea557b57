"""Stored games at two sizes: recording, queries and export.

A third of the games are of each kind. Queries and whole commands are measured in CPU time, and
commands also by their peak memory. Recording is compared with `sqlite3.executemany`, on rows that
were prepared beforehand.
"""

import os
import sqlite3
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random
from time import process_time, sleep

import psutil

from benchmarks.measure import TTT, heading, note, quiet_line, scratch_home, timed, within
from ttt_tui.coach.ideas import ideas_of
from ttt_tui.coach.review.judging import review_match
from ttt_tui.games import CONNECT4, GAMES
from ttt_tui.match import Match, Player, now
from ttt_tui.practice.puzzles import today
from ttt_tui.progress.puzzles import difficulty_of
from ttt_tui.progress.standing import profile, standing
from ttt_tui.referee import LocalReferee
from ttt_tui.storage.database import Database
from ttt_tui.storage.puzzles import save_event
from ttt_tui.storage.recording import add_finished
from ttt_tui.storage.records import PuzzleEvent
from ttt_tui.storage.rows import game_values, move_values

SIZES = (100, 100_000)
BATCH = 2000
MOST_ATTEMPTS = 10_000
DAYS = 1000
"""At most so many of the stored puzzle attempts are daily puzzles."""


def new_games(count: int) -> list[Match]:
    """Finished games of each kind, half of them a person's. Past 1,000, their moves repeat."""
    rng, games = Random(), []
    for n in range(min(count, 1000)):
        players = Player("Ann", "X", "easy"), Player("Computer", "O", "normal")
        game = [*GAMES.values()][n % len(GAMES)]
        match = LocalReferee(Match.begin(game, players), rng).play_computers()
        games.append(replace(match, players=(Player("Ann", "X"), players[1])) if n % 2 else match)
    return [games[n % len(games)].fork() for n in range(count)]


def record(path: Path, games: list[Match]) -> None:
    with closing(Database(path)) as database:
        for start in range(0, len(games) or 1, BATCH):
            with database.writing() as session:
                add_finished(session, games[start : start + BATCH])


def record_puzzles(path: Path, count: int) -> None:
    """Store attempts at Connect 4's puzzles. In one game they are the worst case for its replay."""
    events, rng, ideas = [], Random(0), ideas_of(CONNECT4)
    for number in range(count):
        depth, is_miss = rng.randint(1, 4), rng.random() < 0.3
        day = today() - timedelta(number + 1) if number < min(DAYS, count // 10) else None
        attempt = quiet_line(rng, 6), int(is_miss), day, depth, rng.choice(ideas)
        for kind in ("wrong", "solved") if is_miss else ("solved",):
            events.append(PuzzleEvent(CONNECT4.key, now(), kind, *attempt, difficulty_of(depth)))
    with closing(Database(path)) as database, database.writing() as session:
        for event in events:
            save_event(session, event)


@contextmanager
def well_used_home(size: int = SIZES[-1]) -> Iterator[Path]:
    """A scratch home with so many games, and as many puzzle attempts up to `MOST_ATTEMPTS`."""
    for match in new_games(len(GAMES)):
        review_match(match)  # Compiles each engine, if nothing has yet.
    with scratch_home() as home:
        record(home / "history.db", new_games(size))
        record_puzzles(home / "history.db", min(size, MOST_ATTEMPTS))
        yield home


def record_plainly(path: Path, games: list[Match]) -> float:
    """The time that `executemany` takes over the same rows, which are made beforehand."""
    seconds = 0.0
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA foreign_keys = ON")
        for start in range(0, len(games), BATCH):
            batch = games[start : start + BATCH]
            moves = [row for match in batch for row in move_values(match)]
            for table, rows in (("games", list(map(game_values, batch))), ("moves", moves)):
                marks = ", ".join("?" * len(rows[0]))
                statement = f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES ({marks})"
                values = [tuple(row.values()) for row in rows]
                seconds += timed(partial(connection.executemany, statement, values))
            seconds += timed(connection.commit)
    return seconds


def command(*arguments: str) -> tuple[float, float]:
    """A whole command's CPU time, and its largest resident size in MB, sampled every 10 ms."""
    sizes, before = [0], os.times()
    with psutil.Popen([*TTT, *arguments], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            sizes.append(process.memory_info().rss)
            sleep(0.01)
    return sum(os.times()[2:4]) - sum(before[2:4]), max(sizes) / 1e6


def query_time(path: Path, query: Callable[..., object]) -> float:
    """In CPU time."""
    with closing(Database(path)) as database, database.reading() as session:
        start = process_time()
        query(session, CONNECT4)
        return process_time() - start


def main() -> None:
    for size in SIZES:
        heading(f"With {size:,} stored games")
        with scratch_home() as home:
            games, ours, plain = new_games(size), home / "history.db", home / "plain.db"
            record(ours, [])
            record(plain, [])
            seconds = timed(partial(record, ours, games))
            if size > SIZES[0]:
                within("recording, against executemany", seconds, record_plainly(plain, games))
            del games
            for name, query in ("rating and marks", standing), ("Statistics' figures", profile):
                note(name, f"{query_time(ours, query) * 1000:9.0f} ms of CPU")
            for line in ("stats --json", "export", "export --format jsonl", "history --json"):
                seconds, megabytes = command(*line.split())
                note(f"ttt {line}", f"{seconds * 1000:9.0f} ms of CPU, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
