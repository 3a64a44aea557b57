"""A board with nothing around it but a referee's worth of rules."""

from textual.app import App

from ttt_tui.errors import BadInput
from ttt_tui.tui.board.scene import Palette
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.themes import MIDNIGHT, mark_colours

COLOURS = MIDNIGHT.to_color_system().generate() | mark_colours(MIDNIGHT)


def palette(symbols=("X", "O"), no_color=False):
    return Palette.of(COLOURS, symbols, no_color)


class Stage(App):
    """Plays each move that is chosen, and keeps the reasons for those that it cannot."""

    BINDINGS = [("escape", "leave")]

    def __init__(self, match, playable=True, **looks):
        super().__init__()
        self.board = Board(match, playable)
        self.board.palette = palette(**looks)
        self.refusals = []
        self.has_left = False

    def compose(self):
        yield self.board

    def action_leave(self):
        self.has_left = True

    def on_board_move_chosen(self, chosen):
        match = self.board.match
        try:
            self.board.match = match.play(match.position.turn, chosen.move)
        except BadInput as error:
            self.refusals.append(error.reason)

    def text(self):
        """What is on the board, without its colours."""
        lines = self.board.render_lines(self.board.size.region)
        return "\n".join(line.text for line in lines)
