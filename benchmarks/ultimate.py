"""Ultimate's engine against OpenSpiel's Monte Carlo search, and the honesty of its chances.

uv run --group benchmark python -m benchmarks.ultimate

It takes about six minutes, and the manual's figures are from `--seed 20270`. Times are CPU time on
one core. The peer is the C++ `MCTSBot` of OpenSpiel 2.0.2, with random playouts, an exploration
constant of 1.2 and its own proofs. Our playouts are shorter, since a side takes a board if it can.

In the matches we use 2,000 playouts a move, and the peer's are adjusted after each game to keep its
time at 1 or 40 times ours. The sides take turns to start.

To test the chances, the engine plays itself 1,000 times, with one random move in each game. From
there on, each best move's chance is compared with what it went on to score. The moves of one game
share its result, so the figures are less certain than their counts suggest.

The manual's match against UTTT_player is not repeated here. That was 200 games at 12 ms a move
against its 20 ms, and 100 against its 60 ms. Its AVX2 code was translated for Arm, and a game with
no line was made a draw, whereas it is built to win those by having more boards.
"""

import os
import subprocess
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from random import Random, randrange
from statistics import fmean
from threading import Event
from time import thread_time

import pyspiel

from benchmarks.measure import TTT, faster, heading, in_turns, note, scratch_home
from ttt_tui.analysis.analyser import MAX_PLAYOUTS, Estimated, analyse
from ttt_tui.games import ULTIMATE
from ttt_tui.opponents.registry import HARD_PLAYOUTS
from ttt_tui.opponents.strategies import monte_carlo
from ttt_tui.rules import Move, Position, Side, board_and_cell, move_of

Player = Callable[[tuple[Move, ...]], Move]
"""Gives its move after these moves."""

PEER_GAME = pyspiel.load_game("ultimate_tic_tac_toe")
NEVER = Event()


def our_move(playouts: int, rng: Random, position: Position) -> Move:
    return monte_carlo(ULTIMATE, playouts, position, rng, NEVER)


class Ours:
    """Plays as `mcts-N` does, and keeps count of its CPU time."""

    def __init__(self, playouts: int, rng: Random) -> None:
        self.playouts, self.rng, self.seconds, self.moves = playouts, rng, 0.0, 0

    def __call__(self, moves: tuple[Move, ...]) -> Move:
        choose = self.ready(moves)
        start = thread_time()
        move = choose()
        self.seconds += thread_time() - start
        self.moves += 1
        return move

    def ready(self, moves: tuple[Move, ...]) -> Callable[[], Move]:
        """Set up the position, off the clock."""
        return partial(our_move, self.playouts, self.rng, ULTIMATE.position_after(moves))


class Peer(Ours):
    """OpenSpiel, which takes a free choice as two actions and searches for each."""

    def ready(self, moves: tuple[Move, ...]) -> Callable[[], Move]:
        state, positions = PEER_GAME.new_initial_state(), ULTIMATE.positions(moves)
        for position, move in zip(positions, moves, strict=False):
            for action in board_and_cell(move)[not is_free(position) :]:
                state.apply_action(action)
        bot = peer_bot(self.playouts, self.rng.getrandbits(30))

        def choose() -> Move:
            board = positions[-1].sent_to
            if is_free(positions[-1]):
                state.apply_action(board := bot.step(state))
            return move_of(board, bot.step(state))

        return choose


def is_free(position: Position) -> bool:
    return position.sent_to == ULTIMATE.start.sent_to


def peer_bot(playouts: int, seed: int) -> pyspiel.MCTSBot:
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(PEER_GAME, evaluator, 1.2, playouts, 1000, True, seed, False)


def cpu_seconds(job: Callable[[], object]) -> float:
    start = thread_time()
    job()
    return thread_time() - start


def speed(rng: Random, playouts: int = 50_000) -> None:
    heading(f"CPU time of {playouts:,} playouts from the empty board")
    bot = peer_bot(playouts, rng.getrandbits(30))
    jobs = {
        "ours": partial(our_move, playouts, rng, ULTIMATE.start),
        "peer": partial(bot.step, PEER_GAME.new_initial_state()),
    }
    ours, theirs = in_turns(
        5, {name: partial(cpu_seconds, job) for name, job in jobs.items()}
    ).values()
    faster(f"{playouts / ours:,.0f} against {playouts / theirs:,.0f} a second", ours, theirs, 10)


class Stopwatch(Event):
    """Notes the longest that it goes unasked, which is how long a stop could take."""

    longest, last = 0.0, 0.0

    def is_set(self) -> bool:
        self.longest, self.last = max(self.longest, thread_time() - self.last), thread_time()
        return False

    def watch(self, position: Position, playouts: int) -> None:
        self.last = thread_time()
        analyse(ULTIMATE, position, self, playouts)
        self.is_set()


def limits(rng: Random, games: int = 100) -> None:
    heading("The longest wait for a stop, and the cost of ttt move")
    stopwatch = Stopwatch()
    stopwatch.watch(ULTIMATE.start, HARD_PLAYOUTS)
    for _ in range(games):
        position = ULTIMATE.start
        while not position.outcome:
            stopwatch.watch(position, 1)
            position = position.after(rng.choice(position.legal_moves()))
    note(f"stopping, in {games} random games", f"{stopwatch.longest * 1000:.1f} ms")
    for opponent in ("mcts-1", "hard", f"mcts-{MAX_PLAYOUTS}"):
        arguments = [*TTT, "move", "--game", "ultimate", "--difficulty", opponent]
        command = subprocess.Popen(arguments, stdout=subprocess.DEVNULL)
        _, command.returncode, usage = os.wait4(command.pid, 0)
        if command.returncode:
            raise SystemExit(f"{opponent} made no move.")
        note(opponent, f"{usage.ru_utime + usage.ru_stime:.2f} s")
    # A child's peak is never below this process's size, so only the last tells anything.
    note("its peak memory", f"{usage.ru_maxrss / 1024:.0f} MB")


def points_of_first(players: tuple[Player, Player]) -> float:
    moves, position = (), ULTIMATE.start
    while not position.outcome:
        moves += (players[position.turn](moves),)
        position = ULTIMATE.play(position, moves[-1])
    return points_for(Side.FIRST, position)


def points_for(side: Side, end: Position) -> float:
    return 0.5 if end.outcome.winner is None else float(end.outcome.winner is side)


def match(rng: Random, games: int, playouts: int, odds: int, target: float) -> None:
    """After each game the peer's playouts are set afresh, to keep its time at `odds` times ours."""
    ours, peer, results = Ours(playouts, rng), Peer(playouts * odds // 10, rng), Counter()
    peer_effort = 0
    for game in range(games):
        moves_before = peer.moves
        if game % 2:
            results[1 - points_of_first((peer, ours))] += 1
        else:
            results[points_of_first((ours, peer))] += 1
        peer_effort += peer.playouts * (peer.moves - moves_before)
        # A little over, so that noise does not leave the peer short.
        allowance = 1.03 * odds * ours.seconds / ours.moves
        peer.playouts = round(allowance * peer_effort / peer.seconds)
    share = (results[1] + results[0.5] / 2) / games
    mine, theirs = ours.seconds / ours.moves, peer.seconds / peer.moves
    note(
        f"{mine * 1000:.1f} ms against {theirs * 1000:.1f} ms ({theirs / mine:.1f}×)",
        f"won {results[1]}, drew {results[0.5]}, lost {results[0]}: {share:.1%}  "
        f"{'ok' if share >= target else 'MISSED'} (≥ {target:.0%})",
    )


def forecasts(rng: Random, playouts: int) -> Iterator[tuple[bool, float, float]]:
    """Of one game of self-play: whether a move was the best, its chance, and what it scored.

    One move of the game is picked at random. It and those after it are reported, as only they
    are followed by best play.
    """
    position, deviation, shown = ULTIMATE.start, rng.randrange(50), []
    while not position.outcome:
        if position.ply < deviation:
            position = position.after(our_move(playouts // 20, rng, position))
            continue
        analysis = analyse(ULTIMATE, position, playouts=playouts, seed=rng.getrandbits(32))
        option = rng.choice(analysis.options if position.ply == deviation else analysis.best)
        if isinstance(option, Estimated):
            shown.append((option in analysis.best, option.chance, position.turn))
        position = position.after(option.move)
    return ((best, chance, points_for(side, position)) for best, chance, side in shown)


def calibration(rng: Random, games: int, playouts: int) -> None:
    heading(f"What moves scored, by the chance shown, in {games} games at {playouts:,} playouts")
    scores = defaultdict(list)
    for _ in range(games):
        for best, chance, score in forecasts(rng, playouts):
            scores[round(chance, 1), best].append(score)
    for chance in sorted({chance for chance, _ in scores}):
        figures = (
            f"{name} {fmean(points):4.0%} of {len(points):5}"
            for name, best in (("best moves", True), ("others", False))
            if (points := scores[chance, best])
        )
        note(f"about {chance:.0%}", "   ".join(figures))


def main(
    seed: int | None = None,
    games: int = 100,
    playouts: int = 2_000,
    self_play: int = 1_000,
    analysed: int = 10_000,
) -> None:
    seed = randrange(10**6) if seed is None else seed
    rng = Random(seed)
    heading(f"Ultimate's engine against OpenSpiel, seed {seed}")
    our_move(1, rng, ULTIMATE.start)  # Loads the engine.
    with scratch_home():
        limits(rng)
    speed(rng)
    if games:
        heading(f"{games} games with sides alternating, by mean CPU time a move")
        match(rng, games, playouts, odds=1, target=0.9)
        match(rng, games, playouts, odds=40, target=0.5)
    if self_play:
        calibration(rng, self_play, analysed)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int)
    parser.add_argument("--games", type=int, default=100, help="games in each match")
    parser.add_argument("--playouts", type=int, default=2_000, help="ours, a move, in the matches")
    parser.add_argument("--self-play", type=int, default=1_000, help="games that test the chances")
    parser.add_argument("--analysed", type=int, default=10_000, help="playouts behind each chance")
    main(**vars(parser.parse_args()))
