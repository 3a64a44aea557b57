"""The coach: its waits, `ttt export --analyse` against bitbully, and accuracy on the ladders."""

import csv
import os
import subprocess
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby, product
from pathlib import Path
from random import Random
from statistics import fmean, median
from threading import Event
from time import process_time
from typing import get_args

from bitbully import BitBully, Board

from benchmarks.measure import TTT, faster, heading, note, scratch_home
from ttt_tui.analysis.analyser import analyse
from ttt_tui.coach.lines import best_line
from ttt_tui.coach.puzzles import Kind, deepest, find_puzzle
from ttt_tui.coach.review import review_match
from ttt_tui.coach.words import explain_hint
from ttt_tui.config.lineup import computers
from ttt_tui.games import GAMES
from ttt_tui.match import Match
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import SIDES, Game

CASUAL = ("normal", "depth-3")
EXPORTED = 1000
TIMED_GAMES = 8
GAMES_A_RUNG = {True: 60, False: 8}
"""By whether the game's values are exact. Estimates take far longer."""


def record(games: int, seed: int) -> None:
    options = ["--game", "connect4", "--games", str(games), "--seed", str(seed), "--record"]
    subprocess.run([*TTT, "arena", *CASUAL, *options], check=True, stdout=subprocess.DEVNULL)


def export(file: Path) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of the whole command."""
    command = subprocess.Popen([*TTT, "export", "--analyse", "--force", "--output", str(file)])
    _, command.returncode, usage = os.wait4(command.pid, 0)
    if command.returncode:
        raise SystemExit("The export failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def peer_seconds(file: Path) -> float:
    """bitbully's time for the same positions in the same order. It must find the same moves."""
    peer, seconds = BitBully(opening_book="12-ply-dist"), 0.0
    with file.open(encoding="utf-8", newline="") as rows:
        for _, game in groupby(csv.DictReader(rows), lambda row: row["game_id"]):
            moves = list(game)
            for ply, row in reversed(list(enumerate(moves))):
                board = Board([int(each["col"]) for each in moves[:ply]])
                start = process_time()
                scores = peer.score_all_moves(board)
                seconds += process_time() - start
                best = {str(move + 1) for move in scores if scores[move] == max(scores.values())}
                if best != set(row["best"].split()):
                    raise SystemExit(f"bitbully finds {best} in {row}.")
    return seconds


def analysed_export() -> None:
    heading("ttt export --analyse on Connect 4, in CPU time, with our start-up")
    with scratch_home() as home:
        file = home / "moves.csv"
        record(EXPORTED // 10, seed=1)
        export(file)  # Compiles the solver, if nothing has yet.
        _, small = export(file)
        record(EXPORTED - EXPORTED // 10, seed=2)
        seconds, large = export(file)
        faster(f"{EXPORTED:,} games, against bitbully", seconds, peer_seconds(file), 4)
        note("Peak memory, for a tenth and for all", f"{small:.0f} MB and {large:.0f} MB")


def computers_game(game: Game, first: str, second: str, seed: int) -> Match:
    return LocalReferee(Match.begin(game, computers(first, second)), Random(seed)).play_computers()


def accuracy(game: Game, opponent: str) -> float:
    """Its mean against the middle rung of the ladder, with sides alternating."""
    rival, marks = game.ladder[len(game.ladder) // 2].opponent, []
    for seed in range(GAMES_A_RUNG[game.is_exact]):
        side = SIDES[seed % 2]
        first, second = (rival, opponent) if side else (opponent, rival)
        match = computers_game(game, first, second, seed)
        marks.append(review_match(match).accuracy(side) or 0)
    return fmean(marks)


def ladders() -> None:
    for game in GAMES.values():
        heading(f"Accuracy along the ladder of {game.key}")
        for rung in game.ladder:
            note(rung.opponent, f"{accuracy(game, rung.opponent):.1%}")


def wait(name: str, jobs: Iterable[Callable[[], object]]) -> None:
    times = []
    for job in jobs:
        start = process_time()
        job()
        times.append(1000 * (process_time() - start))
    note(name, f"{median(times):6.0f} ms, and {max(times):6.0f} ms at most")


def hint(match: Match) -> str:
    return explain_hint(match, analyse(match.game, match.position), Event())


def waits(game: Game) -> None:
    heading(f"Waits in {game.key}, in CPU time, with the engine loaded")
    matches = [computers_game(game, "normal", "depth-2", seed) for seed in range(TIMED_GAMES)]
    review_match(matches.pop())
    positions = [match.at(ply) for match in matches for ply in (2, match.ply // 2, match.ply - 2)]
    wait("A hint", (partial(hint, match) for match in positions))
    wait("A best line", (partial(best_line, game, each.position, Event()) for each in positions))
    others = [computers_game(game, "normal", "depth-2", 100 + seed) for seed in range(TIMED_GAMES)]
    wait("A review", (partial(review_match, match) for match in others))
    puzzles = product(get_args(Kind), range(1, deepest(game) + 1), map(Random, range(3)))
    wait("A puzzle", (partial(find_puzzle, game, *each, Event()) for each in puzzles))


def main() -> None:
    for game in GAMES.values():
        waits(game)
    analysed_export()
    ladders()


if __name__ == "__main__":
    main()
