"""What a detector returns when it sees its idea."""

from typing import NamedTuple

from ttt_tui.coach.lines import positions_along
from ttt_tui.rules import Cell, Game, Moves, Position, Side

Idea = str
"""The name of a reason that a person can see on the board. It is the name of its detector."""

FOLLOWABLE_PLIES = 8
"""The longest line that a person can be asked to follow."""


class Finding(NamedTuple):
    """One idea in one position, with the moves and the cells that show it."""

    side: Side
    """The side that gains by it."""
    start: Position
    line: Moves
    """The moves from `start` to the position in which the idea can be seen. There may be none."""
    cells: tuple[Cell, ...]
    """The empty cells of that position that the idea is about."""
    is_rule_of_thumb: bool = False
    """Whether the idea says what kind of move to play, so that its cells do not point to it."""
    idea: Idea = ""
    """A detector leaves this to be filled in."""

    @property
    def shown(self) -> Position:
        """The position in which the idea can be seen."""
        return positions_along(self.start, self.line)[-1]

    @property
    def stood_already(self) -> bool:
        """Whether all of its cells were threats before its line began."""
        return self.start.threats(self.side).issuperset(self.cells)

    @property
    def is_warning(self) -> bool:
        """Whether the idea works against the side that is to move at the start."""
        return self.side is not self.start.turn

    @property
    def is_trap(self) -> bool:
        """Whether it is a warning that shows only after the other side's reply, or later."""
        return self.is_warning and len(self.line) > 1

    @property
    def is_followable(self) -> bool:
        """Whether it shows soon enough for a person to follow the line."""
        return len(self.line) <= FOLLOWABLE_PLIES

    def area(self, game: Game) -> frozenset[Cell]:
        """Return the cells with what surrounds them: the lines they end, or their small boards.

        Where every cell on offer loses, it has those too.
        """
        held = {cell for cell, side in enumerate(self.shown.cells) if side is self.side}
        area = game.shape.surroundings(set(self.cells), held, game.line)
        losing = self.shown.legal_moves() if self.idea == "no_safe_cell" else ()
        return area.union(map(self.shown.cell_for, losing))
