"""The rules of tic-tac-toe."""

from typing import NamedTuple

from ttt_tui.rules import DRAW, SIDES, Cell, Move, Outcome, Side

LINES = (
    (0, 1, 2), (3, 4, 5), (6, 7, 8),
    (0, 3, 6), (1, 4, 7), (2, 5, 8),
    (0, 4, 8), (2, 4, 6),
)  # fmt: skip
CENTRE_CORNERS_EDGES = (4, 0, 2, 6, 8, 1, 3, 5, 7)
PARTNERS = [
    [tuple(other for other in line if other != cell) for line in LINES if cell in line]
    for cell in range(9)
]
"""For each cell, the pairs of cells that make a line with it."""


class TicTacToe(NamedTuple):
    """A 3×3 position. A move is the cell that it fills."""

    cells: tuple[Side | None, ...] = (None,) * 9
    ply: int = 0
    outcome: Outcome | None = None

    @property
    def turn(self) -> Side:
        return SIDES[self.ply % 2]

    def legal_moves(self) -> tuple[Move, ...]:
        if self.outcome:
            return ()
        cells = self.cells
        return tuple([cell for cell in CENTRE_CORNERS_EDGES if cells[cell] is None])

    def cell_for(self, move: Move) -> Cell:
        return move

    def wins(self, side: Side, move: Move) -> bool:
        return bool(self._lines_made(side, move))

    def threats(self, side: Side) -> frozenset[Cell]:
        empty = (cell for cell, owner in enumerate(self.cells) if owner is None)
        return frozenset(cell for cell in empty if self.wins(side, cell))

    def after(self, move: Move) -> "TicTacToe":
        side, ply = self.turn, self.ply + 1
        cells = (*self.cells[:move], side, *self.cells[move + 1 :])
        if line := self._lines_made(side, move):
            return TicTacToe(cells, ply, Outcome(side, frozenset(line)))
        return TicTacToe(cells, ply, DRAW if ply == 9 else None)

    def _lines_made(self, side: Side, move: Move) -> tuple[Cell, ...]:
        cells = self.cells
        made: tuple[Cell, ...] = ()
        for one, other in PARTNERS[move]:
            if cells[one] is side is cells[other]:
                made += (move, one, other)
        return made
