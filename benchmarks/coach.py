"""The coach: `ttt export --analyse` against bitbully, and accuracy along each ladder."""

import csv
import os
import subprocess
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

from bitbully import BitBully, Board

from benchmarks.measure import TTT, faster, heading, note, scratch_home
from ttt_tui.coach.review import review_match
from ttt_tui.config.lineup import computers
from ttt_tui.games import GAMES
from ttt_tui.match import Match
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import SIDES, Game

CASUAL = ("normal", "depth-3")
EXPORTED = 1000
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


def accuracy(game: Game, opponent: str) -> float:
    """Its mean against the middle rung of the ladder, with sides alternating."""
    rival, marks = game.ladder[len(game.ladder) // 2].opponent, []
    for seed in range(GAMES_A_RUNG[game.is_exact]):
        side = SIDES[seed % 2]
        players = computers(rival, opponent) if side else computers(opponent, rival)
        match = LocalReferee(Match.begin(game, players), Random(seed)).play_computers()
        marks.append(review_match(match).accuracy(side) or 0)
    return fmean(marks)


def ladders() -> None:
    for game in GAMES.values():
        heading(f"Accuracy along the ladder of {game.key}")
        for rung in game.ladder:
            note(rung.opponent, f"{accuracy(game, rung.opponent):.1%}")


def main() -> None:
    analysed_export()
    ladders()


if __name__ == "__main__":
    main()
