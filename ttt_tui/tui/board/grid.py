"""The look of a game on paper: crosses and rings between ruled lines."""

from collections.abc import Sequence

from textual.color import Color
from textual.geometry import Offset, Region, Size, clamp

from ttt_tui.tui.board.canvas import Canvas, Pen
from ttt_tui.tui.board.scene import Palette, Picture, Scene, Tile
from ttt_tui.tui.board.tiles import paint

HEAVY, LIGHT = "━┃╋", "─│┼"
ROOMY = 16
"""From this many rows, one is left free above the board and one below."""


def draw(scene: Scene, space: Size, palette: Palette) -> Picture:
    game = scene.game
    tile = _tile_for(space, game.rows, game.columns)
    canvas, regions = lay_out(scene.tiles, game.columns, tile, Size(1, 1), palette.paper, palette)
    rule(canvas, tile, HEAVY, palette.paper.blend(palette.text, 0.3))
    return Picture(canvas, dict(enumerate(regions)), regions)


def _tile_for(space: Size, rows: int, columns: int) -> Size:
    """The largest tile that fits and looks square."""
    margin = 2 if space.height >= ROOMY else 0
    across, down = (space.width + 1) // columns - 1, (space.height - margin + 1) // rows - 1
    if (height := min(down, (across - 1) // 2)) > 1:
        return Size(min(2 * height + 3, across - 1 + across % 2), height)
    return Size(7 if across > 7 else clamp(across, 1, 5), 1)


def lay_out(
    tiles: Sequence[Tile], columns: int, size: Size, gap: Size, paper: Color, palette: Palette
) -> tuple[Canvas, list[Region]]:
    """Paint tiles in rows, and say where each one lies."""
    across, down = size + gap
    canvas = Canvas(across * columns - gap.width, down * len(tiles) // columns - gap.height, paper)
    regions = [Region(n % columns * across, n // columns * down, *size) for n in range(len(tiles))]
    for tile, region in zip(tiles, regions, strict=True):
        canvas.paste(paint(tile, size, paper, palette), Offset(region.x, region.y))
    return canvas, regions


def rule(canvas: Canvas, tile: Size, chars: str, ink: Color) -> None:
    """Draw the lines between tiles."""
    across, down, crossing = tuple(chars)
    style, columns = Pen(ink, canvas.paper), range(tile.width, canvas.width, tile.width + 1)
    for y in range(canvas.height):
        is_ruled = y % (tile.height + 1) == tile.height
        if is_ruled:
            canvas.write(0, y, across * canvas.width, style)
        for x in columns:
            canvas.write(x, y, crossing if is_ruled else down, style)
