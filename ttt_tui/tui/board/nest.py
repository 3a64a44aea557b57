"""The look of a nested game: nine small boards, with a frame round those that matter now."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from ttt_tui.rules import Cell
from ttt_tui.tui.board.canvas import Canvas, Pen
from ttt_tui.tui.board.grid import LIGHT, lay_out, rule
from ttt_tui.tui.board.scene import Palette, Picture, Scene, SmallBoard, Tile
from ttt_tui.tui.board.tiles import paint

PLAY_HERE, SENT_HERE = "┏━┓┃┗┛", "╭╌╮╎╰╯"


class Plan(NamedTuple):
    """How the space is shared out."""

    tile: Size
    gap: Size
    """Between the cells of a small board. A gap both ways is ruled."""
    margin: Size
    """Between a small board's cells and its frame."""
    frame_rows: int
    """Between two boards: 2 for a frame each, 1 for a shared edge, or 0 for the sides alone."""

    @property
    def board(self) -> Size:
        """The size of one small board, inside its frame."""
        parts = zip(self.tile, self.gap, self.margin, strict=True)
        return Size(*(3 * tile + 2 * gap + 2 * margin for tile, gap, margin in parts))


def _plan_for(space: Size) -> Plan:
    """Spend the room on cells first, then on rules, margins and frames."""
    across, down = space.width // 3 - 2, (space.height - 4) // 3  # The room for one small board.
    rows = max(min((down - 2) // 3, ((across - 2) // 3 - 1) // 2), 1)
    width = 2 * rows + 1 if across >= 9 else 1
    gap = Size(int(across >= 3 * width + 2), int(down >= 5 and across >= 11))
    spare_across, spare_down = across - 3 * width - 2 * gap.width, down - 3 * rows - 2 * gap.height
    padded = gap.height and spare_down >= 2 and spare_across >= 4
    margin = Size(max(min(spare_across // 2, 1 + padded), 0), int(padded))
    if spare_across >= 10 and padded:  # Wider cells keep a padded board square.
        width += 2
    plan = Plan(Size(width, rows), gap, margin, 0)
    spare = space.height - 3 * plan.board.height
    return plan._replace(frame_rows=2 if spare >= 6 and gap.height else int(spare >= 2))


def draw(scene: Scene, space: Size, palette: Palette) -> Picture:
    plan = _plan_for(space)
    width, height = plan.board
    down = height + plan.frame_rows
    top = int(plan.frame_rows > 0 and space.height >= 3 * height + 4)
    canvas = Canvas(3 * (width + 2), 3 * down - plan.frame_rows + 2 * top, palette.paper)
    places = [Region(n % 3 * (width + 2) + 1, n // 3 * down + top, width, height) for n in range(9)]
    cells = sorted(range(scene.game.size), key=scene.game.move_at)  # Board by board.
    regions: dict[Cell, Region] = {}
    for number, (board, place) in enumerate(zip(scene.boards, places, strict=True)):
        own = cells[9 * number : 9 * number + 9]
        shade = 0.09 if number % 2 and not plan.frame_rows else 0.04
        painted, within = _paint(board, tuple(scene.tiles[n] for n in own), plan, shade, palette)
        canvas.paste(painted, place.offset)
        regions |= {n: each.translate(place.offset) for n, each in zip(own, within, strict=True)}
    # Where frames share an edge, the one that matters more is drawn last.
    for number, board in sorted(enumerate(scene.boards), key=lambda each: _weight(each[1])):
        _frame(canvas, board, places[number], plan, palette)
        _label(canvas, board, number, places[number], palette)
    return Picture(canvas, regions, places)


def _weight(board: SmallBoard) -> tuple[bool, bool]:
    return board.forced, bool(board.guest)


@lru_cache(128)
def _paint(
    board: SmallBoard, tiles: tuple[Tile, ...], plan: Plan, shade: float, palette: Palette
) -> tuple[Canvas, list[Region]]:
    paper = palette.paper.blend(palette.text, shade)
    if board.player:
        paper = paper.blend(palette.accent, 0.18 if board.forced else 0.1)
    if board.drawn:
        tiles = tuple(tile._replace(faded=True) for tile in tiles)
    elif not plan.gap.height:  # With no lines, dots show where the cells are.
        tiles = tuple(tile._replace(digit=tile.digit or "·") for tile in tiles)
    cells, regions = lay_out(tiles, 3, plan.tile, plan.gap, paper, palette)
    if plan.gap.height:
        rule(cells, plan.tile, LIGHT, paper.blend(palette.text, 0.35 if board.player else 0.2))
    canvas = Canvas(*plan.board, paper)
    canvas.paste(cells, Offset(*plan.margin))
    if board.won and board.won.mark:
        tint = palette.paper.blend(palette.ink(board.won.mark), 0.06 if board.won.faded else 0.12)
        canvas.paste(paint(board.won, plan.board, tint, palette), Offset())
    elif not plan.frame_rows and palette.plain:
        canvas.restyle(canvas.height - 1, underline=True)
    return canvas, [region.translate(plan.margin) for region in regions]


def _frame(canvas: Canvas, board: SmallBoard, place: Region, plan: Plan, palette: Palette) -> None:
    if board.player and board.forced:
        chars, ink = PLAY_HERE, palette.ink(board.player)
    elif board.guest:
        strength = 1 if board.only else 0.5
        chars, ink = SENT_HERE, palette.paper.blend(palette.ink(board.guest), strength)
    else:
        return
    style = Pen(ink, palette.paper)
    top_left, across, top_right, down, bottom_left, bottom_right = tuple(chars)
    for y in place.line_range:
        for x in (place.x - 1, place.right):
            canvas.write(x, y, down, style)
    if plan.frame_rows:
        edge = across * place.width
        canvas.write(place.x - 1, place.y - 1, top_left + edge + top_right, style)
        canvas.write(place.x - 1, place.bottom, bottom_left + edge + bottom_right, style)


def _label(canvas: Canvas, board: SmallBoard, number: int, place: Region, palette: Palette) -> None:
    """Point at the one board that a move would send to, and number those that a digit picks."""
    middle = place.y + (place.height - 1) // 2
    if board.guest and board.only:
        style = Pen(palette.ink(board.guest), palette.paper, bold=True)
        canvas.write(place.x - 1, middle, "▶", style)
        canvas.write(place.right, middle, "◀", style)
    if board.numbered:
        style = Pen(palette.accent, palette.paper, bold=True, reverse=True)
        canvas.write(place.x - 1, place.y, str(number + 1), style)
