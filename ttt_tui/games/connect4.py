"""The rules of Connect 4.

A set of cells is an integer with one bit a cell. Each column has a spare bit on top, so that
shifting a set along a line never wraps into the next column:

     6 13 20 27 34 41 48   spare
     5 12 19 26 33 40 47
     …
     0  7 14 21 28 35 42
"""

from typing import NamedTuple

from ttt_tui.rules import DRAW, SIDES, Cell, Game, Move, Outcome, Rung, Side

ROWS, COLUMNS = 6, 7
STRIDE = ROWS + 1
STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)
"""The shifts that lead up, right, and along both diagonals."""
CENTRE_OUT = (3, 2, 4, 1, 5, 0, 6)

BOTTOM = [1 << column * STRIDE for column in range(COLUMNS)]
COLUMN = [bottom * ((1 << ROWS) - 1) for bottom in BOTTOM]
TOP = [bottom << ROWS - 1 for bottom in BOTTOM]
BITS = [top >> row for row in range(ROWS) for top in TOP]
"""The bit of each cell, from the top left."""
BOTTOM_ROW = sum(BOTTOM)
BOARD = sum(COLUMN)
ODD_ROWS = BOTTOM_ROW * 0b010101


class Connect4(NamedTuple):
    """A 7×6 position. A move is a column."""

    mover: int = 0
    """The discs of the side to move."""
    waiter: int = 0
    """The discs of the other side."""
    ply: int = 0
    outcome: Outcome | None = None

    @property
    def turn(self) -> Side:
        return SIDES[self.ply % 2]

    @property
    def cells(self) -> tuple[Side | None, ...]:
        turn, other = self.turn, self.turn.other
        return tuple(
            turn if self.mover & bit else other if self.waiter & bit else None for bit in BITS
        )

    def legal_moves(self) -> tuple[Move, ...]:
        if self.outcome:
            return ()
        filled = self.mover | self.waiter
        return tuple([column for column in CENTRE_OUT if not filled & TOP[column]])

    def cell_for(self, move: Move) -> Cell:
        return BITS.index(self._landing(move))

    def wins(self, side: Side, move: Move) -> bool:
        discs = self.mover if side is self.turn else self.waiter
        return bool(_fours(discs | self._landing(move)))

    def threats(self, side: Side) -> frozenset[Cell]:
        discs = self.mover if side is self.turn else self.waiter
        return _cells(_threats(discs) & ~(self.mover | self.waiter))

    def after(self, move: Move) -> "Connect4":
        discs, ply = self.mover | self._landing(move), self.ply + 1
        if fours := _fours(discs):
            return Connect4(self.waiter, discs, ply, Outcome(self.turn, _cells(fours)))
        return Connect4(self.waiter, discs, ply, DRAW if ply == ROWS * COLUMNS else None)

    def _landing(self, column: Move) -> int:
        # The carry runs up the column and stops in its first empty cell.
        return ((self.mover | self.waiter) + BOTTOM[column]) & COLUMN[column]


def _cells(bits: int) -> frozenset[Cell]:
    return frozenset([cell for cell, bit in enumerate(BITS) if bits & bit])


def _fours(discs: int) -> int:
    """The discs that are part of four in a line."""
    fours = 0
    for step in STEPS:
        pairs = discs & discs >> step
        if starts := pairs & pairs >> 2 * step:
            starts |= starts << step
            fours |= starts | starts << 2 * step
    return fours


def _threats(discs: int) -> int:
    """The cells that would complete four in a line, whether empty or not."""
    threats = discs << 1 & discs << 2 & discs << 3
    for step in STEPS[1:]:
        before, behind = discs << step, discs >> step
        threats |= before & discs << 2 * step & (behind | discs << 3 * step)
        threats |= behind & discs >> 2 * step & (before | discs >> 3 * step)
    return threats


CENTRE = COLUMN[3]
MIDDLE = COLUMN[2] | COLUMN[3] | COLUMN[4]
HEART = (BOARD ^ COLUMN[0] ^ COLUMN[6]) & BOTTOM_ROW * 0b011110


def _centrality(discs: int) -> int:
    centre, middle, heart = discs & CENTRE, discs & MIDDLE, discs & HEART
    return 3 * centre.bit_count() + 2 * middle.bit_count() + 2 * heart.bit_count()


def evaluate(position: Connect4) -> int:
    """Favour central discs, which lie on more lines, and cells that would complete a four.

    As the board fills, the odd rows tend to fall to the first side and the even rows to the
    second. So a threat on one's own rows counts for more, unless it sits on one of the other's.
    """
    mover, waiter, ply, _ = position
    filled = mover | waiter
    out_of_reach = BOARD & ~(filled | filled + BOTTOM_ROW)  # Any other threat is blocked at once.
    mine, theirs = _threats(mover) & out_of_reach, _threats(waiter) & out_of_reach
    my_rows = ODD_ROWS << ply % 2
    my_best, their_best = mine & my_rows & ~(theirs << 1), theirs & ~my_rows & ~(mine << 1)
    return (
        _centrality(mover)
        - _centrality(waiter)
        + 8 * (mine.bit_count() - theirs.bit_count())
        + 24 * (my_best.bit_count() - their_best.bit_count())
    )


CONNECT4 = Game(
    "connect4",
    Connect4(),
    ROWS,
    COLUMNS,
    evaluate,
    gravity=True,
    slack=60,
    must_block=True,
    solver="ttt_tui.analysis.connect4",
    ladder=(
        Rung("easy", 400),
        Rung("normal", 800),
        Rung("depth-2", 1000),
        Rung("depth-3", 1200),
        Rung("depth-5", 1400),
        Rung("depth-7", 1600),
        Rung("depth-9", 1800),
        Rung("hard", 2200),
    ),
)
