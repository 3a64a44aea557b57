"""What there is to draw, and in which colours."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Protocol, Self

from textual.color import Color
from textual.geometry import Size

from ttt_tui.match import Mark
from ttt_tui.rules import Cell, Game, Move
from ttt_tui.tui.board.canvas import Block

Tone = Literal["good", "even", "bad"]
LAST, WINNING, BEST = "•", "★", "◆"


class Note(NamedTuple):
    """Words on the cell that a move would fill."""

    lines: tuple[str, ...]
    short: str
    """At most three columns, for where the lines do not fit."""
    tone: Tone = "even"
    heat: float = 0
    """From 0 to 1: how strongly to tint the cell."""


class Tile(NamedTuple):
    """One cell of the board."""

    mark: Mark | None = None
    preview: Mark | None = None
    digit: str = ""
    cursor: bool = False
    last: bool = False
    winning: bool = False
    faded: bool = False
    arrival: float = 1
    """How far, from 0 to 1, the piece has come into view."""
    note: Note | None = None


class Scene(NamedTuple):
    game: Game
    tiles: list[Tile]
    digits: Mapping[Move, str]
    """The moves on offer."""


class Palette(NamedTuple):
    paper: Color
    text: Color
    accent: Color
    x: Color
    o: Color
    good: Color
    bad: Color
    symbols: tuple[str, str]
    plain: bool
    """Whether the terminal shows no colour."""

    @classmethod
    def of(cls, variables: Mapping[str, str], symbols: tuple[str, str], plain: bool) -> Self:
        names = ("background", "foreground", "primary", "mark-x", "mark-o", "success", "error")
        paper, text, accent, x, o, good, bad = (Color.parse(variables[name]) for name in names)
        return cls(paper, text, accent, x, o, good, bad, symbols, plain)

    @property
    def dim(self) -> Color:
        return self.paper.blend(self.text, 0.45)

    def ink(self, mark: Mark) -> Color:
        return self.x if mark == "X" else self.o

    def symbol(self, mark: Mark) -> str:
        return self.symbols[mark == "O"]

    def tone(self, tone: Tone) -> Color:
        return {"good": self.good, "even": self.text, "bad": self.bad}[tone]


def odd(size: int) -> int:
    """Round down to a size that has a middle row or column."""
    return size - 1 + size % 2


class Look(Protocol):
    """A way to draw a board."""

    def fit(self, game: Game, space: Size) -> Size:
        """The size of the largest tile with which the board fits."""

    def draw(self, scene: Scene, tile: Size, palette: Palette) -> list[list[Block]]:
        """Rows of blocks. An unchanged block is the very same object as last time."""

    def cell_of(self, game: Game, row: int, column: int) -> Cell | None:
        """The cell that a block stands for."""
