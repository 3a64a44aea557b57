"""The ways of choosing a move that work in every game, from random play to a full search."""

from random import Random
from threading import Event

from ttt_tui.analysis.analyser import best_moves, likeliest_moves
from ttt_tui.rules import Game, Move, Position
from ttt_tui.threats import loses_at_once, winning_moves


def easy(position: Position, rng: Random, stop: Event) -> Move:
    """Play at random."""
    return rng.choice(position.legal_moves())


def normal(game: Game, position: Position, rng: Random, stop: Event) -> Move:
    """Take a win, else stop a loss, else play at random."""
    moves = position.legal_moves()
    if game.must_block:
        saves = winning_moves(position, position.turn.other)
    else:
        saves = [move for move in moves if not loses_at_once(position, move)]
    return rng.choice(winning_moves(position, position.turn) or saves or moves)


def minimax(game: Game, depth: int | None, position: Position, rng: Random, stop: Event) -> Move:
    """Pick among the best moves, looking `depth` plies ahead or, without one, to the end."""
    return rng.choice(best_moves(game, position, stop, depth))


def monte_carlo(game: Game, playouts: int, position: Position, rng: Random, stop: Event) -> Move:
    """Pick the move that does best in so many playouts."""
    moves = position.legal_moves()
    if len(moves) == 1:
        return moves[0]
    return rng.choice(likeliest_moves(game, position, stop, playouts, seed=rng.getrandbits(32)))
