"""Defines what all games share: sides, positions, outcomes, shapes and the names of moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import accumulate, product
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from ttt_tui.errors import IllegalMove, MalformedMove
from ttt_tui.notation import game_named_in, names_in

Move = int
"""A move is a number from 0. Its name, which people see and type, is that number plus one."""

Moves = tuple[Move, ...]

Cell = int
"""A cell is a number from 0 at the top left, row by row."""


class Side(IntEnum):
    """The side that moves first, or the other one. Marks and names belong to the players."""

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
    """An immutable, hashable state of a game. The sides take turns, and a move fills one cell."""

    @property
    def cells(self) -> tuple[Side | None, ...]:
        """The side whose piece is in each cell, or None for an empty one."""

    @property
    def ply(self) -> int:
        """The number of moves played."""

    @property
    def turn(self) -> Side:
        """The side to move."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    def __hash__(self) -> int: ...

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves that may be played, the most promising first."""

    def cell_for(self, move: Move) -> Cell:
        """Return the cell that a legal move would fill."""

    def wins(self, side: Side, move: Move) -> bool:
        """Return whether `side` would win with this legal move, were it their turn."""

    def threats(self, side: Side) -> frozenset[Cell]:
        """Return the empty cells that would win the game for `side`, playable now or not."""

    def after(self, move: Move) -> Self:
        """Return the position after a legal move. `Game.play` also checks the move."""


class NestedPosition(Position, Protocol):
    """A position of a game that is played on a 3×3 grid of small boards."""

    @property
    def boards(self) -> tuple[Outcome | None, ...]:
        """How each small board ended, or None while it is open."""

    def sends_to(self, move: Move) -> list[int]:
        """Return the small boards that a legal move picks for the other side, even if it wins."""


def cells_from_bits(
    bits: Iterable[int], turn: Side, mover: int, waiter: int
) -> tuple[Side | None, ...]:
    """Return a position's `cells`, from the bit of each cell and the bits of each side."""
    other = turn.other
    return tuple(turn if mover & bit else other if waiter & bit else None for bit in bits)


CENTRE = 4
"""The middle cell of a small board, and the middle one of the small boards."""


def move_of(board: int, cell: int) -> Move:
    """Return the move in a cell of a small board, both counted from 0."""
    return 10 * (board + 1) + cell


def board_and_cell(move: Move) -> tuple[int, int]:
    """Return a move's small board and its cell there, both counted from 0."""
    return divmod(move - 10, 10)


def cell_at(board: int, cell: int) -> Cell:
    """Return the place on the whole 9×9 board of a small board's cell."""
    row, column = board // 3 * 3 + cell // 3, board % 3 * 3 + cell % 3
    return 9 * row + column


@cache
def lines_on(rows: int, columns: int, length: int) -> list[tuple[Cell, ...]]:
    """Return the cells of every straight line of this length on a grid."""
    directions = (0, 1), (1, 0), (1, 1), (1, -1)
    return [
        tuple((row + step * down) * columns + column + step * right for step in range(length))
        for row, column, (down, right) in product(range(rows), range(columns), directions)
        if row + (length - 1) * down < rows and 0 <= column + (length - 1) * right < columns
    ]


@dataclass(frozen=True)
class Shape(ABC):
    """The layout of a board and the names of its moves. `shapes.py` has the three kinds."""

    kind: ClassVar[str]
    """Its name in the keys of messages, and in stylesheets."""

    rows: int
    columns: int

    def __post_init__(self) -> None:
        # Moves are typed with the keys 1 to 9, and stored with nothing between their names.
        names = [name_of(move) for move in self.moves]
        if min(self.rows, self.columns) < 1 or len(set(map(len, names))) != 1:
            raise ValueError(f"{self} must have from 1 to 9 moves, so that a digit names each")

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.rows * self.columns

    @property
    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Every move, in the order of their names."""

    @property
    def digits_per_move(self) -> int:
        """The number of digits in the name of each move."""
        return len(name_of(self.moves[-1]))

    @property
    def last_digit(self) -> int:
        """The highest digit in the name of any move."""
        return int(name_of(self.moves[-1])[-1])

    @abstractmethod
    def move_at(self, cell: Cell) -> Move:
        """Return the move that a cell belongs to."""

    def first_cell_of(self, move: Move) -> Cell:
        """Return the cell of a move or, if the move is a column, its top cell."""
        return move

    @abstractmethod
    def place_of(self, move: Move) -> tuple[str, dict[str, int]]:
        """Return what a sentence calls a move: a key of `[place]` in the messages, with values."""

    def row_of(self, cell: Cell) -> int | None:
        """Return a cell's row, counted from 1 at the floor, if pieces fall and so rows matter."""
        return None

    def small_board_of(self, cell: Cell) -> int | None:
        """Return the small board that holds a cell, counted from 0, if this board has any."""
        return None

    def neighbourhood(self, cell: Cell) -> frozenset[Cell]:
        """Return a few cells around one, which do not single it out: here, a row of three."""
        return frozenset(range(cell - cell % 3, cell - cell % 3 + 3))

    def surroundings(self, gaps: set[Cell], held: set[Cell], length: int) -> frozenset[Cell]:
        """Return some empty cells with what makes them matter: the lines that each would fill."""
        lines = lines_on(self.rows, self.columns, length)
        needs = ((line, set(line) - held) for line in lines)
        return frozenset(gaps.union(*(line for line, n in needs if len(n) == 1 and n <= gaps)))

    def small_boards_in_play(self, position: Position) -> list[int]:
        """Return the small boards in which the side to move may play, if this board has any."""
        return []

    def boards_won(self, position: Position, side: Side) -> list[int]:
        """Return the small boards that a side has won, if this board has any."""
        return []

    def sends_to(self, position: Position, move: Move) -> list[int]:
        """Return the small boards that a legal move picks for the other side, if it has any."""
        return []

    def names_in(self, text: str) -> list[str]:
        """Split a written position into names, which may yet prove to be no moves."""
        return names_in(text, self.digits_per_move)

    def parse(self, text: str) -> tuple[Move, ...]:
        """Read moves as people write them, such as `519`, `5 1 9` or `1. X5 O1 2. X9`."""
        names = self.names_in(text)
        moves = {name_of(move): move for move in self.moves}
        for number, name in enumerate(names, 1):
            if name not in moves:
                raise self.malformed_move(number, name)
        return tuple(moves[name] for name in names)

    def malformed_move(self, number: int, name: str) -> MalformedMove:
        """Return the error for a name that no move has."""
        return MalformedMove("no_such_move", number=number, move=name, last=len(self.moves))

    def illegal_move(self, position: Position, move: Move) -> IllegalMove:
        """Return the error for a move that an unfinished position does not allow."""
        return IllegalMove("cell_taken", number=position.ply + 1, move=name_of(move))


class RatedOpponent(NamedTuple):
    """A built-in opponent and its measured rating."""

    opponent: str
    rating: int
    unbeatable: bool = False
    """Whether it plays a drawn game perfectly, so that a draw is the most to be had."""


class Game(NamedTuple):
    """The description of one game: its rules, its board, its engines and its opponents.

    Engines and learners are given by name, so that they are imported only when they are used.
    """

    key: str
    start: Position
    shape: Shape
    evaluate: Callable[[Any], int]
    """Guesses, within ±500, how good an unfinished position is for the side to move."""
    slack: int = 0
    """How far below the best a move may score, one ply deep, and still count as equally good."""
    line: int = 3
    """How many pieces in a row decide the game."""
    must_block: bool = False
    """Whether the only answer to a move that would win is to play it first."""
    draws_when_full: bool = False
    """Whether only a full board is a draw, which tells how far off a draw is."""
    is_dead_draw: Callable[[Any], bool] | None = None
    """Tells that nobody can win a position any more, if the game may then go on for long."""
    offers_rules: bool = False
    """Whether a newcomer is offered its first lesson, on the rules, before a first match."""
    solver: str | None = None
    """The module that gives exact values, if the game is too large for the plain search."""
    estimator: str | None = None
    """The module that gives chances, if the game is too large to solve. It brings `mcts-N`."""
    ideas: str | None = None
    """The module that detects the ideas by which the coach explains this game."""
    deepest: int = 9
    """The highest N for which there is an opponent `depth-N`."""
    specialists: tuple[str, ...] = ()
    """The opponents that this game has beyond the usual ones and its learners."""
    learners: tuple[str, ...] = ()
    """The names of the opponents that learn."""
    learner_class: str | None = None
    """Their subclass of `Learner`, written as `module:Class`."""
    ladder: tuple[RatedOpponent, ...] = ()
    """The opponents to beat in turn, the weakest first. Levels count from 1."""
    cast: tuple[str, ...] = ()
    """The character of each level, which gives it a face and a voice."""
    off_ladder: tuple[RatedOpponent, ...] = ()
    """The measured ratings of other opponents."""

    @property
    def rows(self) -> int:
        return self.shape.rows

    @property
    def columns(self) -> int:
        return self.shape.columns

    @property
    def size(self) -> int:
        return self.shape.size

    @property
    def moves(self) -> Sequence[Move]:
        return self.shape.moves

    @property
    def is_exact(self) -> bool:
        """Whether analysis proves the value of every move."""
        return self.estimator is None

    def move_at(self, cell: Cell) -> Move:
        return self.shape.move_at(cell)

    def parse(self, text: str) -> tuple[Move, ...]:
        if (named := game_named_in(text)) not in {None, self.key}:
            raise MalformedMove("other_game", named=named, game=self.key)
        return self.shape.parse(text)

    def play(self, position: Position, move: Move) -> Position:
        """Return the position after a move, or raise an error that says why it is refused."""
        if move in position.legal_moves():
            return position.after(move)
        if move not in self.moves:
            raise self.shape.malformed_move(position.ply + 1, name_of(move))
        if position.outcome:
            raise IllegalMove("game_over", number=position.ply + 1, move=name_of(move))
        raise self.shape.illegal_move(position, move)

    def positions(self, moves: Iterable[Move]) -> tuple[Position, ...]:
        """Return the empty board and the position after each move. The moves are checked."""
        return tuple(accumulate(moves, self.play, initial=self.start))

    def position_after(self, moves: Iterable[Move]) -> Position:
        return self.positions(moves)[-1]


def name_of(*moves: Move) -> str:
    """Write moves as people read them: each one's number plus one, with nothing between."""
    return "".join(str(move + 1) for move in moves)
