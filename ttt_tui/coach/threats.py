"""What anyone can see on the board without searching: wins on offer, threats and forks."""

from typing import Literal, NamedTuple

from ttt_tui.rules import SIDES, Cell, Game, Move, Position, Side

Parity = Literal["odd", "even"]


class Threat(NamedTuple):
    """An empty cell that would win the game for a side, whether it can be played yet or not."""

    side: Side
    cell: Cell
    parity: Parity | None
    """Of its row, where pieces fall. That tends to decide who gets the cell in the end."""


def threats(game: Game, position: Position) -> list[Threat]:
    if position.outcome:
        return []
    return [
        Threat(side, cell, parity_of(game, cell) if game.gravity else None)
        for side in SIDES
        for cell in sorted(position.threats(side))
    ]


def row_of(game: Game, cell: Cell) -> int:
    """Counted from 1 at the bottom, as players of games with gravity do."""
    return game.rows - cell // game.columns


def parity_of(game: Game, cell: Cell) -> Parity:
    return "odd" if row_of(game, cell) % 2 else "even"


def winning_moves(position: Position, side: Side) -> list[Move]:
    """The moves on offer with which `side` would win, were it their turn."""
    return sorted(move for move in position.legal_moves() if position.wins(side, move))


def is_fork(position: Position, move: Move) -> bool:
    """Whether a move makes two threats at once, and no reply meets them both."""
    side, after = position.turn, position.after(move)
    return len(winning_moves(after, side)) > 1 and all(
        winning_moves(after.after(reply), side) for reply in after.legal_moves()
    )


def forks(position: Position) -> list[Move]:
    return sorted(move for move in position.legal_moves() if is_fork(position, move))
