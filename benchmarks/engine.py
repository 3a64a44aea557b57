"""The search, against OpenSpiel.

It times `hard`'s first tic-tac-toe move in a new process beside OpenSpiel's `alpha_beta_search`,
and every move of `depth-9` in some new games of Connect 4.
"""

import subprocess
import sys
from functools import partial
from random import Random
from threading import Event

from benchmarks.measure import faster, heading, in_turns, note, timed
from ttt_tui.games import GAMES
from ttt_tui.lineup import computers
from ttt_tui.match import Match
from ttt_tui.opponents.registry import make_opponent
from ttt_tui.referee import LocalReferee

CLOCKED = "from time import perf_counter as now\n{}\nstart = now()\n{}\nprint(now() - start)"
OURS = CLOCKED.format(
    "from random import Random; from threading import Event\n"
    "from ttt_tui.games import TICTACTOE\n"
    "from ttt_tui.opponents.registry import make_opponent",
    "make_opponent(TICTACTOE, 'hard')(TICTACTOE.start, Random(), Event())",
)
OPENSPIEL = CLOCKED.format(
    "import pyspiel; from open_spiel.python.algorithms.minimax import alpha_beta_search\n"
    "game = pyspiel.load_game('tic_tac_toe')",
    "alpha_beta_search(game)",
)


def in_new_process(program: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", program]))


def first_move() -> None:
    heading("hard's first tic-tac-toe move in a new process, against OpenSpiel")
    programs = {"ours": OURS, "peer": OPENSPIEL}
    times = in_turns(7, {name: partial(in_new_process, each) for name, each in programs.items()})
    faster("alpha_beta_search", times["ours"], times["peer"], 3)


def deepest() -> None:
    heading("Connect 4 depth-9, over every move of new games")
    game, rng, times = GAMES["connect4"], Random(), []
    opponent = make_opponent(game, "depth-9")
    for _ in range(6):
        referee = LocalReferee(Match.begin(game, computers("depth-2", "depth-3")), rng)
        for position in referee.play_computers().positions[:-1]:
            times.append(timed(partial(opponent, position, rng, Event())))
    note(f"slowest of {len(times)} moves", f"{max(times) * 1000:9.0f} ms")


def main() -> None:
    first_move()
    deepest()


if __name__ == "__main__":
    main()
