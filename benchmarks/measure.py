"""What the benchmarks share: a scratch home, taking turns, and one way to print a ratio."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from compileall import compile_dir
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import patch

import ttt_tui
from ttt_tui.games import CONNECT4
from ttt_tui.rules import name_of

TTT = [str(Path(sys.executable).with_name("ttt"))]


@contextmanager
def scratch_home() -> Iterator[Path]:
    compile_dir(Path(ttt_tui.__file__).parent, quiet=1)  # As installing does.
    with TemporaryDirectory() as folder, patch.dict(os.environ, TTT_HOME=folder):
        yield Path(folder)


def timed(job: Callable[[], object]) -> float:
    start = perf_counter()
    job()
    return perf_counter() - start


def in_turns(rounds: int, trials: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """The median of each trial. They take turns, so that a busy moment slows all alike."""
    results = [{name: trial() for name, trial in trials.items()} for _ in range(rounds)]
    return {name: median(result[name] for result in results) for name in trials}


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def within(name: str, ours: float, floor: float, target: float | None = None) -> None:
    """Print a time against a floor that it should stay within `target` times of."""
    verdict = f"{'ok' if ours / floor <= target else 'MISSED'} (≤ {target}×)" if target else ""
    _row(name, ours, floor, f"{ours / floor:5.2f}× the floor  {verdict}")


def faster(name: str, ours: float, peer: float, target: float | None = None) -> None:
    """Print a time against a peer that it should be `target` times as fast as."""
    verdict = f"{'ok' if peer / ours >= target else 'MISSED'} (≥ {target}×)" if target else ""
    _row(name, ours, peer, f"{peer / ours:5.2f}× as fast    {verdict}")


def note(name: str, figure: str) -> None:
    print(f"  {name:<46}{figure}", flush=True)


def _row(name: str, ours: float, other: float, ratio: str) -> None:
    note(name, f"{ours * 1000:9.3f} ms against {other * 1000:9.3f} ms  {ratio}")


def quiet_line(rng: Random, plies: int) -> str:
    """Random Connect 4 moves that do not end the game."""
    position, moves = CONNECT4.start, []
    while len(moves) < plies:
        moves.append(rng.choice(position.legal_moves()))
        if (position := position.after(moves[-1])).outcome:
            position, moves = CONNECT4.start, []
    return name_of(*moves)
