"""Paints a board of columns, as in Connect 4: discs in a frame, over the columns' numbers."""

from functools import lru_cache
from itertools import product

from textual.color import Color
from textual.geometry import Region, Size, clamp

from ttt_tui.match import Mark
from ttt_tui.rules import name_of
from ttt_tui.tui.board.canvas import Canvas, Pen
from ttt_tui.tui.board.figures import FULL, disc, rasterise, ring
from ttt_tui.tui.board.painter import BoardPainter, Picture
from ttt_tui.tui.board.scene import LIT, Palette, Tile
from ttt_tui.tui.board.tiles import flanked, paint_flags


class ColumnGridPainter(BoardPainter):
    """Paints a `ColumnGrid`."""

    bold_diagonal_rows = 2

    def paint_board(self, space: Size) -> Picture:
        rows, columns, tiles = self.game.rows, self.game.columns, self.scene.tiles()
        size = width, height = _tile_size((space.width - 2) // columns, (space.height - 1) // rows)
        left = 2 if width % 2 == 0 and height == 1 else 1  # A character sits left of the middle.
        top = int(space.height > rows * height + 1)  # The pointer gets a row only if one is spare.
        canvas = Canvas(columns * width + 2, top + rows * height + 1, _frame_colour(self.palette))
        places = []
        for cell, tile in enumerate(self._with_falling_disc(tiles)):
            row, column = divmod(cell, columns)
            place = Region(left + column * width, top + row * height, width, height)
            shown = tile._replace(row=str(rows - row)) if tile.flags else tile
            canvas.paste(_paint_tile(shown, size, self.palette), place.offset)
            places.append(place)
        self._draw_outline(canvas, top)
        self._label_columns(canvas, places[:columns])
        if self.scene.numbers_rows:
            pen = Pen(canvas.paper.get_contrast_text(1), canvas.paper)
            for row, place in enumerate(places[::columns]):
                canvas.write(0, place.y + height // 2, str(rows - row), pen)
        # A whole column answers the mouse, under the name of its top cell.
        regions = [Region(place.x, 0, width, canvas.height) for place in places[:columns]]
        return Picture(canvas, dict(enumerate(regions)), places)

    def _with_falling_disc(self, tiles: list[Tile]) -> list[Tile]:
        """Return the tiles with an arriving disc as far down its column as it has fallen."""
        columns = self.game.columns
        shown = [tile._replace(cursor=False) if tile.arrival == 1 else Tile() for tile in tiles]
        for cell, tile in enumerate(tiles):
            if tile.arrival < 1:
                row, column = divmod(cell, columns)
                shown[round(row * tile.arrival**2) * columns + column] = Tile(tile.mark)
        return shown

    def _draw_outline(self, canvas: Canvas, top: int) -> None:
        """Draw the rim above the discs and, where the frame has no colour to show it, its sides."""
        palette = self.palette
        style = Pen(palette.dim if palette.plain else canvas.paper, palette.paper)
        if palette.plain:
            for x, y in product((0, canvas.width - 1), range(canvas.height)):
                canvas.write(x, y, "┃", style)
        canvas.write(0, top - 1, "▂" * canvas.width, style)

    def _label_columns(self, canvas: Canvas, tops: list[Region]) -> None:
        """Number the columns, faintly if they are full, and point at the cursor's."""
        scene, palette, frame, bottom = self.scene, self.palette, canvas.paper, canvas.height - 1
        bright, legal = frame.get_contrast_text(1), scene.legal_moves
        for column, place in enumerate(tops):
            x, digit = place.x + (place.width - 1) // 2, name_of(column)
            faded = frame.blend(bright, 0.6 if column in legal or not legal else 0.3)
            canvas.write(x, bottom, digit, Pen(faded, frame, bold=True))
            if legal and column == scene.cursor:
                is_previewed = column == scene.previewed_move
                ink = palette.ink(scene.match.to_move.mark) if is_previewed else palette.dim
                canvas.write(x - 1, bottom, f"[{digit}]", Pen(bright, frame, bold=True))
                canvas.write(x, place.y - 1, "▼", Pen(ink, palette.paper, bold=True))


def _tile_size(columns: int, rows: int) -> Size:
    """Return the largest tile for a disc that fits in so many columns and rows of characters."""
    height = min(rows, columns // 2 if columns == 4 else (columns - 1) // 2)
    if height > 1:
        return Size(min(2 * height + 1, columns), height)
    return Size(clamp(columns, 1, 4), 1)


def _frame_colour(palette: Palette) -> Color:
    return palette.paper if palette.plain else palette.paper.blend(palette.accent, 0.6)


@lru_cache(512)
def _paint_tile(tile: Tile, size: Size, palette: Palette) -> Canvas:
    frame = palette.paper.blend(palette.good, 0.7) if tile.lit else _frame_colour(palette)
    # A disc of two rows is all outline, so a sign on it would deform it. Its tile lights up.
    is_highlighted = size.height == 2 and tile.last and not tile.winning
    canvas = Canvas(*size, frame.blend(palette.text, 0.4) if is_highlighted else frame)
    if tile.mark:
        _paint_disc(canvas, tile, tile.mark, palette)
    else:
        _paint_hole(canvas, tile, palette)
    return canvas


def _paint_circle(canvas: Canvas, ink: Color, *, hollow: bool = False, solid: str = FULL) -> None:
    width, height = canvas.width, canvas.height
    if hollow:
        canvas.fill(
            rasterise(ring, width, height, max(height / 2 - 0.5, min(height / 2, 1.45))), ink
        )
    else:
        radius = height * (0.42 if height == 3 else 0.43)  # These come out the same either way up.
        canvas.fill(rasterise(disc, width, height, radius, smooth=True), ink, solid)


def _paint_hole(canvas: Canvas, tile: Tile, palette: Palette) -> None:
    hole = palette.paper.blend(palette.disc(tile.preview), 0.3) if tile.preview else palette.paper
    if tile.note:
        hole = hole.blend(palette.glow(tile.note.tone), 0.45 * tile.note.heat)
    if canvas.height > 1 and not palette.plain:
        _paint_circle(canvas, hole, solid=" ")
    behind = hole if canvas.height > 1 else canvas.paper
    if tile.note:
        canvas.centre(tile.note.short.center(3), Pen(palette.tone(tile.note.tone), hole, bold=True))
    elif tile.preview:
        canvas.centre("▽", Pen(palette.ink(tile.preview), behind, bold=True))
    elif palette.plain:
        canvas.centre(LIT if tile.lit else "·", Pen(palette.text, behind))
    elif canvas.height == 1:
        canvas.centre("●", Pen(hole, behind))
    paint_flags(canvas, tile, behind, palette)


def _paint_disc(canvas: Canvas, tile: Tile, mark: Mark, palette: Palette) -> None:
    ink = palette.paper.blend(palette.disc(mark), 0.55 if tile.faded else 1)
    hollow = palette.plain and mark == "O"  # Without colour, the sides differ in shape.
    symbol = palette.symbol(mark)
    # In colour, a large winning disc needs only the line through it.
    has_sign = (palette.plain or canvas.height == 1) if tile.winning else canvas.height != 2
    has_sign |= tile.note is not None
    sign = tile.sign if has_sign else ""
    if canvas.height == 1 and palette.plain:
        face = symbol if symbol != mark else "○" if hollow else "●"
        canvas.centre(flanked(face, sign, canvas.width), Pen(ink, canvas.paper))
    elif canvas.height == 1:  # Too small to be round, it is a tile with its letter.
        canvas.centre(
            flanked(symbol, sign, canvas.width).center(min(canvas.width, 3)),
            Pen(ink.get_contrast_text(1), ink, bold=True),
        )
    else:
        _paint_circle(canvas, ink, hollow=hollow)
        stamp = canvas.paper if hollow else ink.get_contrast_text(1)
        if symbol != mark:
            face = flanked(symbol, sign, canvas.width - 2)
        elif sign or tile.winning or palette.plain:
            face = sign
        else:  # A faint letter, for those who cannot tell the two colours apart.
            face, stamp = mark, ink.blend(stamp, 0.3)
        canvas.centre(face, Pen(ink, stamp, bold=True, reverse=not hollow))
