"""What every game has in common: two sides, positions, outcomes and the names of moves."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from itertools import accumulate
from typing import Any, NamedTuple, Protocol, Self

from ttt_tui.errors import IllegalMove, MalformedMove

Move = int
"""Counted from 0. People see and type the digit one higher."""

Cell = int
"""Counted from 0 at the top left, row by row."""


class Side(IntEnum):
    """Who moves first and who second. Marks and names belong to the players."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Side":
        return SIDES[1 - self]


SIDES = tuple(Side)


class Outcome(NamedTuple):
    """How a game ended: the winner and the cells of every winning line, or neither."""

    winner: Side | None
    cells: frozenset[Cell] = frozenset()


DRAW = Outcome(None)


class Position(Protocol):
    """An immutable, hashable board. Each move fills one cell, and a draw is a full board."""

    @property
    def cells(self) -> tuple[Side | None, ...]: ...

    @property
    def ply(self) -> int:
        """The number of moves played."""

    @property
    def turn(self) -> Side: ...

    @property
    def outcome(self) -> Outcome | None: ...

    def __hash__(self) -> int: ...

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves on offer, the most promising first."""

    def cell_for(self, move: Move) -> Cell:
        """The cell that a legal move would fill."""

    def wins(self, side: Side, move: Move) -> bool:
        """Whether `side` would win with this legal move, were it their turn."""

    def after(self, move: Move) -> Self:
        """The position after a move that is known to be legal; `Game.play` checks first."""


class Game(NamedTuple):
    """One kind of game."""

    key: str
    start: Position
    rows: int
    columns: int
    evaluate: Callable[[Any], int]
    """Guesses, within ±500, how good an unfinished position is for the side to move."""
    gravity: bool = False
    """Whether a move picks a column, down which the piece falls, rather than a cell."""
    slack: int = 0
    """How rough a guess one ply deep is. Moves this close to the best count as equal."""

    @property
    def size(self) -> int:
        return self.rows * self.columns

    @property
    def moves(self) -> range:
        return range(self.columns if self.gravity else self.size)

    def move_at(self, cell: Cell) -> Move:
        """The move that a cell belongs to."""
        return cell % self.columns if self.gravity else cell

    def parse(self, text: str) -> tuple[Move, ...]:
        """Read moves as people write them: `519`, `5 1 9`, `5,1,9` or `5-1-9`."""
        digits = [char for char in text if not (char.isspace() or char in ",-–\ufeff")]
        moves = {name_of(move): move for move in self.moves}
        for number, digit in enumerate(digits, 1):
            if digit not in moves:
                raise MalformedMove("no_such_move", number=number, move=digit, last=len(moves))
        return tuple(moves[digit] for digit in digits)

    def play(self, position: Position, move: Move) -> Position:
        """The position after a move, or an error that says why there is none."""
        if move in position.legal_moves():
            return position.after(move)
        where = {"number": position.ply + 1, "move": name_of(move)}
        if move not in self.moves:
            raise MalformedMove("no_such_move", **where, last=len(self.moves))
        if position.outcome:
            raise IllegalMove("game_over", **where)
        raise IllegalMove("column_full" if self.gravity else "cell_taken", **where)

    def positions(self, moves: Iterable[Move]) -> tuple[Position, ...]:
        """The empty board, then the position after each move, which is checked."""
        return tuple(accumulate(moves, self.play, initial=self.start))

    def position_after(self, moves: Iterable[Move]) -> Position:
        return self.positions(moves)[-1]


def name_of(*moves: Move) -> str:
    """Write moves as people read them: one digit each."""
    return "".join(str(move + 1) for move in moves)
