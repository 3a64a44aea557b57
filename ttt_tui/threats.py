"""What anyone can see on the board without searching: wins on offer, threats and forks."""

from typing import Literal

from ttt_tui.rules import Cell, Move, Position, Side

Parity = Literal["odd", "even"]


def parity_of(row: int) -> Parity:
    """Return whether a row is odd or even, which tends to decide who gets a cell there."""
    return "odd" if row % 2 else "even"


def rows_of(side: Side) -> Parity:
    """Return the rows that a side tends to get where pieces fall, as the board fills up."""
    return "odd" if side is Side.FIRST else "even"


def winning_moves(position: Position, side: Side) -> list[Move]:
    """Return the moves on offer with which `side` would win, were it their turn."""
    return [move for move in position.legal_moves() if position.wins(side, move)]


def winning_cells(position: Position, side: Side) -> list[Cell]:
    """Return the cells that those moves would fill."""
    return [position.cell_for(move) for move in sorted(winning_moves(position, side))]


def loses_at_once(position: Position, move: Move) -> bool:
    """Return whether the other side can answer this move by winning, or has won by it."""
    after = position.after(move)
    if after.outcome:
        return after.outcome.winner is after.turn
    return any(after.wins(after.turn, reply) for reply in after.legal_moves())


def is_cornered(position: Position) -> bool:
    """Return whether every move lets the other side win at once."""
    moves = position.legal_moves()
    return bool(moves) and all(loses_at_once(position, move) for move in moves)


def new_threats(position: Position, move: Move) -> set[Cell]:
    """Return the threats that a move adds for the side that plays it, within reach or not."""
    return {*position.after(move).threats(position.turn) - position.threats(position.turn)}


def threats_made(position: Position, move: Move) -> int:
    """Return how many ways to win at once a move leaves for the side that plays it."""
    return len(winning_moves(position.after(move), position.turn))
