"""What a bot's move costs, how many bots a tournament keeps alive, and what a second job gains.

Run `python -m benchmarks.bots [moves] [class] [jobs]` for some of them. Jobs need two idle cores.

A move is compared with a bare round trip over a pipe to the same program. The class is thirty bots
that answer at once. The second job is timed on bots that compute for 10 ms a move.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from threading import Event
from time import perf_counter, sleep

import psutil

from benchmarks.measure import TTT, faster, heading, in_turns, note, scratch_home, timed, within
from ttt_tui.games import CONNECT4
from ttt_tui.match import Match
from ttt_tui.opponents.bots.bot import Bot
from ttt_tui.opponents.bots.programs import find_program

MOVES = 2000
POSITION = "444343335555"
BOT = """
import sys, time
for line in sys.stdin:
    until = time.process_time() + {thinking}
    while time.process_time() < until:
        pass
    columns = [column for column in "1234567" if line.count(column) < 6]
    print(columns[({number} * len(line)) % len(columns)], flush=True)
"""
"""It thinks by using the processor: a bot that slept would gain from jobs on a single core."""
PLAIN_BOT = "import sys\nfor line in sys.stdin: print(4, flush=True)"


def per_move(move: Callable[[], object]) -> float:
    return median(timed(move) for _ in range(MOVES))


def round_trips(folder: Path) -> None:
    (path := folder / "plain.py").write_text(PLAIN_BOT)
    match = Match.begin(CONNECT4, Match.blank(CONNECT4).players, CONNECT4.parse(POSITION))
    bare = subprocess.Popen([sys.executable, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    line = f"{POSITION}\n".encode()

    def round_trip() -> None:
        bare.stdin.write(line)
        bare.stdin.flush()
        bare.stdout.readline()

    with bare, Bot(find_program(str(path)), CONNECT4) as bot:
        bot.follow(match)
        move = partial(bot, match.position, Random(), Event())
        trials = {"bot": partial(per_move, move), "bare": partial(per_move, round_trip)}
        times = in_turns(15, trials)
    within("a move, against a bare round trip", times["bot"], times["bare"], 5)


def class_of(folder: Path, count: int, thinking: float) -> list[str]:
    """The command for a tournament of bots that think for so many seconds a move."""
    paths = [folder / f"student{number}.py" for number in range(count)]
    for number, path in enumerate(paths):
        path.write_text(BOT.format(number=number, thinking=thinking))
    return [*TTT, "tournament", *map(str, paths), "--game", "connect4", "--seed", "1", "--json"]


def bots_under(process: psutil.Process) -> int:
    """The bots that are alive at one moment: those that are listed, and then still found."""
    count = 0
    with suppress(psutil.Error):
        for each in process.children(recursive=True):
            with suppress(psutil.Error, IndexError):
                count += Path(each.cmdline()[-1]).name.startswith("student")
    return count


def thirty_bots(folder: Path) -> None:
    command, out = [*class_of(folder, 30, 0), "--jobs", "2"], folder / "standings.json"
    start, most = perf_counter(), 0
    with out.open("w") as output, psutil.Popen(command, stdout=output) as ttt:
        while ttt.poll() is None:
            most = max(most, bots_under(ttt))
            sleep(0.05)
    result = json.loads(out.read_text())
    forfeits = sum(standing["forfeits"] for standing in result["standings"])
    figures = f"{result['games']:,} games, {forfeits} forfeits, {perf_counter() - start:.1f} s"
    note("thirty bots, two jobs", figures)
    note("most bots alive at once", f"{most}  {'ok' if 0 < most <= 4 else 'MISSED'} (≤ 4)")


def second_job(folder: Path) -> None:
    def trial(jobs: str) -> float:
        command = [*class_of(folder, 4, 0.01), "--jobs", jobs]
        return timed(partial(subprocess.run, command, check=True, capture_output=True))

    times = in_turns(2, {jobs: partial(trial, jobs) for jobs in "12"})
    faster("two jobs against one, thinking 10 ms a move", times["2"], times["1"], 1.6)


PARTS = {"moves": round_trips, "class": thirty_bots, "jobs": second_job}


def main(parts: Iterable[str] = PARTS) -> None:
    heading("Bots, in Connect 4")
    with scratch_home() as folder:
        for part in parts:
            PARTS[part](folder)


if __name__ == "__main__":
    main(sys.argv[1:] or PARTS)
