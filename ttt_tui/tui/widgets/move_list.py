"""The moves of a match."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.style import Style

from ttt_tui.match import Match
from ttt_tui.rules import name_of
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.widgets.rows import Rows


class MoveList(Rows):
    """The moves, in numbered rows. The `current` one, or else the last, stays in view."""

    DEFAULT_CSS = "MoveList { height: 1fr; }"

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.current: int | None = None
        self.signs: Sequence[str] = ()
        """A character to put after each move."""

    def show(self, match: Match, current: int | None = None) -> None:
        """With a `current` ply, a click on a move runs the screen's `jump` action."""
        self.match, self.current = match, current
        self.redraw()

    @property
    def across(self) -> int:
        """The moves on each row: an even number, so that each side keeps to its columns."""
        each = 2 + max(map(cell_len, host(self).settings.symbols)) + bool(self.signs)
        return max(1, (self.size.width - 3) // each // 2) * 2

    def rows(self) -> list[Content]:
        plies, across = range(len(self.match.moves)), self.across
        lines = [
            Content.assemble(
                (f"{start + 1:>2}.", "$foreground 60%"),
                *map(self._move, plies[start : start + across]),
            )
            for start in plies[::across]
        ] or [Content.styled(say("board.no_moves"), "$foreground 60%")]
        in_view = max((len(plies) if self.current is None else self.current) - 1, 0) // across
        top = max(0, in_view - self.size.height + 2)
        return [Content.styled(say("board.moves"), "bold"), *lines[top:]]

    def _move(self, index: int) -> Content:
        mark, here = self.match.players[index % 2].mark, index + 1 == self.current
        move = Content.assemble(
            (host(self).palette.symbol(mark), f"$mark-{mark.lower()}"),
            name_of(self.match.moves[index]),
            self.signs[index] if self.signs else "",
        )
        if self.current is not None:
            move = move.stylize(Style.from_meta({"@click": f"screen.jump({index + 1})"}))
        return Content.assemble("▸", move.stylize("bold reverse")) if here else Content(" ") + move
