"""The names of the opponents, and how each is made."""

from collections.abc import Callable
from functools import partial
from random import Random
from threading import Event

from ttt_tui.errors import BadInput
from ttt_tui.games.tictactoe import TICTACTOE
from ttt_tui.learning.matchbox import LEARNERS, Memory
from ttt_tui.opponents import levels
from ttt_tui.opponents.cunning import cunning
from ttt_tui.rules import Game, Move, Position

Opponent = Callable[[Position, Random, Event], Move]
"""Picks a legal move in an unfinished position. It may raise `Stopped` once the event is set."""

DEPTHS = {f"depth-{depth}": depth for depth in range(1, 10)}
DEFAULT_OPPONENT = "normal"
LEARNERS_GAME = TICTACTOE
EXACT = {"hard"}
"""The opponents that need a game's solver, where it has one."""


def _opponents(game: Game) -> dict[str, Opponent]:
    specialists = {"cunning": cunning, **{name: Memory(name).choose for name in LEARNERS}}
    return {
        "easy": levels.easy,
        "normal": levels.normal,
        "hard": partial(levels.minimax, game, None),
        **(specialists if game is LEARNERS_GAME else {}),
        **{name: partial(levels.minimax, game, depth) for name, depth in DEPTHS.items()},
    }


def opponent_names(game: Game) -> list[str]:
    return list(_opponents(game))


def check_opponent(game: Game, name: str) -> str:
    """Return an opponent's name in its proper spelling, if this game has it."""
    names = opponent_names(game)
    if (proper := name.strip().lower()) not in names:
        raise BadInput("unknown_opponent", name=name, game=game.key, choices=", ".join(names))
    return proper


def make_opponent(game: Game, name: str) -> Opponent:
    """A learner made here knows nothing. One with a memory is that memory's `choose`."""
    return _opponents(game)[check_opponent(game, name)]
