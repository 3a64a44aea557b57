"""Best play from a position onwards."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from threading import Event
from typing import NamedTuple

from ttt_tui.analysis.analyser import USUAL_PLAYOUTS, analyse, analyse_best
from ttt_tui.analysis.search import WIN
from ttt_tui.analysis.values import Analysis, Option, Proven
from ttt_tui.match import Match
from ttt_tui.rules import Game, Move, Moves, Position
from ttt_tui.threats import is_cornered, loses_at_once, threats_made, winning_moves

LINE_PLAYOUTS = 30_000
"""The playouts for each position of a best line, where values are estimated."""
GUESSED_PLIES = 8
"""A line of guesses stops here, as each rests on all those before it."""


class BestLine(NamedTuple):
    """The moves that the coach expects from a position."""

    moves: tuple[Move, ...]
    proven: bool
    """Whether every move that the coach chose was proven best."""


def clearest_best(analysis: Analysis) -> Option:
    """Return the best move that a person would find most natural.

    Among equals that is one that blocks or, for a side that wins, one that makes most threats.
    """
    position, best = analysis.position, analysis.best
    if len(best) == 1:
        return best[0]

    def naturalness(option: Option) -> tuple[int, bool, int]:
        threats = threats_made(position, option.move) if option.chance == 1 else 0
        blocks = position.wins(position.turn.other, option.move)
        return threats, blocks, -position.legal_moves().index(option.move)

    return max(best, key=naturalness)


def best_line(
    game: Game, position: Position, stop: Event, opening: Sequence[Move] = ()
) -> BestLine:
    """Return the moves of `opening`, and then the best move for each side in turn."""
    moves, proven = list(opening), True
    position = positions_along(position, opening)[-1]
    while not position.outcome:
        # The first move gets as much thought as a hint, so that the two agree.
        analysis = analyse(game, position, stop, LINE_PLAYOUTS if moves else USUAL_PLAYOUTS)
        if not isinstance(analysis.value, Proven):
            proven = False
            if len(moves) >= GUESSED_PLIES:
                break
        moves.append(move := clearest_best(analysis).move)
        position = position.after(move)
    return BestLine(tuple(moves), proven)


def cornering_line(game: Game, start: Position, first: Proven, stop: Event) -> Moves:
    """Return a move that is proven to win or to lose, and best play until the loser is cornered.

    It asks the engine only where the rules alone do not show the move.
    """
    winner = start.turn if first.result == "win" else start.turn.other
    score = WIN - start.ply - (first.plies or 0)
    moves, position = [first.move], start.after(first.move)
    while (legal := position.legal_moves()) and not winning_moves(position, position.turn):
        if position.turn is winner:
            obvious = [move for move in legal if is_cornered(position.after(move))]
            obvious = sorted(obvious, key=lambda move: -threats_made(position, move))[:1]
        elif not (obvious := [move for move in legal if not loses_at_once(position, move)]):
            break
        if len(obvious) != 1:
            own_score = score if position.turn is winner else -score
            obvious = [clearest_best(analyse_best(game, position, own_score, stop)).move]
        moves.append(obvious[0])
        position = position.after(obvious[0])
    return tuple(moves)


def positions_along(position: Position, moves: Iterable[Move]) -> list[Position]:
    """Return a position, and then the position after each of these legal moves."""
    return list(accumulate(moves, lambda each, move: each.after(move), initial=position))


def played_out(match: Match, moves: Sequence[Move]) -> Match:
    """Return the match as it would stand after these moves."""
    for move in moves:
        match = match.play(match.position.turn, move)
    return match
