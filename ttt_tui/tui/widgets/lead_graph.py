"""A graph of who was winning, move by move."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.match import Match

EIGHTHS = " ▁▂▃▄▅▆▇█"


class LeadGraph(Widget):
    """A bar chart in which the first side's lead rises, and the second side's hangs down."""

    DEFAULT_CSS = "LeadGraph { height: 5; }"
    ALLOW_SELECT = False

    @dataclass
    class Picked(Message):
        """Posted when the bar of a move is clicked."""

        ply: int

    leads: reactive[Sequence[float]] = reactive(())
    """The first side's lead, from −1 to 1: at the start, and then after each move."""
    current = reactive(0)

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._colours = [f"$mark-{player.mark.lower()}" for player in match.players]

    def render(self) -> Content:
        if not (plies := self._plies()):
            return Content()
        leads, rows = [self.leads[ply] for ply in plies], self.size.height // 2
        first, second = self._colours
        above, below = [], []
        for row in range(rows):
            above.append(Content.styled(bars(leads, rows, row), first))
            below.append(Content.assemble(*(_hanging(-lead, rows, row, second) for lead in leads)))
        return Content("\n").join([*reversed(above), self._axis(plies), *below])

    def on_click(self, event: events.Click) -> None:
        plies, offset = self._plies(), event.get_content_offset(self)
        if offset is not None and offset.x < len(plies):
            self.post_message(self.Picked(plies[offset.x]))

    def _plies(self) -> list[int]:
        """Return the ply that each column shows. Of several, it is the one that changed most."""
        width, leads = self.size.width, self.leads
        changes = [inf, *(abs(after - before) for before, after in pairwise(leads))]
        edges = [column * len(leads) // width for column in range(width + 1)] if leads else []
        spans = (range(first, max(last, first + 1)) for first, last in pairwise(edges))
        return [max(span, key=changes.__getitem__) for span in spans]

    def _axis(self, plies: list[int]) -> Content:
        shown = min(plies, key=lambda ply: abs(ply - self.current))
        before = plies.index(shown) + plies.count(shown) // 2
        left, right = ("─" * count for count in (before, len(plies) - before - 1))
        return Content.assemble((left, "dim"), ("●", "bold $text-primary"), (right, "dim"))


def bars(heights: Sequence[float], rows: int, row: int) -> str:
    """Return one row, counted from the bottom, of bars whose heights are from 0 to 1."""
    return "".join(EIGHTHS[_eighths(height, rows, row)] for height in heights)


def _eighths(lead: float, rows: int, row: int) -> int:
    """Return how many eighths of a cell a bar fills, so many rows from the axis."""
    return min(max(round(8 * rows * lead) - 8 * row, 0), 8)


def _hanging(lead: float, rows: int, row: int, colour: str) -> tuple[str, str]:
    """Return a cell of a bar that hangs. Unicode has no eighths from the top, so it is reversed."""
    filled = _eighths(lead, rows, row)
    if filled in {0, 8}:
        return EIGHTHS[filled], colour
    return EIGHTHS[8 - filled], f"reverse {colour}"
