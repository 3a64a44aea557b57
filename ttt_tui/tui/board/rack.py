"""The look of a game with gravity: discs in a frame, under a pointer and over digits."""

from functools import lru_cache

from rich.cells import cell_len
from textual.color import Color
from textual.geometry import Size

from ttt_tui.match import Mark
from ttt_tui.rules import Cell, Game
from ttt_tui.tui.board.canvas import Block, Canvas, pen
from ttt_tui.tui.board.scene import LAST, WINNING, Palette, Scene, Tile, odd
from ttt_tui.tui.board.shapes import FULL, Glyph, disc, rasterise

DRAWN_FROM = 3
"""Tiles of fewer rows show their disc as a character."""


def fit(game: Game, space: Size) -> Size:
    columns = (space.width - 2) // game.columns
    rows = (space.height - 2) // game.rows
    height = odd(min(rows, (columns - 1) // 2, 9))
    if height < DRAWN_FROM:
        return Size(5, min(max(rows, 1), 2)) if columns >= 5 else Size(3, 1)
    return Size(2 * height + 1, height)


def draw(scene: Scene, tile: Size, palette: Palette) -> list[list[Block]]:
    game, frame = scene.game, _frame(palette)
    tiles = _falling(scene)
    aimed = {game.move_at(cell): each for cell, each in enumerate(scene.tiles) if each.cursor}
    lane, base = [], []
    for column in range(game.columns):
        aim = aimed.get(column)
        ink = palette.ink(aim.preview) if aim and aim.preview else palette.dim
        lane.append(_label("▼" if aim else "", tile.width, 1, ink, frame))
        ink = frame.blend(frame.get_contrast_text(1), 1 if aim else 0.6)
        base.append(_label(scene.digits.get(column, ""), tile.width, 1, ink, frame))
    corner = _label("", 1, 1, frame, frame)
    post = _label("", 1, tile.height, frame, frame)
    body = [
        [post, *(_paint(each, tile, palette) for each in tiles[start : start + game.columns]), post]
        for start in range(0, game.size, game.columns)
    ]
    return [[corner, *lane, corner], *body, [corner, *base, corner]]


def cell_of(game: Game, row: int, column: int) -> Cell | None:
    return min(max(column - 1, 0), game.columns - 1)  # Any cell of the column will do.


def _frame(palette: Palette) -> Color:
    return palette.paper.blend(palette.accent, 0.35 if palette.plain else 0.6)


def _falling(scene: Scene) -> list[Tile]:
    """Show each arriving disc as far down its column as it has come."""
    columns = scene.game.columns
    tiles = [each._replace(cursor=False) if each.arrival == 1 else Tile() for each in scene.tiles]
    for cell, each in enumerate(scene.tiles):
        if each.arrival < 1:
            row, column = divmod(cell, columns)
            tiles[round(row * each.arrival**2) * columns + column] = Tile(each.mark)
    return tiles


@lru_cache(256)
def _label(text: str, width: int, height: int, ink: Color, paper: Color) -> Block:
    canvas = Canvas(width, height, paper)
    canvas.centre(text, pen(ink, paper, bold=True))
    return canvas.block()


@lru_cache(512)
def _paint(tile: Tile, size: Size, palette: Palette) -> Block:
    drawn = size.height >= DRAWN_FROM
    canvas = Canvas(*size, _frame(palette) if drawn else palette.paper)
    if tile.mark:
        _paint_disc(canvas, tile, tile.mark, palette)
        return canvas.block()
    hole = palette.paper.blend(palette.ink(tile.preview), 0.3) if tile.preview else palette.paper
    if tile.note:
        hole = hole.blend(
            palette.good if tile.note.tone == "good" else palette.accent, 0.6 * tile.note.heat
        )
    if tile.note and not drawn:
        canvas = Canvas(*size, hole)
    if drawn:
        canvas.fill(_disc(canvas), hole, solid=" ")
    behind = hole if drawn else canvas.paper
    if tile.note:
        canvas.centre(tile.note.short, pen(palette.tone(tile.note.tone), hole, bold=True))
    elif tile.preview:
        canvas.centre("▽", pen(palette.ink(tile.preview), behind, bold=True))
    elif palette.plain or not drawn:
        canvas.centre("·", pen(palette.dim, behind))
    return canvas.block()


def _disc(canvas: Canvas) -> list[list[Glyph]]:
    return rasterise(disc, canvas.width, canvas.height, canvas.height * 0.44, smooth=True)


def _paint_disc(canvas: Canvas, tile: Tile, mark: Mark, palette: Palette) -> None:
    ink = palette.paper.blend(palette.ink(mark), 0.55 if tile.faded else 1)
    symbol = palette.symbol(mark)
    sign = WINNING if tile.winning else LAST if tile.last else ""
    if canvas.height < DRAWN_FROM:
        text = f"{sign}{symbol}{sign}" if canvas.width > cell_len(symbol) + 1 else symbol + sign
        canvas.centre(text, pen(ink, canvas.paper, bold=True, reverse=tile.winning))
        return
    # Without colour, one side's discs are solid and the other's hatched.
    canvas.fill(_disc(canvas), ink, solid="▒" if palette.plain and mark == "O" else FULL)
    canvas.centre(f"{sign}{symbol}{sign}", pen(ink.get_contrast_text(1), ink, bold=True))
