"""Defines what every learner can do, whatever its method, and makes one from its name."""

from abc import ABC, abstractmethod
from pkgutil import resolve_name
from random import Random
from threading import Event
from typing import NamedTuple

from ttt_tui.errors import BadInput, TttError
from ttt_tui.match import Match, Player
from ttt_tui.rules import Game, Move, Position
from ttt_tui.storage.records import Memory

MAX_RATE = 100


class DamagedMemory(TttError):
    """An error for a stored learner that cannot be used. Only a reset may replace it."""


class Teaching(NamedTuple):
    """The settings of self-play that the user can change."""

    explore: float
    """The share of its moves that it makes at random, from 0 to 1."""
    rate: float = 1
    """How much it learns from each game, as a multiple of the usual."""


class Learner(ABC):
    """An opponent that starts with nothing but the rules, and improves by its games' results."""

    usual_teaching: Teaching
    usual_games: int
    """How many games of self-play make it as good as it gets, or nearly."""

    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name = game, name
        self.games = 0
        """The number of games that it has learnt from."""

    @property
    def both_players(self) -> tuple[Player, Player]:
        return Player("", "X", self.name), Player("", "O", self.name)

    @abstractmethod
    def choose(self, position: Position, rng: Random, stop: Event) -> Move:
        """Return the move that it plays. This method is an `Opponent`."""

    @abstractmethod
    def opinions(self, position: Position, stop: Event) -> dict[Move, float]:
        """Return what it thinks of each legal move, in its own unit. More is better."""

    @abstractmethod
    def practise(self, games: int, teaching: Teaching, rng: Random, stop: Event) -> Match | None:
        """Play itself and learn from so many games, or fewer if stopped. Return the last one."""

    def study(self, match: Match) -> dict[int, float]:
        """Learn from a finished match. Return the change in its opinion of each of its moves."""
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
        """Return a copy of all that it knows."""

    @abstractmethod
    def check(self, memory: Memory) -> None:
        """Raise `ValueError` if a memory does not fit this kind of learner."""

    @abstractmethod
    def load_memory(self, memory: Memory) -> None:
        """Replace all that it knows with a memory."""

    @abstractmethod
    def merged(self, base: Memory, theirs: Memory) -> Memory:
        """Return a memory that joins what it and another process have learnt since `base`."""

    @abstractmethod
    def _learn_from(self, match: Match, own_plies: list[int]) -> None: ...

    def _opinion_of(self, match: Match, ply: int) -> float:
        return self.opinions(match.positions[ply], Event())[match.moves[ply]]


def new_learner(game: Game, name: str) -> Learner:
    """Return one of the learners that a game's entry names, knowing nothing yet."""
    if not (game.learners and game.learner_class):
        raise BadInput("no_learner", game=game.key)
    if (proper := name.strip().lower()) not in game.learners:
        raise BadInput("unknown_choice", value=proper, choices=", ".join(game.learners))
    learner_class: type[Learner] = resolve_name(game.learner_class)
    return learner_class(game, proper)
