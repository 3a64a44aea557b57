"""The story of a game, as a list of sentences."""

from collections.abc import Sequence

from textual import events, on
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList

from ttt_tui.coach.review.parts import Part


class StoryList(OptionList, can_focus=False):
    """Shows a story's parts, and marks the `current` one. A click on one selects it."""

    DEFAULT_CSS = """
    StoryList { height: 1fr; max-height: 100%; background: transparent; }
    StoryList > .option-list--separator { color: transparent; }
    StoryList > .option-list--option-highlighted {
        color: $foreground; background: $primary 30%; text-style: bold;
    }
    """

    parts: var[Sequence[Part]] = var((), init=False)
    current: var[int | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__(markup=False, compact=True)

    def watch_current(self, current: int | None) -> None:
        self.highlighted = current

    @on(events.Resize)
    def watch_parts(self) -> None:
        """List the parts, with a blank line between them if there is room for that."""
        lines = [Content.styled(p.text, "$text-success" * (p.kind == "advice")) for p in self.parts]
        rows = sum(len(line.wrap(self.size.width or 1)) + 1 for line in lines) - 1
        gap = [None] if rows <= self.size.height and not self.app.no_color else []
        self.set_options([row for line in lines for row in (*gap, line)][len(gap) :])
        self.highlighted = self.current
