"""A small rectangle of characters to paint on."""

from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip

from ttt_tui.tui.board.shapes import FULL, QUARTERS, Glyph

Block = tuple[Strip, ...]
"""A finished rectangle, one strip for each row."""

DOTS = str.maketrans(QUARTERS, " ⠃⠘⠛⡄⡇⡜⡟⢠⢣⢸⢻⣤⣧⣼⣿")


@lru_cache(1024)
def pen(ink: Color, paper: Color, bold: bool = False, reverse: bool = False) -> Style:
    return Style(
        color=ink.rich_color, bgcolor=paper.rich_color, bold=bold or None, reverse=reverse or None
    )


class Canvas:
    """Later strokes cover earlier ones."""

    def __init__(self, width: int, height: int, paper: Color) -> None:
        self.width, self.height, self.paper = width, height, paper
        self._cells = [[(" ", pen(paper, paper))] * width for _ in range(height)]

    def fill(self, glyphs: list[list[Glyph]], ink: Color, solid: str = FULL) -> None:
        """Paint a rasterised shape, with `solid` as the character for its inside."""
        for row, line in zip(self._cells, glyphs, strict=True):
            for x, (char, inverted) in enumerate(line):
                if char == FULL:
                    row[x] = solid, pen(ink, ink)  # Ink behind it too: fonts leave gaps.
                elif char != " ":
                    row[x] = char, pen(ink, self.paper, reverse=inverted)

    def dot(self, glyphs: list[list[Glyph]], ink: Color) -> None:
        """Paint a shape in dots, so that it differs from a real one even without colour."""
        dotted = [[Glyph(glyph.char.translate(DOTS)) for glyph in line] for line in glyphs]
        self.fill(dotted, ink)

    def write(self, x: int, y: int, text: str, style: Style) -> None:
        width = min(cell_len(text), self.width - x)
        if width > 0:
            padding = [("", style)] * (width - 1)
            self._cells[y][x : x + width] = [(set_cell_size(text, width), style), *padding]

    def centre(self, text: str, style: Style, y: int | None = None) -> None:
        x = max(0, (self.width - cell_len(text)) // 2)
        self.write(x, (self.height - 1) // 2 if y is None else y, text, style)

    def block(self) -> Block:
        return tuple(
            Strip(
                [
                    Segment("".join([text for text, _ in run]), style)
                    for style, run in groupby(row, key=lambda cell: cell[1])
                ],
                self.width,
            )
            for row in self._cells
        )
