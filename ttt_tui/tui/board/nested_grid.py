"""Paints nine small boards, as in Ultimate, with frames round those that are played in next."""

from functools import cached_property, lru_cache
from typing import NamedTuple, cast

from textual.geometry import Offset, Region, Size

from ttt_tui.match import Mark
from ttt_tui.rules import Cell, Move, NestedPosition, board_and_cell
from ttt_tui.tui.board.canvas import Canvas, Pen
from ttt_tui.tui.board.cell_grid import LIGHT_LINES, draw_grid_lines, lay_out
from ttt_tui.tui.board.cursor import active_board
from ttt_tui.tui.board.painter import BoardPainter, Picture
from ttt_tui.tui.board.scene import Palette, Tile
from ttt_tui.tui.board.tiles import paint_tile

SOLID_FRAME, DASHED_FRAME = "┏━┓┃┗┛", "╭╌╮╎╰╯"


class SmallBoard(NamedTuple):
    """What one of the nine boards shows, apart from its cells."""

    won: Tile | None
    """The large mark that covers it."""
    drawn: bool
    player: Mark | None
    """The player who may play here now."""
    player_must: bool
    """Whether that player may play nowhere else."""
    next_player: Mark | None
    """The player who could play here after the move under the cursor."""
    next_player_must: bool
    numbered: bool
    """Whether it shows the digit that picks it."""


class Spacing(NamedTuple):
    """The sizes of the tiles and of the room between them."""

    tile: Size
    gap: Size
    """The room between a small board's cells. Grid lines need some both ways."""
    margin: Size
    """The room between a small board's cells and its frame."""
    frame_rows: int
    """The rows between two boards: 2 for a frame each, 1 for a shared edge, or 0 for no edge."""

    @property
    def board(self) -> Size:
        """The size of one small board, inside its frame."""
        parts = zip(self.tile, self.gap, self.margin, strict=True)
        return Size(*(3 * tile + 2 * gap + 2 * margin for tile, gap, margin in parts))


def _spacing_for(space: Size) -> Spacing:
    """Share out a space: to the cells first, then to grid lines, margins and frames."""
    across, down = space.width // 3 - 2, (space.height - 4) // 3  # The room for one small board.
    rows = max(min((down - 2) // 3, ((across - 2) // 3 - 1) // 2), 1)
    width = 2 * rows + 1 if across >= 9 else 1
    gap = Size(int(across >= 3 * width + 2), int(down >= 5 and across >= 11))
    spare_across, spare_down = across - 3 * width - 2 * gap.width, down - 3 * rows - 2 * gap.height
    padded = gap.height and spare_down >= 2 and spare_across >= 4
    margin = Size(max(min(spare_across // 2, 1 + padded), 0), int(padded))
    if spare_across >= 10 and padded:  # Wider cells keep a padded board square.
        width += 2
    spacing = Spacing(Size(width, rows), gap, margin, 0)
    spare = space.height - 3 * spacing.board.height
    return spacing._replace(frame_rows=2 if spare >= 6 and gap.height else int(spare >= 2))


class NestedGridPainter(BoardPainter):
    """Paints a `NestedGrid`."""

    place_size = 3

    @cached_property
    def active_board(self) -> int | None:
        """The small board whose cells show their digits."""
        scene = self.scene
        return None if scene.cursor is None else active_board(scene.match, scene.picked_board)

    def paint_board(self, space: Size) -> Picture:
        spacing, palette = _spacing_for(space), self.palette
        width, height = spacing.board
        across, down = width + 2, height + spacing.frame_rows
        top = int(spacing.frame_rows > 0 and space.height >= 3 * height + 4)
        canvas = Canvas(3 * across, 3 * down - spacing.frame_rows + 2 * top, palette.paper)
        places = [Region(n % 3 * across + 1, n // 3 * down + top, width, height) for n in range(9)]
        tiles = self.scene.tiles(self._digit_for)
        boards = self._small_boards(tiles)
        cells_by_board = sorted(range(self.game.size), key=self.game.move_at)
        regions: dict[Cell, Region] = {}
        for number, (board, place) in enumerate(zip(boards, places, strict=True)):
            cells = cells_by_board[9 * number : 9 * number + 9]
            shade = 0.09 if number % 2 and not spacing.frame_rows else 0.04
            own_tiles = tuple(tiles[cell] for cell in cells)
            painted, own_regions = _paint_small_board(board, own_tiles, spacing, shade, palette)
            canvas.paste(painted, place.offset)
            for cell, region in zip(cells, own_regions, strict=True):
                regions[cell] = region.translate(place.offset)
        # Where frames share an edge, the one that matters more is drawn last.
        importance = [(board.player_must, bool(board.next_player)) for board in boards]
        for n in sorted(range(9), key=importance.__getitem__):
            _draw_frame(canvas, boards[n], places[n], spacing, palette)
            _draw_labels(canvas, boards[n], n, places[n], palette)
        return Picture(canvas, regions, places)

    def _digit_for(self, move: Move) -> str:
        board, cell = board_and_cell(move)
        return str(cell + 1) if board == self.active_board else "·"

    def _small_boards(self, tiles: list[Tile]) -> list[SmallBoard]:
        scene, match, active = self.scene, self.scene.match, self.active_board
        position = cast(NestedPosition, match.position)
        player, next_player = match.to_move.mark, match.players[position.turn.other].mark
        open_boards = {board_and_cell(move)[0] for move in scene.legal_moves}
        in_play = open_boards if active is None else open_boards & {active}
        move = scene.previewed_move
        sent_to = [] if move is None else self.game.shape.sends_to(position, move)
        last = board_and_cell(match.moves[-1])[0] if match.moves else None
        boards = []
        for number, ending in enumerate(position.boards):
            won = None
            # The small line is seen to be completed before the large mark covers it.
            if ending and ending.cells and not (scene.is_arriving and number == last):
                won = tiles[min(ending.cells)]._replace(last=number == last)
            boards.append(
                SmallBoard(
                    won,
                    drawn=bool(ending and not ending.cells),
                    player=player if number in in_play else None,
                    player_must=in_play == {number},
                    next_player=next_player if number in sent_to else None,
                    next_player_must=sent_to == [number],
                    numbered=scene.cursor is not None and active is None and number in in_play,
                )
            )
        return boards


@lru_cache(128)
def _paint_small_board(
    board: SmallBoard, tiles: tuple[Tile, ...], spacing: Spacing, shade: float, palette: Palette
) -> tuple[Canvas, list[Region]]:
    paper = palette.paper.blend(palette.text, shade)
    if board.player:
        paper = paper.blend(palette.accent, 0.18 if board.player_must else 0.1)
    if board.drawn:
        tiles = tuple(tile._replace(faded=True) for tile in tiles)
    elif not spacing.gap.height:  # With no lines, dots show where the cells are.
        tiles = tuple(tile._replace(digit=tile.digit or "·") for tile in tiles)
    cells, regions = lay_out(tiles, 3, spacing.tile, spacing.gap, paper, palette)
    if spacing.gap.height:
        ink = paper.blend(palette.text, 0.35 if board.player else 0.2)
        draw_grid_lines(cells, spacing.tile, LIGHT_LINES, ink)
    canvas = Canvas(*spacing.board, paper)
    canvas.paste(cells, Offset(*spacing.margin))
    if board.won and board.won.mark:
        tint = palette.paper.blend(palette.ink(board.won.mark), 0.06 if board.won.faded else 0.12)
        canvas.paste(paint_tile(board.won, spacing.board, tint, palette), Offset())
    elif not spacing.frame_rows and palette.plain:
        canvas.underline(canvas.height - 1)
    return canvas, [region.translate(spacing.margin) for region in regions]


def _draw_frame(
    canvas: Canvas, board: SmallBoard, place: Region, spacing: Spacing, palette: Palette
) -> None:
    if board.player and board.player_must:
        chars, ink = SOLID_FRAME, palette.ink(board.player)
    elif board.next_player:
        strength = 1 if board.next_player_must else 0.5
        chars, ink = DASHED_FRAME, palette.paper.blend(palette.ink(board.next_player), strength)
    else:
        return
    style = Pen(ink, palette.paper)
    top_left, across, top_right, down, bottom_left, bottom_right = tuple(chars)
    for y in place.line_range:
        for x in (place.x - 1, place.right):
            canvas.write(x, y, down, style)
    if spacing.frame_rows:
        edge = across * place.width
        canvas.write(place.x - 1, place.y - 1, top_left + edge + top_right, style)
        canvas.write(place.x - 1, place.bottom, bottom_left + edge + bottom_right, style)


def _draw_labels(
    canvas: Canvas, board: SmallBoard, number: int, place: Region, palette: Palette
) -> None:
    """Point at the one board that a move would send to, and number those that a digit picks."""
    middle = place.y + (place.height - 1) // 2
    if board.next_player and board.next_player_must:
        style = Pen(palette.ink(board.next_player), palette.paper, bold=True)
        canvas.write(place.x - 1, middle, "▶", style)
        canvas.write(place.right, middle, "◀", style)
    if board.numbered:
        style = Pen(palette.accent, palette.paper, bold=True, reverse=True)
        canvas.write(place.x - 1, place.y, str(number + 1), style)
