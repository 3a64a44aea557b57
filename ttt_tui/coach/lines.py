"""Best play from a position onwards, and how it ends."""

from collections.abc import Sequence
from threading import Event
from typing import Literal, NamedTuple

from ttt_tui.analysis.analyser import analyse
from ttt_tui.analysis.values import Analysis, Proven
from ttt_tui.coach.hints import hint
from ttt_tui.coach.threats import is_fork, winning_moves
from ttt_tui.match import Match
from ttt_tui.rules import Cell, Game, Move, Position, Side

GLANCE = 30_000
"""The playouts for each of many positions in a row, where values are estimated."""
GUESSED_PLIES = 8
"""A line of guesses stops here, as each rests on all those before it."""


class Line(NamedTuple):
    moves: tuple[Move, ...]
    proven: bool
    """Whether every move that the coach chose was proven best."""


class Ending(NamedTuple):
    """How the winner of a line gets the last move."""

    kind: Literal["fork", "under", "plain"]
    """Two threats at once, a threat that the loser has to play under, or neither."""
    winner: Side
    cell: Cell
    """The one that the last move fills."""


def glance(game: Game, position: Position, stop: Event | None) -> Analysis:
    return analyse(game, position, stop, GLANCE)


def best_line(game: Game, position: Position, stop: Event, opening: Sequence[Move] = ()) -> Line:
    """The moves of `opening`, and then the hint for each side in turn."""
    moves, proven = list(opening), True
    for move in opening:
        position = position.after(move)
    while not position.outcome:
        analysis = glance(game, position, stop)
        if not isinstance(analysis.value, Proven):
            proven = False
            if len(moves) >= GUESSED_PLIES:
                break
        moves.append(move := hint(analysis).option.move)
        position = position.after(move)
    return Line(tuple(moves), proven)


def played_out(match: Match, moves: Sequence[Move]) -> Match:
    """The match as it would stand after these moves."""
    for move in moves:
        match = match.play(match.position.turn, move)
    return match


def ending(game: Game, position: Position, line: Line) -> Ending | None:
    """None unless the line is proven, and has a last move that wins and a reply before it."""
    before = [position]
    for move in line.moves:
        before.append(before[-1].after(move))
    outcome = before.pop().outcome
    if not (line.proven and len(before) > 1 and outcome and outcome.winner is before[-1].turn):
        return None
    winner, cell = before[-1].turn, before[-1].cell_for(line.moves[-1])
    if len(before) > 2 and is_fork(before[-3], line.moves[-3]):
        return Ending("fork", winner, cell)
    # The loser must have had no better move than this one: it was the only block, or all lose so.
    cornered, reply = before[-2], line.moves[-2]
    forced = winning_moves(cornered, winner) in ([], [reply])
    under = game.gravity and cornered.cell_for(reply) == cell + game.columns
    return Ending("under" if forced and under else "plain", winner, cell)
