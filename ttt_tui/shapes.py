"""The three shapes that a board can have, which differ in what a move picks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from ttt_tui.errors import IllegalMove, MalformedMove
from ttt_tui.notation import columns_in
from ttt_tui.rules import (
    Cell,
    Move,
    NestedPosition,
    Position,
    Shape,
    Side,
    board_and_cell,
    cell_at,
    move_of,
    name_of,
)

SQUARES = (
    "top_left", "top", "top_right",
    "left", "centre", "right",
    "bottom_left", "bottom", "bottom_right",
)  # fmt: skip
BAND = 3
"""How many columns make a neighbourhood."""


class CellGrid(Shape):
    """A board on which a move picks a cell, as in tic-tac-toe."""

    kind = "cell"

    @property
    def moves(self) -> Sequence[Move]:
        return range(self.size)

    def move_at(self, cell: Cell) -> Move:
        return cell

    def place_of(self, move: Move) -> tuple[str, dict[str, int]]:
        has_names = self.rows == self.columns == 3
        return (SQUARES[move], {}) if has_names else ("cell", {"cell": move + 1})


class ColumnGrid(Shape):
    """A board on which a move picks a column, down which the piece falls, as in Connect 4."""

    kind = "column"

    @property
    def moves(self) -> Sequence[Move]:
        return range(self.columns)

    def move_at(self, cell: Cell) -> Move:
        return cell % self.columns

    def place_of(self, move: Move) -> tuple[str, dict[str, int]]:
        return "column", {"column": move + 1}

    def row_of(self, cell: Cell) -> int:
        return self.rows - cell // self.columns

    def neighbourhood(self, cell: Cell) -> frozenset[Cell]:
        # Bands overlap and are fixed, so that a cell is not always in the middle of its band.
        first = min(max(cell % self.columns - 1, 0) // 2 * 2, self.columns - BAND)
        return frozenset(c for c in range(self.size) if first <= c % self.columns < first + BAND)

    def names_in(self, text: str) -> list[str]:
        return columns_in(text)

    def illegal_move(self, position: Position, move: Move) -> IllegalMove:
        return IllegalMove("column_full", number=position.ply + 1, move=name_of(move))


NESTED_MOVES = tuple(move_of(board, cell) for board in range(9) for cell in range(9))


@dataclass(frozen=True, init=False)
class NestedGrid(Shape):
    """Nine small boards of nine cells, as in Ultimate. Its positions are `NestedPosition`s.

    A move's name has two digits: the small board, and then the cell.
    """

    kind = "nested"

    def __init__(self) -> None:
        super().__init__(rows=9, columns=9)

    @property
    def moves(self) -> Sequence[Move]:
        return NESTED_MOVES

    def move_at(self, cell: Cell) -> Move:
        row, column = divmod(cell, self.columns)
        return move_of(row // 3 * 3 + column // 3, row % 3 * 3 + column % 3)

    def first_cell_of(self, move: Move) -> Cell:
        return cell_at(*board_and_cell(move))

    def place_of(self, move: Move) -> tuple[str, dict[str, int]]:
        board, cell = board_and_cell(move)
        return "in_board", {"cell": cell + 1, "board": board + 1}

    def small_board_of(self, cell: Cell) -> int:
        return board_and_cell(self.move_at(cell))[0]

    def surroundings(self, gaps: set[Cell], held: set[Cell], length: int) -> frozenset[Cell]:
        boards = map(self.small_board_of, gaps)
        return frozenset(cell_at(board, cell) for board in boards for cell in range(9))

    def small_boards_in_play(self, position: Position) -> list[int]:
        return sorted({board_and_cell(move)[0] for move in position.legal_moves()})

    def boards_won(self, position: Position, side: Side) -> list[int]:
        endings = enumerate(cast(NestedPosition, position).boards)
        return [board for board, ending in endings if ending and ending.winner is side]

    def sends_to(self, position: Position, move: Move) -> list[int]:
        return sorted(cast(NestedPosition, position).sends_to(move))

    def malformed_move(self, number: int, name: str) -> MalformedMove:
        return MalformedMove("no_such_pair", number=number, move=name)

    def illegal_move(self, position: Position, move: Move) -> IllegalMove:
        board, in_play = board_and_cell(move)[0], self.small_boards_in_play(position)
        if board in in_play:
            return super().illegal_move(position, move)
        only, *others = in_play
        reason, named = ("board_closed", board) if others else ("wrong_board", only)
        return IllegalMove(reason, number=position.ply + 1, move=name_of(move), board=named + 1)
