"""The layout of every screen that is about one board."""

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from ttt_tui.tui.board.widget import Board


def board_with_panel(board: Board, *panel: Widget) -> Horizontal:
    return Horizontal(board, Vertical(*panel, classes="panel"), classes="table")
