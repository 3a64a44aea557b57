"""The ways of choosing a move that work in every game, from random play to a full search."""

from random import Random
from threading import Event

from ttt_tui.analysis.analyser import best_moves, likeliest_moves
from ttt_tui.rules import Game, Move, Position


def easy(position: Position, rng: Random, stop: Event) -> Move:
    """Play at random."""
    return rng.choice(position.legal_moves())


def normal(game: Game, position: Position, rng: Random, stop: Event) -> Move:
    """Take a win, else stop a loss, else play at random."""
    moves = position.legal_moves()
    if game.must_block:
        saves = [move for move in moves if position.wins(position.turn.other, move)]
    else:
        saves = [move for move in moves if not _loses_at_once(position, move)]
    return rng.choice(winning_moves(position) or saves or moves)


def winning_moves(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if position.wins(position.turn, move)]


def _loses_at_once(position: Position, move: Move) -> bool:
    after = position.after(move)
    if after.outcome:
        return after.outcome.winner is after.turn
    return bool(winning_moves(after))


def minimax(game: Game, depth: int | None, position: Position, rng: Random, stop: Event) -> Move:
    """Pick among the best moves, looking `depth` plies ahead or, without one, to the end."""
    return rng.choice(best_moves(game, position, stop, depth))


def monte_carlo(game: Game, playouts: int, position: Position, rng: Random, stop: Event) -> Move:
    """Pick the move that does best in so many playouts."""
    moves = position.legal_moves()
    if len(moves) == 1:
        return moves[0]
    return rng.choice(likeliest_moves(game, position, stop, playouts, seed=rng.getrandbits(32)))
