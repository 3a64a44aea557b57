"""What there is to draw, and in which colours."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from textual.color import Color
from textual.geometry import Offset, Region

from ttt_tui.match import Mark
from ttt_tui.rules import Cell, Game, Move
from ttt_tui.tui.board.canvas import Canvas

Tone = Literal["good", "even", "bad"]
LAST, WINNING, BEST = "•", "★", "◆"
FLAGS: Mapping[Mark, str] = {"X": "▲", "O": "△"}


class Note(NamedTuple):
    """Words on an empty cell."""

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
    flags: tuple[Mark, ...] = ()
    """Those for whom this empty cell is marked."""
    row: str = ""
    """Where pieces fall, a flag names its row, since odd and even rows differ in worth."""

    @property
    def sign(self) -> str:
        """What stands beside the mark, so that no colour is needed to single it out."""
        return WINNING if self.winning else LAST if self.last else ""


class SmallBoard(NamedTuple):
    """One of the nine boards of a nested game."""

    won: Tile | None = None
    """The large mark that covers it."""
    drawn: bool = False
    player: Mark | None = None
    """Who may play here now."""
    forced: bool = False
    """Whether they may play nowhere else."""
    numbered: bool = False
    """Whether its digit would pick it."""
    guest: Mark | None = None
    """Who could play here after the move under the cursor."""
    only: bool = False
    """Whether they would have to."""


class Scene(NamedTuple):
    """A whole board, before any look has drawn it."""

    game: Game
    tiles: list[Tile]
    digits: Mapping[Move, str]
    """The moves on offer."""
    boards: tuple[SmallBoard, ...] = ()


class Picture(NamedTuple):
    """A scene as one of the looks has drawn it."""

    canvas: Canvas
    regions: Mapping[Cell, Region]
    """Where each cell answers the mouse."""
    places: list[Region]
    """Where the things lie that make a line, row by row: the cells, or else the small boards."""

    def cell_at(self, point: Offset) -> Cell | None:
        return next(
            (cell for cell, region in self.regions.items() if region.contains_point(point)), None
        )


class Palette(NamedTuple):
    """The theme's colours and the players' symbols."""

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
    def of(cls, variables: Mapping[str, str], symbols: tuple[str, str], no_color: bool) -> Self:
        names = ("background", "foreground", "primary", "mark-x", "mark-o", "success", "error")
        paper, text, accent, x, o, good, bad = (Color.parse(variables[name]) for name in names)
        return cls(paper, text, accent, x, o, good, bad, symbols, no_color)

    @property
    def dim(self) -> Color:
        return self.paper.blend(self.text, 0.45)

    def ink(self, mark: Mark) -> Color:
        return self.x if mark == "X" else self.o

    def symbol(self, mark: Mark) -> str:
        return self.symbols[mark == "O"]

    def tone(self, tone: Tone) -> Color:
        return {"good": self.good, "even": self.text, "bad": self.bad}[tone]

    def glow(self, tone: Tone) -> Color:
        """The tint behind a note."""
        return self.accent if tone == "even" else self.tone(tone)
