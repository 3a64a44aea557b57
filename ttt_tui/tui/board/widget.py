"""The one widget that shows a board, of any game and at any size."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from string import digits

from textual import events
from textual.geometry import Offset, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ttt_tui.match import Match
from ttt_tui.rules import CENTRE, Cell, Move, Shape, Side, move_of
from ttt_tui.shapes import CellGrid, ColumnGrid, NestedGrid
from ttt_tui.tui.board.cell_grid import CellGridPainter
from ttt_tui.tui.board.column_grid import ColumnGridPainter
from ttt_tui.tui.board.cursor import active_board, legal_cursor, middle_move, reachable_moves, step
from ttt_tui.tui.board.nested_grid import NestedGridPainter
from ttt_tui.tui.board.painter import BoardPainter, Picture
from ttt_tui.tui.board.scene import Highlight, MoveAnimation, Note, Palette, Scene
from ttt_tui.tui.keys import EARLY, key

FRAME_SECONDS = 0.03
PAINTERS: Mapping[type[Shape], type[BoardPainter]] = {
    CellGrid: CellGridPainter,
    ColumnGrid: ColumnGridPainter,
    NestedGrid: NestedGridPainter,
}


class Board(Widget):
    """Draws a match as it stands, and reports the move that the player picks."""

    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False
    BINDINGS = [
        key("left,h", "step(-1, 0)"),
        key("right,l", "step(1, 0)"),
        key("up,k", "step(0, -1)"),
        key("down,j", "step(0, 1)"),
        key("enter,space", "play", "play", "⏎", rank=EARLY),
        key("enter,space", "choose"),  # After the end, it is no longer listed.
        key("escape", "unpick", "back"),
        *(key(digit, f"digit({digit})") for digit in digits),
    ]

    @dataclass
    class MoveChosen(Message):
        """The player picked a move. It may be illegal, or even no move of this game."""

        move: Move

    # These are `var`s because the board works out for itself which parts to repaint.
    match: var[Match] = var(None, init=False)  # type: ignore[arg-type]
    notes: var[Mapping[Move, Note]] = var(dict)
    flags: var[Mapping[Side, frozenset[Cell]]] = var(dict)
    """The empty cells to flag for each side, such as its threats."""
    highlight = var(Highlight())
    preview = var(False)
    """Whether to show what the move under the cursor would do."""
    shows_cursor = var(True, bindings=True)
    """Whether a playable board draws its cursor, which could pass for a cell that is pointed at."""
    palette: var[Palette | None] = var(None)
    cursor: var[Move] = var(0, init=False)
    picked_board: var[int | None] = var(None, init=False, bindings=True)
    """The small board that the first digit of a move has named, counted from 0."""
    animation = var(MoveAnimation(), init=False)
    is_sample = var(False)
    """Whether the board only shows what a game looks like, with no digits or last move."""
    numbers_rows = var(False)
    """Whether to number the rows where pieces fall, as when the coach may speak of them."""

    def __init__(self, match: Match, playable: bool = False) -> None:
        """A `playable` board has a cursor, and takes keys and clicks."""
        super().__init__()
        self.can_focus = playable
        self.auto_links = False
        self._picture: Picture | None = None
        self._is_stale = False
        self._is_cursor_in_use = False
        self.pointed_move: Move | None = None
        """The move to which the player has taken the cursor since the position last changed."""
        self.set_reactive(Board.match, match)
        self.set_reactive(Board.preview, playable)
        self.set_reactive(Board.cursor, legal_cursor(match, middle_move(match)))

    def on_mount(self) -> None:
        self._ticker = self.set_interval(FRAME_SECONDS, self._next_frame, pause=True)
        for name in ("palette", "shows_cursor", *(each.name for each in fields(Scene))):
            self.watch(self, name, self._mark_stale, init=False)

    def point_at(self, move: Move) -> None:
        """Put the cursor on a move if it can go there, even outside the picked board."""
        if move in reachable_moves(self.match):
            self.cursor, self.pointed_move, self._is_cursor_in_use = move, move, True
            if move not in reachable_moves(self.match, self.picked_board):
                self.picked_board = None

    def move_at(self, offset: Offset) -> Move | None:
        """Return the move that is drawn at a point of this widget's content."""
        cell = self._picture.cell_at(offset) if self._picture else None
        return None if cell is None else self.match.game.move_at(cell)

    def watch_match(self, before: Match, match: Match) -> None:
        """Keep the cursor in a sensible place, and animate a move that has just been played."""
        if match.outcome != before.outcome and self.is_mounted:
            self.refresh_bindings()
        if (match.id, match.moves, match.outcome) != (before.id, before.moves, before.outcome):
            self.picked_board = None  # Half a move's name is never carried into another turn.
            self.pointed_move = None
            self._place_cursor(before, match)
        if match.game is not before.game:
            self.animation = MoveAnimation()
        elif match.moves != before.moves:
            is_next_move = match.moves and match.moves[:-1] == before.moves
            is_animated = is_next_move and self.is_mounted and self.app.animation_level == "full"
            self.animation = MoveAnimation.start(match) if is_animated else MoveAnimation()

    def watch_animation(self, animation: MoveAnimation) -> None:
        if animation.is_over:
            self._ticker.pause()
        else:
            self._ticker.resume()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "unpick":  # With no small board picked, Escape is the screen's.
            return self.picked_board is not None
        return action != "play" or (self.shows_cursor and not self.match.outcome)

    def action_step(self, right: int, down: int) -> None:
        self.point_at(step(self.match, self.cursor, right, down, self.picked_board))

    def action_choose(self) -> None:
        self._choose(self.cursor)

    action_play = action_choose

    def action_digit(self, digit: int) -> None:
        if digit and self.match.game.shape.digits_per_move > 1:
            self._enter_board_or_cell(digit - 1)
        else:
            self._choose(digit - 1)

    def action_unpick(self) -> None:
        self.picked_board = None

    def on_key(self) -> None:
        if self.match.outcome:  # Any key skips the celebration.
            self.animation = MoveAnimation()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        move = self._move_under(event)
        if move is not None and move in reachable_moves(self.match, self.picked_board):
            self.point_at(move)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (move := self._move_under(event)) is not None:
            self._choose(move)

    def on_idle(self) -> None:
        """Draw once for any number of changes, and send the terminal only what differs."""
        if self._is_stale and (before := self._picture):
            picture = self._draw(before.canvas.size)
            if picture and (changes := picture.canvas.changes_from(before.canvas)):
                self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        picture, size = self._picture, self.size
        if not picture or picture.canvas.size != size:
            picture = self._draw(size)
        return picture.canvas.strip(y) if picture else Strip.blank(size.width, self.rich_style)

    def _draw(self, size: Size) -> Picture | None:
        self._is_stale = False
        if self.palette:
            painter = PAINTERS[type(self.match.game.shape)]
            self._picture = painter(self._scene(), self.palette).paint(size)
        return self._picture

    def _scene(self) -> Scene:
        scene = Scene(**{field.name: getattr(self, field.name) for field in fields(Scene)})
        # On the other side's turn, the cursor would be in the small board that they must play in.
        has_small_boards = self.match.game.shape.small_boards_in_play(self.match.position)
        has_cursor = self.can_focus and self.shows_cursor and (self.preview or not has_small_boards)
        return scene if has_cursor else replace(scene, cursor=None)

    def _mark_stale(self) -> None:
        self._is_stale = True
        if self._picture:
            self.check_idle()
        else:
            self.refresh()

    def _move_under(self, event: events.MouseEvent) -> Move | None:
        offset = event.get_content_offset(self) if self.can_focus else None
        return None if offset is None else self.move_at(offset)

    def _place_cursor(self, before: Match, match: Match) -> None:
        """Move the cursor to a legal move, unless that would pull it from under the player."""
        if match.id != before.id or match.moves[: before.ply] != before.moves:
            self._is_cursor_in_use = False
        cursor = self.cursor if match.game is before.game else middle_move(match)
        if not (self._is_cursor_in_use and cursor in reachable_moves(match)):
            self.cursor = legal_cursor(match, cursor)

    def _enter_board_or_cell(self, number: int) -> None:
        """Take one digit of a move whose name is a small board and then a cell.

        Where only one board is in play, the cell's digit is enough. That board's own digit still
        waits for a second, so that typing a move's whole name always plays exactly that move.
        """
        match = self.match
        board = active_board(match, self.picked_board)
        in_play = match.game.shape.small_boards_in_play(match.position)
        may_pick = self.preview and self.picked_board is None and not match.outcome
        if may_pick and number in in_play:
            self.picked_board = number
            cursor = self.cursor if board is None else move_of(board, number)
            self.cursor = legal_cursor(match, cursor, number)
        else:  # With no board to play in, this reports a move that the screen will refuse.
            self._choose(move_of(number, CENTRE) if board is None else move_of(board, number))

    def _choose(self, move: Move) -> None:
        self.picked_board = None  # The move may be refused, and the next must start afresh.
        self.point_at(move)
        self.post_message(self.MoveChosen(move))

    def _next_frame(self) -> None:
        self.animation = self.animation._replace(frame=self.animation.frame + 1)


class SampleBoard(Board):
    """A board that stands beside a menu or a form, as a picture of the game."""

    is_sample = var(True)
