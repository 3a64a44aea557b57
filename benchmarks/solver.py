"""The Connect 4 solver against bitbully, on Pascal Pons's six sets and on new positions.

uv run --group benchmark python -m benchmarks.solver FOLDER

It takes about five minutes, and the manual's figures are from `--seed 31415`. FOLDER has the sets,
named as in `SETS` with `.txt`. The run ends at the first wrong score.

A figure is the mean CPU time for a position, with the tables emptied before each. bitbully gets the
better of its `mtdf` and `null_window`. Each solver does a whole set in one go. Easy positions take
only microseconds, and if the solvers take turns at each, ours loses most of its lead there.

The lead is least from 7 to 12 discs, where both do little but look positions up in the same book.
Up to 6 discs, it comes from our stored openings. `ttt analyze --json -` is timed by the clock, with
its explanations, against bitbully scoring every column. One figure includes our start-up.
"""

import subprocess
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from random import Random, randrange
from threading import Event
from time import perf_counter, thread_time
from typing import Any, TypeVar

import psutil
from bitbully import BitBully, Board

from benchmarks.measure import TTT, faster, heading, in_turns, note, scratch_home, timed
from ttt_tui.analysis.analyser import analyse
from ttt_tui.analysis.connect4.engine import Connect4Solver
from ttt_tui.analysis.connect4.scores import on_search_scale
from ttt_tui.games import CONNECT4
from ttt_tui.rules import Move, Position, name_of

Moves = tuple[Move, ...]
Result = TypeVar("Result")

SETS = ("end-easy", "middle-easy", "middle-medium", "begin-easy", "begin-medium", "begin-hard")
BOOK = "12-ply-dist"
ANALYZE = [*TTT, "analyze", "--game", "connect4"]
NEVER = Event()


def read_set(path: Path) -> list[tuple[Moves, int]]:
    lines = map(str.split, path.read_text("utf-8").splitlines())
    return [(CONNECT4.parse(moves), int(score)) for moves, score in lines]


def random_opening(rng: Random, discs: int) -> Moves:
    """Random moves that lead to an unfinished position, in which the mover cannot win at once."""
    while True:
        moves, position = [], CONNECT4.start
        while position.ply < discs and not position.outcome:
            moves.append(rng.choice(position.legal_moves()))
            position = position.after(moves[-1])
        wins = (position.wins(position.turn, move) for move in position.legal_moves())
        if not position.outcome and not any(wins):
            return tuple(moves)


def fallible_game(rng: Random) -> Moves:
    """A whole game between players who choose a best move three times in four."""
    moves, position = [], CONNECT4.start
    while not position.outcome:
        analysis = analyse(CONNECT4, position)
        moves.append(rng.choice(analysis.best if rng.random() < 0.75 else analysis.options).move)
        position = position.after(moves[-1])
    return tuple(moves)


def cpu_timed(job: Callable[[], Result]) -> tuple[Result, float]:
    start = thread_time()
    return job(), thread_time() - start


def require(agreed: bool, moves: Moves) -> None:
    if not agreed:
        raise SystemExit(f"Wrong score for {name_of(*moves)}")


@cache
def engine_with(use_book: bool) -> Connect4Solver:
    """One for the whole run: it reads its book as it goes, where bitbully loads it untimed."""
    return Connect4Solver(use_book=use_book)


def exactness(sets: dict[str, list[tuple[Moves, int]]], use_book: bool) -> None:
    heading(f"Every position of every set, {'with' if use_book else 'without'} the book")
    engine = engine_with(use_book)
    for name, cases in sets.items():
        for moves, score in cases:
            require(
                engine.score(CONNECT4.position_after(moves), NEVER)
                == on_search_scale(score, len(moves)),
                moves,
            )
        note(name, f"{len(cases)} exact")


def from_scratch(
    forget: Callable[[], None], solve: Callable[[Any], int], positions: list[Any]
) -> tuple[list[int], float]:
    """The scores and the mean time, with the table emptied before each position."""
    scores, total = [], 0.0
    solve(positions[0])  # A first call costs either side far more than an easy position does.
    for position in positions:
        forget()
        score, seconds = cpu_timed(partial(solve, position))
        scores.append(score)
        total += seconds
    return scores, total / len(positions)


def race(openings: list[Moves], use_book: bool) -> tuple[float, float]:
    """Our mean time and that of bitbully's faster method.

    Each has a run of its own, so that emptying one's table does not flush the other from the
    processor's caches.
    """
    engine, peer = engine_with(use_book), BitBully(opening_book=BOOK if use_book else None)
    positions = [CONNECT4.position_after(moves) for moves in openings]
    scores, ours = from_scratch(engine.forget, lambda each: engine.score(each, NEVER), positions)
    boards, theirs = [Board(list(moves)) for moves in openings], []
    for method in peer.mtdf, peer.null_window:
        peer_scores, seconds = from_scratch(peer.reset_transposition_table, method, boards)
        theirs.append(seconds)
        for moves, score, peer_score in zip(openings, scores, peer_scores, strict=True):
            require(score == on_search_scale(peer_score, len(moves)), moves)
    return ours, min(theirs)


def on_sets(sets: dict[str, list[tuple[Moves, int]]], use_book: bool, sample: int) -> None:
    heading(f"Mean CPU time a position, {'with' if use_book else 'without'} the book")
    for name, cases in sets.items():
        size = max(1, sample // 10) if name == "begin-hard" and not use_book else sample
        openings = [moves for moves, _ in cases[:size]]
        faster(f"{name}, first {len(openings)}", *race(openings, use_book), 4)


def on_new_positions(rng: Random, sample: int) -> None:
    heading("Mean CPU time a new random position, without the book")
    for discs, size in ((10, sample // 4), (14, sample // 2), (18, sample)):
        openings = [random_opening(rng, discs) for _ in range(max(1, size))]
        faster(f"{len(openings)} of {discs} discs", *race(openings, use_book=False), 4)
    heading("Mean CPU time a new random position, with the book")
    for depths in (range(7), range(7, 13), range(13, 21)):
        openings = [random_opening(rng, rng.choice(depths)) for _ in range(sample)]
        name = f"{sample} of {depths[0]} to {depths[-1]} discs"
        faster(name, *race(openings, use_book=True), 4)


def score_moves(engine: Connect4Solver, position: Position) -> dict[Move, int]:
    return {move: -engine.score(position.after(move), NEVER) for move in position.legal_moves()}


def on_whole_games(rng: Random, games: int) -> None:
    heading("Mean CPU time to score all columns of every position of a game, with the book")
    engine, peer = engine_with(True), BitBully(opening_book=BOOK)
    ours = theirs = 0.0
    for _ in range(games):
        game = fallible_game(rng)
        engine.forget()
        peer.reset_transposition_table()
        for ply in range(len(game)):
            position, board = CONNECT4.position_after(game[:ply]), Board(list(game[:ply]))
            scores, seconds = cpu_timed(partial(score_moves, engine, position))
            ours += seconds
            peer_scores, seconds = cpu_timed(partial(peer.score_all_moves, board))
            theirs += seconds
            expected = {move: on_search_scale(score, ply) for move, score in peer_scores.items()}
            require(scores == expected, game[:ply])
    faster(f"{games} games", ours / games, theirs / games, 4)


def answers(process: subprocess.Popen[str], openings: list[Moves]) -> Iterator[float]:
    """Ask the command about each position in turn, and time its answer."""
    for moves in openings:
        start = perf_counter()
        print(name_of(*moves), file=process.stdin, flush=True)
        if "best" not in process.stdout.readline():
            raise SystemExit(f"No answer for {name_of(*moves)}")
        yield perf_counter() - start


def through_the_command(rng: Random, each: int) -> None:
    heading(
        "All columns of new positions of 0 to 20 discs, through ttt analyze --json -, by the clock"
    )
    openings = [random_opening(rng, discs) for _ in range(each) for discs in range(21)]
    with subprocess.Popen(
        [*ANALYZE, "--json", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        ours = list(answers(process, openings))
        # The process frees nothing large, so its size at the end is its peak.
        megabytes = psutil.Process(process.pid).memory_info().rss / 1e6
    peer = BitBully(opening_book=BOOK)
    theirs = [timed(partial(peer.score_all_moves, Board(list(moves)))) for moves in openings]
    faster(f"all {len(openings)}, with our start-up", sum(ours), sum(theirs))
    faster("all but the first of each size", sum(ours[21:]), sum(theirs[21:]), 4)
    slowest = max(range(21, len(openings)), key=ours.__getitem__)
    faster(f"our slowest, {name_of(*openings[slowest])}", ours[slowest], theirs[slowest])
    note("memory", f"{megabytes:9.0f} MB  {'ok' if megabytes < 400 else 'MISSED'} (< 400 MB)")
    one_shot = partial(subprocess.run, check=True, capture_output=True)
    commands = {moves: partial(one_shot, [*ANALYZE, moves]) for moves in ("44", "44444433")}
    trials = {moves: partial(timed, command) for moves, command in commands.items()}
    for moves, seconds in in_turns(5, trials).items():
        note(f"ttt analyze --game connect4 {moves}", f"{seconds * 1000:9.0f} ms")


def main(
    folder: Path | None = None, sample: int = 100, seed: int | None = None, thorough: bool = False
) -> None:
    """Run everything; without a folder, only what needs no sets. A wrong score ends the run."""
    seed = randrange(10**6) if seed is None else seed
    rng = Random(seed)
    heading(f"The Connect 4 solver against bitbully, seed {seed}")
    if folder:
        sets = {name: read_set(folder / f"{name}.txt") for name in SETS}
        exactness(sets, use_book=True)
        if thorough:
            exactness(sets, use_book=False)
        on_sets(sets, use_book=False, sample=sample)
        on_sets(sets, use_book=True, sample=sample)
    on_new_positions(rng, sample)
    on_whole_games(rng, games=max(1, sample // 5))
    with scratch_home():
        through_the_command(rng, each=max(2, sample // 4))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?", help="where the six .txt files are")
    parser.add_argument("--sample", type=int, default=100, help="positions timed from each set")
    parser.add_argument("--seed", type=int, help="repeat the new positions of an earlier run")
    parser.add_argument("--thorough", action="store_true", help="also check all without the book")
    main(**vars(parser.parse_args()))
