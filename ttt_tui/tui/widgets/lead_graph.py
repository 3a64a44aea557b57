"""Who was winning, move by move."""

from collections.abc import Sequence

from textual import events
from textual.content import Content

from ttt_tui.match import Match
from ttt_tui.rules import Side
from ttt_tui.tui.host import host
from ttt_tui.tui.widgets.rows import Rows
from ttt_tui.tui.wording import mark_content

LABEL_WIDTH = 2
HALVES = {(False, False): " ", (True, False): "▌", (False, True): "▐", (True, True): "█"}


class LeadGraph(Rows):
    """A row for each side and one for a draw, over a pointer. A click jumps to that move."""

    DEFAULT_CSS = "LeadGraph { height: 4; }"

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self._leaders: Sequence[Side | None] = ()
        self._current = 0

    def show(self, leaders: Sequence[Side | None], current: int) -> None:
        """`leaders` has an entry for the empty board, then one after each move."""
        self._leaders, self._current = leaders, current
        self.redraw()

    def rows(self) -> list[Content]:
        plies, rows = self._plies(), []
        for side in (Side.FIRST, None, Side.SECOND):
            label, colour = Content("="), "$foreground 60%"
            if side is not None:
                mark = self.match.players[side].mark
                label, colour = (
                    mark_content(mark, host(self).settings.symbols),
                    f"$mark-{mark.lower()}",
                )
            lit = [self._leaders[ply] is side for ply in plies]
            bar = "".join(HALVES[pair] for pair in zip(lit[::2], lit[1::2], strict=True))
            rows.append(label.truncate(LABEL_WIDTH, pad=True) + Content.styled(bar, colour))
        at = [x // 2 for x, ply in enumerate(plies) if ply <= self._current][-1:]
        here = [x // 2 for x, ply in enumerate(plies) if ply == self._current] or at
        pointer = " " * (LABEL_WIDTH + here[len(here) // 2]) + "▲" if here else ""
        return [*rows, Content.styled(pointer, "$primary")]

    async def on_click(self, event: events.Click) -> None:
        if 0 <= (half := 2 * (event.x - LABEL_WIDTH)) < len(plies := self._plies()):
            await self.screen.run_action(f"jump({plies[half]})")

    def _plies(self) -> list[int]:
        """The ply drawn in each half of each column."""
        halves, count = 2 * max(self.size.width - LABEL_WIDTH, 0), len(self._leaders)
        return [half * count // halves for half in range(halves)] if count else []
