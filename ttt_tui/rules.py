"""What every game has in common: two sides, positions, outcomes and the names of moves."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import Any, NamedTuple, Protocol, Self

from ttt_tui.errors import IllegalMove, MalformedMove
from ttt_tui.notation import names_in

Move = int
"""Counted from 0. Its name, which people see and type, is the number one higher."""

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
    """How a game ended: the winner and the cells of every line that decided it, or neither."""

    winner: Side | None
    cells: frozenset[Cell] = frozenset()


DRAW = Outcome(None)


class Position(Protocol):
    """An immutable, hashable board. The sides take turns, and each move fills one cell."""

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

    def threats(self, side: Side) -> frozenset[Cell]:
        """The empty cells that would win the game for `side`, playable now or not."""

    def after(self, move: Move) -> Self:
        """The position after a move that is known to be legal; `Game.play` checks first."""


class NestedPosition(Position, Protocol):
    """A position of a game that is played on a 3×3 grid of small boards."""

    @property
    def boards(self) -> tuple[Outcome | None, ...]:
        """How each small board ended, or None while it is open."""

    def sends_to(self, move: Move) -> list[int]:
        """The small boards that a legal move leaves to the other side, if the game goes on."""


NESTED_MOVES = tuple(10 * board + cell for board in range(1, 10) for cell in range(9))
"""The moves whose names are two digits from 1 to 9: a small board, and then its cell."""


def move_of(board: int, cell: int) -> Move:
    """The move in a cell of a small board, both counted from 0."""
    return 10 * (board + 1) + cell


def board_and_cell(move: Move) -> tuple[int, int]:
    return divmod(move - 10, 10)


def boards_in_play(position: Position) -> list[int]:
    """The small boards in which the side to move may play."""
    return sorted({board_and_cell(move)[0] for move in position.legal_moves()})


class Rung(NamedTuple):
    """One step of a game's ladder."""

    opponent: str
    rating: int
    unbeatable: bool = False
    """Whether it plays a drawn game perfectly, so that a draw is the most to be had."""


class Game(NamedTuple):
    """All that sets one game apart. It names its engines, which load only when they are used."""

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
    line: int = 3
    """How many in a row decide it."""
    nested: bool = False
    """Whether its positions are `NestedPosition`s, and its moves `NESTED_MOVES`."""
    must_block: bool = False
    """Whether the only answer to a move that would win is to play it first."""
    draws_when_full: bool = False
    """Whether only a full board is a draw, which tells how far off a draw is."""
    solver: str | None = None
    """The module that gives exact values, if the game is too large for the plain search."""
    estimator: str | None = None
    """The module that gives chances, if the game is too large to solve. It brings `mcts-N`."""
    deepest: int = 9
    """The last of the opponents `depth-1`, `depth-2` and so on."""
    specialists: tuple[str, ...] = ()
    """The opponents that this game has beyond the usual ones and its learners."""
    learners: tuple[str, ...] = ()
    ladder: tuple[Rung, ...] = ()
    """The opponents to beat in turn, the weakest first. Levels count from 1."""
    off_ladder: tuple[Rung, ...] = ()
    """The measured ratings of other opponents."""

    @property
    def size(self) -> int:
        return self.rows * self.columns

    @property
    def moves(self) -> Sequence[Move]:
        """Every move of the game, in the order of their names."""
        return NESTED_MOVES if self.nested else range(self.columns if self.gravity else self.size)

    @property
    def width(self) -> int:
        """The number of digits in the name of each move."""
        return len(name_of(self.moves[-1]))

    @property
    def is_exact(self) -> bool:
        """Whether analysis proves the value of every move."""
        return self.estimator is None

    def move_at(self, cell: Cell) -> Move:
        """The move that a cell belongs to."""
        row, column = divmod(cell, self.columns)
        if self.nested:
            return move_of(row // 3 * 3 + column // 3, row % 3 * 3 + column % 3)
        return column if self.gravity else cell

    def parse(self, text: str) -> tuple[Move, ...]:
        """Read moves as people write them, such as `519`, `5 1 9` or `1. X5 O1 2. X9`."""
        names = names_in(text, self.width, gravity=self.gravity)
        moves = {name_of(move): move for move in self.moves}
        for number, name in enumerate(names, 1):
            if name not in moves:
                raise self._no_such_move(number, name)
        return tuple(moves[name] for name in names)

    def play(self, position: Position, move: Move) -> Position:
        """The position after a move, or an error that says why there is none."""
        if move in position.legal_moves():
            return position.after(move)
        number, name = position.ply + 1, name_of(move)
        if move not in self.moves:
            raise self._no_such_move(number, name)
        if position.outcome:
            raise IllegalMove("game_over", number=number, move=name)
        if self.nested and (board := board_and_cell(move)[0]) not in boards_in_play(position):
            only, *others = boards_in_play(position)
            reason, named = ("board_closed", board) if others else ("wrong_board", only)
            raise IllegalMove(reason, number=number, move=name, board=named + 1)
        raise IllegalMove("column_full" if self.gravity else "cell_taken", number=number, move=name)

    def positions(self, moves: Iterable[Move]) -> tuple[Position, ...]:
        """The empty board, then the position after each move, which is checked."""
        return tuple(accumulate(moves, self.play, initial=self.start))

    def position_after(self, moves: Iterable[Move]) -> Position:
        return self.positions(moves)[-1]

    def _no_such_move(self, number: int, name: str) -> MalformedMove:
        if self.nested:
            return MalformedMove("no_such_pair", number=number, move=name)
        return MalformedMove("no_such_move", number=number, move=name, last=len(self.moves))


def name_of(*moves: Move) -> str:
    """Write moves as people read them: each one's number plus one, with nothing between."""
    return "".join(str(move + 1) for move in moves)
