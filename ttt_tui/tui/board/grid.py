"""The look of a game on paper: crosses and rings between ruled lines."""

from functools import lru_cache

from rich.cells import cell_len
from textual.geometry import Size

from ttt_tui.match import Mark
from ttt_tui.rules import Cell, Game
from ttt_tui.tui.board.canvas import Block, Canvas, pen
from ttt_tui.tui.board.scene import LAST, WINNING, Note, Palette, Scene, Tile, odd
from ttt_tui.tui.board.shapes import Glyph, cross, disc, rasterise, ring, square

DRAWN_FROM = 3
"""Tiles of fewer rows show their mark as a character."""


def fit(game: Game, space: Size) -> Size:
    rows = (space.height + 1) // game.rows - 1
    columns = (space.width + 1) // game.columns - 1
    height = odd(min(rows, (columns - 1) // 2, 15))
    if height < DRAWN_FROM:
        return Size(7 if columns >= 8 else 5, 1)
    return Size(min(2 * height + 3, odd(columns)), height)


def draw(scene: Scene, tile: Size, palette: Palette) -> list[list[Block]]:
    columns = scene.game.columns
    down, across = _rule("┃", 1, tile.height, palette), _rule("━", tile.width, 1, palette)
    ruled_row = [across, _rule("╋", 1, 1, palette)] * columns
    rows: list[list[Block]] = []
    for start in range(0, len(scene.tiles), columns):
        tiles = [_paint(each, tile, palette) for each in scene.tiles[start : start + columns]]
        rows += [[block for each in tiles for block in (each, down)][:-1], ruled_row[:-1]]
    return rows[:-1]


def cell_of(game: Game, row: int, column: int) -> Cell | None:
    return None if row % 2 or column % 2 else row // 2 * game.columns + column // 2


@lru_cache(32)
def _rule(char: str, width: int, height: int, palette: Palette) -> Block:
    canvas = Canvas(width, height, palette.paper)
    for y in range(height):
        canvas.write(0, y, char * width, pen(palette.paper.blend(palette.text, 0.3), palette.paper))
    return canvas.block()


@lru_cache(512)
def _paint(tile: Tile, size: Size, palette: Palette) -> Block:
    paper = palette.paper
    if tile.winning and tile.mark:
        paper = paper.blend(palette.ink(tile.mark), 0.2)
    elif tile.cursor:
        paper = paper.blend(palette.accent, 0.14)
    if tile.note:
        paper = paper.blend(palette.accent, 0.5 * tile.note.heat)
    canvas = Canvas(*size, paper)
    if tile.mark:
        _paint_mark(canvas, tile, tile.mark, palette)
    elif tile.note:
        _paint_note(canvas, tile.note, tile.digit, palette)
    else:
        if tile.preview and size.height >= DRAWN_FROM:
            ink = paper.blend(palette.ink(tile.preview), 0.8)
            canvas.dot(_shape(tile.preview, canvas, palette), ink)
        ink = palette.ink(tile.preview) if tile.preview else palette.dim
        canvas.centre(tile.digit, pen(ink, paper, bold=tile.cursor))
    if tile.cursor:
        _corners(canvas, "┏┓┗┛" if size.height > 1 else "[][]", palette)
    return canvas.block()


def _shape(mark: Mark, canvas: Canvas, palette: Palette, scale: float = 1) -> list[list[Glyph]]:
    """The mark itself or, for a custom symbol, a plate to carry it."""
    drawn, plate = (cross, square) if mark == "X" else (ring, disc)
    shape = drawn if palette.symbol(mark) == mark else plate
    half_rows = canvas.height - 1 - canvas.height // 7  # Whole half rows keep the edges crisp.
    radius = max(half_rows / 2, 1.45) * scale
    return rasterise(shape, canvas.width, canvas.height, radius)


def _paint_mark(canvas: Canvas, tile: Tile, mark: Mark, palette: Palette) -> None:
    ink = canvas.paper.blend(palette.ink(mark), 0.45 if tile.faded else 1)
    style, symbol = pen(ink, canvas.paper, bold=True), palette.symbol(mark)
    sign = WINNING if tile.winning else LAST if tile.last else ""
    if canvas.height < DRAWN_FROM:
        canvas.centre(f"{sign}{symbol}{sign}", style)
        return
    canvas.fill(_shape(mark, canvas, palette, 0.5 + tile.arrival / 2), ink)
    if symbol != mark:
        canvas.centre(f" {symbol} ", pen(palette.paper, ink, bold=True))
    for x in (0, canvas.width - 1):
        canvas.write(x, (canvas.height - 1) // 2, sign, style)


def _paint_note(canvas: Canvas, note: Note, digit: str, palette: Palette) -> None:
    style = pen(palette.tone(note.tone), canvas.paper, bold=True)
    if len(note.lines) >= canvas.height or max(map(cell_len, note.lines)) > canvas.width:
        canvas.centre(note.short, style)
        return
    top = (canvas.height - len(note.lines) - 1) // 2
    canvas.centre(digit, pen(canvas.paper.blend(palette.text, 0.55), canvas.paper), top)
    for y, line in enumerate(note.lines, top + 1):
        canvas.centre(line, style, y)


def _corners(canvas: Canvas, chars: str, palette: Palette) -> None:
    right, bottom = canvas.width - 1, canvas.height - 1
    for char, (x, y) in zip(chars, ((0, 0), (right, 0), (0, bottom), (right, bottom)), strict=True):
        canvas.write(x, y, char, pen(palette.accent, canvas.paper, bold=True))
