"""Each feature's wait on screen, as a command and over HTTP, in a small history and a large one.

The histories have 100 and 100,000 games, and up to 10,000 attempts at puzzles. A time on screen is
a single sample, against opening an empty screen. A command's is the median of three runs, against
an empty Typer program. A request's is the median of five, against a bare FastAPI route.

Run `python -m benchmarks.waits [screens] [commands] [http]` for some of them.
"""

import asyncio
import re
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from threading import Event
from time import perf_counter

from benchmarks.measure import TTT, heading, in_turns, timed, within
from benchmarks.pty_app import ANY_PAINT, PtyApp, empty_screen, words
from benchmarks.server import BARE_API, BARE_MOVE, SERVE, Senders, serving
from benchmarks.storage import SIZES, well_used_home
from ttt_tui.coach.ideas import ideas_of
from ttt_tui.coach.objections import find_objection
from ttt_tui.coach.review.comments import Commentary
from ttt_tui.config.settings import save_settings
from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.lineup import computers
from ttt_tui.match import Match, Player, now
from ttt_tui.practice.puzzles import today
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Game, name_of
from ttt_tui.storage.archive import Archive
from ttt_tui.storage.puzzles import save_event
from ttt_tui.storage.records import PuzzleEvent

EMPTY_TYPER = [sys.executable, "-c", "import typer\ndef main(): pass\ntyper.run(main)"]
READING_SECONDS = 0.5
"""The pause before each key."""
LOADING_SECONDS = 3
END = "\x1b[F"
BACK = "", "escape", ANY_PAINT

Step = tuple[str, ...]
"""What is timed, the keys to press, and the texts to wait for. A step with no name is not timed."""


def won_game(game: Game) -> Match:
    """Return a game that the first player won against level 2, the same one each time."""
    start = Match.begin(game, computers("depth-2", game.ladder[1].opponent))
    matches = (LocalReferee(start, Random(seed)).play_computers() for seed in range(100))
    match = next(each for each in matches if each.winner is each.players[0])
    return replace(match, players=(Player("Ann", match.players[0].mark), match.players[1]))


def visits(game: Game, last_move: str) -> Iterator[tuple[str, list[Step]]]:
    """Yield the arguments and steps of each launch. Its first step has to load what it needs."""
    puzzle, idea = "Win in|Find the|Find a", ideas_of(game)[-1]
    result = "board.rating" if game.solver or game.estimator else "keys.review"
    playing = [
        ("the menu's line for today", "", words("menu.today_run")),
        ("", "c", words("board.your_turn")),
        ("the result, past the celebration", f"{last_move}.", words(result)),
        ("review", "v", words("review.title"), words("review.both_counts")),
        BACK,
        BACK,
        ("even match", "m", words("board.draws")),
        ("", "", words("board.your_turn")),
        ("a hint", "i", words("hint.again")),
        ("the hint's move", "i", "◆"),
        ("the explorer", "e", words("explorer.root")),
        *([] if game.is_exact else [("1,000 playouts", "m", "1,000")]),
    ]
    puzzles = [
        ("the first puzzle", "z", puzzle),
        ("the next puzzle", "n", puzzle),
        ("the daily puzzle", "d", words("puzzle.daily")),
    ]
    records = [
        ("Statistics", "t", words("stats.highest")),
        BACK,
        ("History", "y", "Moves:"),
        ("History's last game", END, "Moves:"),
        ("History, filtered", "f", "Moves:"),
        BACK,
        ("Learn", "x", " finished"),
        ("a lesson", "enter", words("course.begin")),
        ("its first exercise", "space", "●"),
    ]
    for steps in playing, puzzles, records:
        yield "", steps
    yield f"puzzle --idea {idea}", [("ttt puzzle --idea, after the first frame", "", puzzle)]


def screens(home: Path) -> None:
    floor = empty_screen()
    for game in GAMES.values():
        heading(f"  {game.key} on screen, once each, against pushing an empty screen")
        save_settings(game=game.key)
        match, archive = won_game(game), Archive(raise_error)
        archive.save_match(match.at(match.ply - 1))
        yesterday = today() - timedelta(1)  # The menu counts the run once it has read the history.
        archive.save(
            partial(save_event, event=PuzzleEvent(game.key, now(), "solved", daily=yesterday))
        )
        archive.close()
        for arguments, steps in visits(game, name_of(match.moves[-1])):
            with PtyApp([*TTT, *arguments.split()], words("keys.help")) as app:
                for name, keys, *texts in steps:
                    if keys:
                        app.rest(READING_SECONDS)
                    seconds = app.press(keys, *texts)
                    if name:
                        within(f"{name} (still {app.still * 1000:.0f} ms)", seconds, floor)


def coaching(home: Path) -> None:
    """Time the story, sharing, the drill and the coach's objection, on a short and a long loss."""
    floor = empty_screen()
    for game in GAMES.values():
        heading(f"  The coach in {game.key}, once each, with the engine loaded")
        players = computers(game.ladder[1].opponent, game.ladder[3].opponent)
        played = (LocalReferee(Match.begin(game, players), Random(n)) for n in range(20))
        losses = [m for each in played if (m := each.play_computers()).winner is m.players[1]]
        losses = [each for each in losses if Commentary.begin(each, Event()).story.mistakes]
        for match in (pick(losses, key=lambda each: each.ply) for pick in (min, max)):
            board = [*TTT, "board", "--game", game.key]
            with PtyApp([*board, name_of(*match.moves[:-1])], words("keys.help")) as app:
                app.rest(LOADING_SECONDS)
                app.press(name_of(match.moves[-1]), ANY_PAINT)
                app.rest(READING_SECONDS)
                first = app.press("v", " won")
                times = {"first sentence": first, "story": first + app.press("", "Next time")}
                for name, key, text in ("sharing", "c", "Copied"), ("drill", "t", "Mistake 1"):
                    app.rest(LOADING_SECONDS)
                    times[name] = app.press(key, text)
            faults = map(match.at, range(1, match.ply, 2))
            if fault := next((each for each in faults if find_objection(each, Event())), None):
                start = ["--game", game.key, "--from", name_of(*fault.moves[:-1])]
                with PtyApp([*TTT, "--coach", *start], words("keys.help")) as app:
                    app.rest(LOADING_SECONDS)
                    app.child.send(name_of(fault.moves[-1])[:-1])
                    times["objection"] = app.press(name_of(fault.moves[-1])[-1], "Are you sure")
            for name, seconds in times.items():
                within(f"{name}, {match.ply} moves", seconds, floor)


def raise_error(error: TttError) -> None:
    raise error


def commands(home: Path) -> None:
    heading("  Whole commands, against an empty Typer program")
    lines = ["--version", "levels", "move 5", "history", "stats"]
    for key, game in GAMES.items():
        moves = name_of(*won_game(game).moves)
        each = (
            "learn --json",
            "puzzle --daily --json",
            "analyze",
            f"review --moves {moves}",
            f"review --share --moves {moves}",
        )
        lines += [f"{line} --game {key}" for line in (*each, "check normal")]
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    trials = {line: partial(timed, partial(run, [*TTT, *line.split()])) for line in lines}
    times = in_turns(3, {"floor": partial(timed, partial(run, EMPTY_TYPER))} | trials)
    floor = times.pop("floor")
    for line, seconds in times.items():
        within(f"ttt {re.sub(' --moves [0-9]+', '', line)}", seconds, floor)


async def requests(port: int, bare_port: int) -> None:
    ours, bare = Senders(port), Senders(bare_port)

    async def seconds(senders: Senders, *request: object) -> float:
        start = perf_counter()
        await senders.request(*request)
        return perf_counter() - start

    floor = median([await seconds(bare, *BARE_MOVE) for _ in range(99)])
    stored = (await ours.request("/games?limit=1"))["games"][0]["id"]
    routes = {"/games": None, "/games?limit=1000": None}
    routes |= {f"/games/{stored}": None, f"/games/{stored}/moves": None}
    for key, game in GAMES.items():
        routes[f"/games/{key}"] = {"opponent": f"rated-{game.ladder[2].rating}"}
        routes[f"/analysis/{key}?moves={name_of(*won_game(game).moves[:4])}"] = None
    for path, body in routes.items():
        first, *later = [await seconds(ours, path, body) for _ in range(6)]
        name = f"{'POST' if body else 'GET'} {path.replace(stored, 'ID').split('?moves')[0]}"
        within(f"{name} (first {first * 1000:.0f} ms)", median(later), floor)


def http(home: Path) -> None:
    heading("  Requests, against a bare FastAPI route")
    with closing(sqlite3.connect(home / "history.db")) as connection, connection:
        columns = "game_id, series, x_token_hash, rematch_offers"
        connection.execute(f"INSERT INTO rooms ({columns}) SELECT id, id, '', '' FROM games")
    with (
        serving(BARE_API) as (bare_port, _),
        serving([*SERVE, "--database", str(home / "history.db")]) as (port, _),
    ):
        asyncio.run(requests(port, bare_port))


def main(*parts: str) -> None:
    every = {each.__name__: each for each in (screens, coaching, commands, http)}
    for size in SIZES:
        heading(f"With {size:,} games stored")
        with well_used_home(size) as home:
            for part in parts or every:
                every[part](home)


if __name__ == "__main__":
    main(*sys.argv[1:])
