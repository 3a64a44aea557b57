"""What the painters of all three shapes of board have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from ttt_tui.rules import Cell
from ttt_tui.tui.board.canvas import Canvas
from ttt_tui.tui.board.scene import LAST, Palette, Scene
from ttt_tui.tui.board.winning_line import draw_line, draw_sparks, line_ends, line_through


class Picture(NamedTuple):
    """A painted board, and where its parts lie."""

    canvas: Canvas
    regions: Mapping[Cell, Region]
    """Where each cell answers the mouse."""
    places: list[Region]
    """Where the things lie that make a line, row by row: the cells, or else the small boards."""

    def cell_at(self, point: Offset) -> Cell | None:
        cells = (cell for cell, region in self.regions.items() if region.contains_point(point))
        return next(cells, None)


class BoardPainter(ABC):
    """Paints a scene in the middle of a space. Each shape of board has a subclass."""

    bold_diagonal_rows = 3
    """Pieces of fewer rows get a thin diagonal winning line, as a bold one would hide them."""
    place_size = 1
    """How many cells wide and high each of the picture's places is."""

    def __init__(self, scene: Scene, palette: Palette) -> None:
        self.scene, self.palette, self.game = scene, palette, scene.match.game

    @abstractmethod
    def paint_board(self, space: Size) -> Picture:
        """Paint the board and its pieces as large as the space allows."""

    def region_of(self, cell: Cell, picture: Picture) -> Region:
        """Return where a cell is painted."""
        return picture.places[cell] if self.place_size == 1 else picture.regions[cell]

    def paint(self, space: Size) -> Picture:
        """Return a picture that fills the space exactly."""
        picture = self._centred(self.paint_board(space), space)
        if self.palette.plain:
            self._point_at_last_move(picture)
        self._celebrate(picture)
        return picture

    def _centred(self, picture: Picture, space: Size) -> Picture:
        """Centre a picture. If it is too tall, as under a long message, keep the cursor in view."""
        spare, cell = space - picture.canvas.size, self.scene.cursor_cell
        cursor = None if cell is None else picture.regions.get(cell)
        hidden = max(cursor.bottom - space.height, 0) if cursor else 0
        corner = Offset(spare.width // 2, (spare.height + 1) // 2 - hidden)
        canvas = Canvas(*space, self.palette.paper)
        canvas.paste(picture.canvas, corner)
        regions = {cell: region.translate(corner) for cell, region in picture.regions.items()}
        return Picture(canvas, regions, [place.translate(corner) for place in picture.places])

    def _point_at_last_move(self, picture: Picture) -> None:
        """Point at the last piece if it has no room for a dot. Only colour could light it up."""
        match = self.scene.match
        if not match.moves or self.scene.winning_cells:
            return
        region = self.region_of(match.cell_of(match.ply - 1), picture)
        has_dot = LAST in picture.canvas.text_in(region)
        if region.height > 1 and not has_dot:
            y, arrow = (region.y - 1, "▾") if region.y else (region.bottom, "▴")
            point = Offset(region.x + (region.width - 1) // 2, y)
            picture.canvas.overlay(point, arrow, self.palette.text, over_pieces=False)

    def _celebrate(self, picture: Picture) -> None:
        """Draw the winning lines and their sparks, as far as the animation has come."""
        progress, points = self.scene.animation.celebration, []
        size, across = self.place_size, self.game.columns // self.place_size
        cells = (divmod(cell, self.game.columns) for cell in self.scene.winning_cells)
        winning_places = {(row // size, column // size) for row, column in cells}
        for ends in line_ends(winning_places, self.game.line):
            start, end = (picture.places[row * across + column] for row, column in ends)
            line = line_through(start, end, bold=start.height >= self.bold_diagonal_rows)
            draw_line(picture.canvas, line, progress, self.palette)
            points += [point for point, _ in line]
        if points and self.scene.is_celebrated:
            draw_sparks(picture.canvas, points, progress, self.palette)
