"""A learner that generalises: a position is worth the sum of the weights of its parts."""

from random import Random
from threading import Event
from typing import TYPE_CHECKING, cast

import numpy as np

from ttt_tui.compiled.loader import Loader
from ttt_tui.games.connect4 import Connect4
from ttt_tui.learning.learner import Learner, Teaching
from ttt_tui.learning.tuples.kernel.shapes import WEIGHTS
from ttt_tui.match import Match
from ttt_tui.rules import Game, Move, Position
from ttt_tui.storage.records import Memory
from ttt_tui.threats import winning_moves

if TYPE_CHECKING:
    from ttt_tui.learning.tuples.kernel.engine import TupleNetwork

FIRST_STEP, LAST_STEP = 0.016, 0.001
"""How far each weight moves for an error of a whole point: at first, and at the least."""
HALVING_GAMES = 1_000_000
"""After this many games the step is a half of the first, after twice as many a third, and so on."""
STUDY_STEP = 0.008
"""Games against others are few, so they do not count for less as time goes on."""
BATCH = 250
"""Games between looks at the stop event: a few milliseconds' worth."""
STORED = np.dtype("<f4")

_loader: "Loader[type[TupleNetwork]]" = Loader(f"{__package__}.kernel.engine:TupleNetwork")


class TupleLearner(Learner):
    """The Connect 4 learner, which values a position by the weights of its n-tuples."""

    usual_teaching = Teaching(explore=0.1)
    usual_games = 10_000_000

    def __init__(self, game: Game, name: str) -> None:
        super().__init__(game, name)
        self._weights = np.zeros(WEIGHTS, np.float32)

    def choose(self, position: Position, rng: Random, stop: Event) -> Move:
        """Return a winning move, or else the one that seems best, or at least a block."""
        chances, turn = self.opinions(position, stop), position.turn
        ranks = {
            move: (position.wins(turn, move), chance, position.wins(turn.other, move))
            for move, chance in chances.items()
        }
        return rng.choice([move for move in ranks if ranks[move] == max(ranks.values())])

    def opinions(self, position: Position, stop: Event) -> dict[Move, float]:
        """Return the score that it expects after each move, from 0 for a loss to 1 for a win."""
        following = {move: position.after(move) for move in position.legal_moves()}
        return {
            move: 0 if winning_moves(after, after.turn) else self.expected(after, stop)
            for move, after in following.items()
        }

    def expected(self, position: Position, stop: Event) -> float:
        """Return the score of the side that has just moved, with no look at the replies."""
        if position.outcome:
            return 0.5 if position.outcome.winner is None else 1
        return self._engine(stop).chance_after(cast(Connect4, position))

    def practise(self, games: int, teaching: Teaching, rng: Random, stop: Event) -> Match | None:
        moves: list[Move] = []
        while games and not stop.is_set():
            batch, seed = min(games, BATCH), rng.getrandbits(64)
            step = max(FIRST_STEP / (1 + self.games / HALVING_GAMES), LAST_STEP) * teaching.rate
            moves = self._engine(stop).practise(batch, teaching.explore, step, seed)
            self.games, games = self.games + batch, games - batch
        return self._played_out(moves) if moves else None

    def memory(self) -> Memory:
        return Memory(self.games, weights=self._weights.astype(STORED).tobytes())

    def check(self, memory: Memory) -> None:
        weights = np.frombuffer(memory.weights, STORED)
        if (memory.games or len(weights)) and not (
            len(weights) == WEIGHTS and np.isfinite(weights).all()
        ):
            raise ValueError("The weights do not fit the tuples.")

    def load_memory(self, memory: Memory) -> None:
        self.games = memory.games
        self._weights[:] = np.frombuffer(memory.weights, STORED) if memory.weights else 0

    def merged(self, base: Memory, theirs: Memory) -> Memory:
        """Return the mean of the weights, by games. A sum would make each correction twice."""
        here, there = self.games - base.games, theirs.games - base.games
        if there <= 0:
            return self.memory()
        share = here / (here + there)
        mean = share * self._weights + (1 - share) * np.frombuffer(theirs.weights, STORED)
        return Memory(theirs.games + here, weights=mean.astype(STORED).tobytes())

    def _learn_from(self, match: Match, own_plies: list[int]) -> None:
        """Learn from both sides' moves, as in self-play."""
        positions = match.positions[match.start_ply :]
        if not winning_moves(positions[0], positions[0].turn):
            self._engine().study(cast(list[Connect4], positions), STUDY_STEP)

    def _engine(self, stop: Event | None = None) -> "TupleNetwork":
        return _loader.get(stop)(self._weights)

    def _played_out(self, moves: list[Move]) -> Match:
        """Return a game of self-play with its last moves, which the engine leaves out."""
        match = Match.begin(self.game, self.both_players)
        while not match.outcome:
            move = moves.pop(0) if moves else self.choose(match.position, Random(0), Event())
            match = match.play(match.position.turn, move)
        return match
