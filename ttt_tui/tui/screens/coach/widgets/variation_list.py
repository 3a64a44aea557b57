"""The branches of the analysis board."""

from dataclasses import dataclass

from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from ttt_tui.coach.variations import Branch, Moves
from ttt_tui.coach.words import list_moves


class VariationList(OptionList, can_focus=False):
    """A row for each line, from the move at which it parts from another. A click picks it."""

    DEFAULT_CSS = """
    VariationList {
        max-height: 20vh; background: transparent; text-wrap: nowrap; text-overflow: ellipsis;
    }
    """

    @dataclass
    class Picked(Message):
        line: Moves
        """Up to the first move that is the branch's own."""

    branches: var[tuple[Branch, ...]] = var(())
    current: var[Moves] = var(())
    """The whole of the line that is being followed."""

    def __init__(self) -> None:
        super().__init__(compact=True)

    def watch_branches(self) -> None:
        self._list()

    def watch_current(self) -> None:
        self._list()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        moves, fork = self.branches[event.option_index]
        self.post_message(self.Picked(moves[: fork + 1]))

    def _list(self) -> None:
        self.set_options(map(self._row, self.branches))
        lines = [branch.moves for branch in self.branches]
        self.highlighted = lines.index(self.current) if self.current in lines else None

    def _row(self, branch: Branch) -> Content:
        moves, fork = branch
        start = f"{fork // 2 + 1}{'…' if fork % 2 else '.'}"  # In pairs, as the moves are listed.
        pointer = "▸ " if moves == self.current else "  "
        return Content.assemble(pointer, (f"{start} ", "dim"), list_moves(*moves[fork:]))
