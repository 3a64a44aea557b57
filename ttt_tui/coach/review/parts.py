"""The parts of a story, and how they are fitted into a few words."""

from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from ttt_tui.coach.review.moments import Moment
from ttt_tui.rules import Cell, Moves

BY_IMPORTANCE = (
    *("best_move", "turning_point", "missed_chance", "last_chance", "open_line"),
    *("ending", "sent", "no_safe_cell", "forced_blocks", "opening", "threat"),
    *("added_threat", "lead"),
)
OPTIONAL = {
    "missed_chance",
    "open_line",
    "forced_blocks",
    "no_safe_cell",
    "sent",
    "opening",
    "added_threat",
    "lead",
}


class Part(NamedTuple):
    """One or two sentences of a story, with the move and the cells that they are about."""

    kind: str
    ply: int | None
    text: str
    cells: Collection[Cell] = ()
    moment: Moment | None = None
    area: frozenset[Cell] = frozenset()
    """More cells to light, around those."""
    brief: str | None = None
    """What takes the place of its text in a story that would be too long."""
    line: Moves = ()
    """Moves that it speaks of, which were not played. The first takes the place of its move."""

    @property
    def is_cut_short(self) -> bool:
        return self.text == self.brief


def shortened(parts: list[Part], words: int) -> list[Part]:
    """Start from the briefest story, and tell as much more as there are words for."""
    briefs = [each._replace(text=each.brief or each.text) for each in parts]
    told = [each._replace(text="") if each.kind in OPTIONAL else each for each in briefs]
    last_turn = max(each.ply or 0 for each in parts) - 1

    def urgency(step: tuple[bool, int]) -> tuple[int, bool, bool, int]:
        in_full, index = step
        part = parts[index]
        # Before all else come the boards that ended the game, and a gift that best explains it.
        is_last = part.ply == last_turn and (part.kind == "sent" or part.brief)
        is_cause = part.kind == "sent" and part.moment and not part.brief
        is_first = not in_full and (is_last or is_cause or part.kind == "no_safe_cell")
        return -1 if is_first else BY_IMPORTANCE.index(part.kind), in_full, not part.moment, -index

    indexes = [index for index, each in enumerate(parts) if each.kind in BY_IMPORTANCE]
    for in_full, index in sorted(product((False, True), indexes), key=urgency):
        fuller = [*told[:index], (parts if in_full else briefs)[index], *told[index + 1 :]]
        if sum(len(each.text.split()) for each in fuller) <= words:
            told = fuller
    return [each for each in told if each.text]
