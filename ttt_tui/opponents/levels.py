"""The opponents that play the same way in every game, from random to perfect."""

from random import Random
from threading import Event

from ttt_tui.analysis.analyser import best_moves
from ttt_tui.rules import Game, Move, Position


def easy(position: Position, rng: Random, stop: Event) -> Move:
    """Play at random."""
    return rng.choice(position.legal_moves())


def normal(position: Position, rng: Random, stop: Event) -> Move:
    """Take a win, else block a loss, else play at random."""
    moves = position.legal_moves()
    wins = [move for move in moves if position.wins(position.turn, move)]
    blocks = [move for move in moves if position.wins(position.turn.other, move)]
    return rng.choice(wins or blocks or moves)


def minimax(game: Game, depth: int | None, position: Position, rng: Random, stop: Event) -> Move:
    """Pick among the best moves, looking `depth` plies ahead or, without one, to the end."""
    return rng.choice(best_moves(game, position, stop, depth))
