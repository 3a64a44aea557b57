"""The moves of a match."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from ttt_tui.rules import name_of
from ttt_tui.text import say
from ttt_tui.tui.widgets.match_widget import MatchWidget
from ttt_tui.tui.widgets.text import MUTED, clickable

ROOMY_WIDTH = 21
"""From this width on, both moves of a row are numbered, and a mark stands apart from its move."""


class MoveList(MatchWidget):
    """The moves, numbered and in pairs. The `current` one, or else the last, stays in view."""

    DEFAULT_CSS = "MoveList { height: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    current: reactive[int | None] = reactive(None)
    """The number of the move to single out. While there is one, moves can be clicked."""
    signs: reactive[Sequence[str]] = reactive(())
    """A character to put after each move."""

    @dataclass
    class Picked(Message):
        """Posted when a move is clicked."""

        ply: int

    def render(self) -> Content:
        count, room = self.match.ply, max(self.size.height - 1, 1)
        in_view = max((count if self.current is None else self.current) - 1, 0) // 2
        pairs = range((count + 1) // 2)[max(0, in_view - room + 1) :][:room]
        rows = [self._pair(pair) for pair in pairs]
        rows = rows or [Content.styled(say("board.no_moves"), MUTED)]
        heading = [Content.styled(say("board.moves"), "bold")] if self.size.height > 1 else []
        return Content("\n").join([*heading, *rows])

    def action_pick(self, ply: int) -> None:
        self.post_message(self.Picked(ply))

    def _pair(self, pair: int) -> Content:
        """Return a row of two moves. Each has the number that sentences use, if there is room."""
        row = Content()
        for index in range(self.match.ply)[2 * pair :][:2]:
            is_numbered = index % 2 == 0 or self.size.width >= ROOMY_WIDTH
            gap = "  " if index % 2 and is_numbered else ""
            row += Content.styled(f"{gap}{index + 1:>2}." if is_numbered else "", MUTED)
            row += self._move(index)
        return row

    def _move(self, index: int) -> Content:
        mark = self.match.players[index % 2].mark
        move = Content.assemble(
            (self.settings.symbols[mark == "O"], f"$mark-{mark.lower()}"),
            " " if self.size.width >= ROOMY_WIDTH else "",
            name_of(self.match.moves[index]),
            self.signs[index] if index < len(self.signs) else "",
        )
        if self.current is not None:
            move = clickable(move, f"pick({index + 1})")
        if index + 1 == self.current:
            return Content.assemble("▸", move.stylize("bold reverse"))
        return Content(" ") + move
