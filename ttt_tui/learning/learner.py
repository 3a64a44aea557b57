"""What every learner can do, whatever its method."""

from abc import ABC, abstractmethod
from random import Random
from threading import Event
from typing import NamedTuple, Protocol

from ttt_tui.errors import TttError
from ttt_tui.match import Match, Player
from ttt_tui.rules import Game, Move, Position
from ttt_tui.storage.memory import Memory

MAX_RATE = 100


class DamagedMemory(TttError):
    """What is stored of a learner cannot be used, and only a reset may replace it."""


class Teaching(NamedTuple):
    """What a teacher may change about self-play."""

    explore: float
    """The share of its moves that it makes at random, from 0 to 1."""
    rate: float = 1
    """How far a game moves it, as a multiple of the usual."""


class Trainer(Protocol):
    """Plays one learner against itself."""

    def play(self, games: int, teaching: Teaching, stop: Event) -> None:
        """Play and learn from so many games, or from fewer if it is stopped."""

    def last_game(self) -> Match: ...


class Learner(ABC):
    """An opponent that starts with nothing but the rules, and improves by its games' results."""

    usual_teaching: Teaching
    usual_games: int
    """How many games of self-play make it as good as it gets, or nearly."""

    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name = game, name
        self.games = 0
        """How many it has learnt from."""

    @property
    def both_players(self) -> tuple[Player, Player]:
        return Player("", "X", self.name), Player("", "O", self.name)

    @abstractmethod
    def choose(self, position: Position, rng: Random, stop: Event) -> Move:
        """The learner as an opponent."""

    @abstractmethod
    def opinions(self, position: Position, stop: Event) -> dict[Move, float]:
        """What it thinks of each legal move, in its own unit. More is better."""

    @abstractmethod
    def trainer(self, rng: Random) -> Trainer: ...

    def study(self, match: Match) -> dict[int, float]:
        """Learn from a finished match. Returns how its opinion of each of its moves changed."""
        if not match.position.outcome:  # A resignation proves nothing about the moves.
            return {}
        played = range(match.start_ply, len(match.moves))
        own = [ply for ply in played if match.players[ply % 2].opponent == self.name]
        before = {ply: self._opinion_of(match, ply) for ply in own}
        self._learn_from(match, own)
        self.games += 1
        return {ply: self._opinion_of(match, ply) - before[ply] for ply in own}

    @abstractmethod
    def memory(self) -> Memory:
        """A copy of all that it knows."""

    @abstractmethod
    def check(self, memory: Memory) -> None:
        """Raise `ValueError` unless this could be its memory."""

    @abstractmethod
    def recall(self, memory: Memory) -> None:
        """Know this memory, and nothing else."""

    @abstractmethod
    def merged(self, base: Memory, theirs: Memory) -> Memory:
        """One memory from what it and another process have each learnt since `base`."""

    @abstractmethod
    def _learn_from(self, match: Match, own_plies: list[int]) -> None: ...

    def _opinion_of(self, match: Match, ply: int) -> float:
        return self.opinions(match.positions[ply], Event())[match.moves[ply]]
