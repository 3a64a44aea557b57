"""The look of a game with gravity: discs in a frame, under a pointer and over digits."""

from functools import lru_cache
from itertools import product

from textual.color import Color
from textual.geometry import Region, Size, clamp

from ttt_tui.match import Mark
from ttt_tui.tui.board.canvas import Canvas, Pen
from ttt_tui.tui.board.scene import Palette, Picture, Scene, Tile
from ttt_tui.tui.board.shapes import FULL, disc, rasterise, ring
from ttt_tui.tui.board.tiles import flanked, paint_flags


def draw(scene: Scene, space: Size, palette: Palette) -> Picture:
    game = scene.game
    columns, rows = (space.width - 2) // game.columns, (space.height - 1) // game.rows
    tile = _tile_for(columns, rows)
    height = tile.height
    left = 2 if tile.width % 2 == 0 and height == 1 else 1  # A character sits left of the middle.
    top = int(space.height > game.rows * height + 1)  # Larger discs come before the pointer.
    width = game.columns * tile.width + 2
    canvas = Canvas(width, top + game.rows * height + 1, _frame(palette))
    places = [
        Region(left + cell % game.columns * tile.width, top + cell // game.columns * height, *tile)
        for cell in range(game.size)
    ]
    for cell, (each, place) in enumerate(zip(_falling(scene), places, strict=True)):
        if each.flags:
            each = each._replace(row=str(game.rows - cell // game.columns))
        canvas.paste(_paint(each, tile, palette), place.offset)
    _outline(canvas, top, palette)
    _label(canvas, scene, places[: game.columns], palette)
    # A whole column answers the mouse, under the name of its top cell.
    lanes = [Region(place.x, 0, tile.width, canvas.height) for place in places[: game.columns]]
    return Picture(canvas, dict(enumerate(lanes)), places)


def _tile_for(columns: int, rows: int) -> Size:
    """The largest room for one disc. In one row it is a character, and in two it may be slim."""
    height = min(rows, columns // 2 if columns == 4 else (columns - 1) // 2)
    if height > 1:
        return Size(min(2 * height + 1, columns), height)
    return Size(clamp(columns, 1, 4), 1)


def _outline(canvas: Canvas, top: int, palette: Palette) -> None:
    """Draw the rim above the discs and, where the frame has no colour to show it, its sides."""
    style = Pen(palette.dim if palette.plain else canvas.paper, palette.paper)
    if palette.plain:
        for x, y in product((0, canvas.width - 1), range(canvas.height)):
            canvas.write(x, y, "┃", style)
    canvas.write(0, top - 1, "▂" * canvas.width, style)


def _label(canvas: Canvas, scene: Scene, tops: list[Region], palette: Palette) -> None:
    """Number the columns, and point at the cursor's."""
    frame, bottom = canvas.paper, canvas.height - 1
    bright = frame.get_contrast_text(1)
    aimed = {scene.game.move_at(cell): each for cell, each in enumerate(scene.tiles) if each.cursor}
    for column, place in enumerate(tops):
        x, digit = place.x + (place.width - 1) // 2, scene.digits.get(column, " ")
        canvas.write(x, bottom, digit, Pen(frame.blend(bright, 0.6), frame, bold=True))
        if tile := aimed.get(column):
            ink = palette.ink(tile.preview) if tile.preview else palette.dim
            canvas.write(x - 1, bottom, f"[{digit}]", Pen(bright, frame, bold=True))
            canvas.write(x, place.y - 1, "▼", Pen(ink, palette.paper, bold=True))


def _frame(palette: Palette) -> Color:
    return palette.paper if palette.plain else palette.paper.blend(palette.accent, 0.6)


def _falling(scene: Scene) -> list[Tile]:
    """Show each arriving disc as far down its column as it has come."""
    columns = scene.game.columns
    tiles = [each._replace(cursor=False) if each.arrival == 1 else Tile() for each in scene.tiles]
    for cell, each in enumerate(scene.tiles):
        if each.arrival < 1:
            row, column = divmod(cell, columns)
            tiles[round(row * each.arrival**2) * columns + column] = Tile(each.mark)
    return tiles


@lru_cache(512)
def _paint(tile: Tile, size: Size, palette: Palette) -> Canvas:
    canvas = Canvas(*size, _frame(palette))
    if tile.mark:
        _paint_disc(canvas, tile, tile.mark, palette)
    else:
        _paint_hole(canvas, tile, palette)
    return canvas


def _round(canvas: Canvas, ink: Color, *, hollow: bool = False, solid: str = FULL) -> None:
    width, height = canvas.width, canvas.height
    if hollow:
        canvas.fill(
            rasterise(ring, width, height, max(height / 2 - 0.5, min(height / 2, 1.45))), ink
        )
    else:
        radius = height * (0.42 if height == 3 else 0.43)  # These come out the same either way up.
        canvas.fill(rasterise(disc, width, height, radius, smooth=True), ink, solid)


def _paint_hole(canvas: Canvas, tile: Tile, palette: Palette) -> None:
    hole = palette.paper.blend(palette.ink(tile.preview), 0.3) if tile.preview else palette.paper
    if tile.note:
        hole = hole.blend(palette.glow(tile.note.tone), 0.45 * tile.note.heat)
    if canvas.height > 1 and not palette.plain:
        _round(canvas, hole, solid=" ")
    behind = hole if canvas.height > 1 else canvas.paper
    if tile.note:
        canvas.centre(tile.note.short.center(3), Pen(palette.tone(tile.note.tone), hole, bold=True))
    elif tile.preview:
        canvas.centre("▽", Pen(palette.ink(tile.preview), behind, bold=True))
    elif palette.plain:
        canvas.centre("·", Pen(palette.text, behind))
    elif canvas.height == 1:
        canvas.centre("●", Pen(hole, behind))
    paint_flags(canvas, tile, behind, palette)


def _paint_disc(canvas: Canvas, tile: Tile, mark: Mark, palette: Palette) -> None:
    ink = palette.paper.blend(palette.ink(mark), 0.55 if tile.faded else 1)
    hollow = palette.plain and mark == "O"  # Without colour, the sides differ in shape.
    symbol = palette.symbol(mark)
    sign = "" if tile.winning and canvas.height > 1 and not palette.plain else tile.sign
    if canvas.height == 1:
        face = symbol if symbol != mark else "○" if hollow else "●"
        canvas.centre(flanked(face, sign, canvas.width), Pen(ink, canvas.paper))
    else:
        _round(canvas, ink, hollow=hollow)
        stamp = canvas.paper if hollow else ink.get_contrast_text(1)
        if symbol != mark:
            face = flanked(symbol, sign, canvas.width - 2)
        elif sign or tile.winning or palette.plain or canvas.height < 3:
            face = sign
        else:  # A faint letter, for those who cannot tell the two colours apart.
            face, stamp = mark, ink.blend(stamp, 0.3)
        canvas.centre(face, Pen(ink, stamp, bold=True, reverse=not hollow))
