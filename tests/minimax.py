"""Plain references to check the engines against."""

from functools import lru_cache
from math import inf


@lru_cache(maxsize=None, typed=True)  # Positions of two games may be equal as tuples.
def plain_options(position, depth=inf):
    """Minimax with no pruning and no scores: each move's (1, 0 or -1, plies to the end)."""
    signs = {position.turn: 1, None: 0, position.turn.other: -1}
    options = {}
    for move in position.legal_moves():
        child = position.after(move)
        if child.outcome or depth == 1:
            options[move] = (signs[child.outcome and child.outcome.winner], 1)
        else:
            sign, plies = max(plain_options(child, depth - 1).values(), key=preference)
            options[move] = (-sign, plies + 1)
    return options


def preference(option):
    sign, plies = option
    return sign, -sign * plies


def plain_best(position):
    options = plain_options(position)
    top = max(map(preference, options.values()))
    return {move for move, option in options.items() if preference(option) == top}


def random_game(game, rng):
    """The moves of a whole game."""
    now, moves = game.start, ()
    while not now.outcome:
        moves += (rng.choice(now.legal_moves()),)
        now = now.after(moves[-1])
    return moves
