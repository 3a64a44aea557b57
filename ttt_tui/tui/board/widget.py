"""The one widget that shows a board, of any game and at any size."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from textual import events
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ttt_tui.match import Mark, Match
from ttt_tui.rules import Cell, Move, name_of
from ttt_tui.tui.board import grid, rack
from ttt_tui.tui.board.canvas import Block, pen
from ttt_tui.tui.board.scene import Look, Note, Scene, Tile
from ttt_tui.tui.host import host

FRAMES = 6
FRAME_SECONDS = 0.03


class Board(Widget):
    """Draws a match as it stands, and reports the move that the player clicks."""

    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        move: Move
        clicked_at: float

    def __init__(self, match: Match, *, playable: bool = False) -> None:
        super().__init__()
        self.match = match
        self.playable = playable
        """Whether it has a cursor and answers the mouse."""
        self.preview = playable
        """Whether to show the piece that the cursor would place."""
        self.notes: Mapping[Move, Note] = {}
        self.cursor: Move = len(match.game.moves) // 2
        self.auto_links = False
        self._arriving: dict[Cell, int] = {}
        self._blocks: list[list[Block]] = []
        self._drawn_for = Size()
        self._tops: list[int] = [0]
        self._lefts: list[int] = [0]

    def on_mount(self) -> None:
        self._animation = self.set_interval(FRAME_SECONDS, self._next_frame, pause=True)
        host(self).restyled.subscribe(self, lambda _: self.redraw())

    def show(
        self, match: Match, notes: Mapping[Move, Note] | None = None, *, preview: bool = True
    ) -> None:
        """Change the match. A piece that is one move on from the last shown arrives in motion."""
        before, self.match = self.match, match
        self.notes, self.preview = notes or {}, preview
        if match.game is not before.game:
            self.cursor = len(match.game.moves) // 2
        if match.moves and match.moves[:-1] == before.moves and self.app.animation_level == "full":
            self._arriving[match.cell_of(len(match.moves) - 1)] = 1
            self._animation.resume()
        elif match.moves != before.moves or match.game is not before.game:
            self._arriving.clear()
        self.redraw()

    def point_at(self, move: Move) -> None:
        if move != self.cursor:
            self.cursor = move
            self.redraw()

    def step(self, right: int, down: int) -> None:
        """Move the cursor, stopping at the edges."""
        game = self.match.game
        row, column = divmod(self.cursor, game.columns)
        if 0 <= column + right < game.columns:
            move = (row + down) * game.columns + column + right
            self.point_at(move if move in game.moves else self.cursor)

    def move_at(self, offset: Offset) -> Move | None:
        """The move drawn at a point of this widget."""
        row = bisect_right(self._tops, offset.y) - 1
        column = bisect_right(self._lefts, offset.x) - 1
        if not (0 <= row < len(self._blocks) and 0 <= column < len(self._blocks[row])):
            return None
        cell = self._look.cell_of(self.match.game, row, column)
        return None if cell is None else self.match.game.move_at(cell)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.playable and (move := self.move_at(event.offset)) is not None:
            self.point_at(move)

    def on_click(self, event: events.Click) -> None:
        if self.playable and event.button == 1 and (move := self.move_at(event.offset)) is not None:
            self.post_message(self.Clicked(move, event.time))

    def redraw(self) -> None:
        """Paint the board again, and send only the blocks that changed to the terminal."""
        if not self._drawn_for:
            return
        before, edges = self._blocks, (self._tops, self._lefts)
        self._draw(self._drawn_for)
        tops, lefts = self._tops, self._lefts
        if (tops, lefts) != edges:
            self.refresh()
        elif changed := [
            Region(lefts[x], tops[y], block[0].cell_length, len(block))
            for y, row in enumerate(self._blocks)
            for x, block in enumerate(row)
            if block is not before[y][x]
        ]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._drawn_for:
            self._draw(self.size)
        return super().render_lines(crop)

    def _draw(self, size: Size) -> None:
        look = self._look
        blocks = look.draw(self._scene(), look.fit(self.match.game, size), host(self).palette)
        heights = [len(row[0]) for row in blocks]
        widths = [block[0].cell_length for block in blocks[0]]
        self._tops = list(accumulate(heights, initial=max(0, size.height - sum(heights) + 1) // 2))
        self._lefts = list(accumulate(widths, initial=max(0, size.width - sum(widths)) // 2))
        self._blocks, self._drawn_for = blocks, size

    def render_line(self, y: int) -> Strip:
        paper = host(self).palette.paper
        blank, row = pen(paper, paper), bisect_right(self._tops, y) - 1
        if not 0 <= row < len(self._blocks):
            return Strip.blank(self._drawn_for.width, blank)
        parts = [block[y - self._tops[row]] for block in self._blocks[row]]
        line = Strip.join([Strip.blank(self._lefts[0], blank), *parts])
        return line.adjust_cell_length(self._drawn_for.width, blank)

    @property
    def _look(self) -> Look:
        return rack if self.match.game.gravity else grid

    def _scene(self) -> Scene:
        match, position = self.match, self.match.position
        marks: list[Mark] = [player.mark for player in match.players]
        line = match.outcome.cells if match.outcome and not self._arriving else frozenset()
        last = match.cell_of(len(match.moves) - 1) if match.moves else None
        tiles = [
            Tile()
            if side is None
            else Tile(
                marks[side],
                last=cell == last,
                winning=cell in line,
                faded=bool(line) and cell not in line,
                arrival=self._arriving.get(cell, FRAMES) / FRAMES,
            )
            for cell, side in enumerate(position.cells)
        ]
        offered = () if match.outcome else position.legal_moves()
        digits = {move: name_of(move) for move in offered}
        for move in offered:
            tiles[position.cell_for(move)] = Tile(digit=digits[move], note=self.notes.get(move))
        if self.playable and offered:
            free = self.cursor in offered
            cell = position.cell_for(self.cursor) if free else self.cursor
            preview = marks[position.turn] if free and self.preview else None
            tiles[cell] = tiles[cell]._replace(cursor=True, preview=preview)
        return Scene(match.game, tiles, digits)

    def _next_frame(self) -> None:
        self._arriving = {cell: n + 1 for cell, n in self._arriving.items() if n + 1 < FRAMES}
        if not self._arriving:
            self._animation.pause()
        self.redraw()
