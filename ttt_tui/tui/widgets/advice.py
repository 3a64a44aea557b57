"""What a helper, such as the coach or a learner, has to say about a position."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.rules import Move
from ttt_tui.tui.board.scene import Note


class Advice(NamedTuple):
    """Words for the panel, and notes for the board."""

    title: str
    words: str = ""
    notes: Mapping[Move, Note] = {}

    @property
    def headline(self) -> str:
        """For the status line, in a window too small to show the panel."""
        return self.words.partition("\n")[0]


class AdvicePanel(Widget):
    """It takes no room while there is nothing to say."""

    DEFAULT_CSS = "AdvicePanel { display: none; height: auto; }"

    advice: reactive[Sequence[Advice]] = reactive((), layout=True, toggle_class="-telling")

    def render(self) -> Content:
        return Content("\n\n").join(
            Content.assemble((each.title, "bold $text-primary"), each.words and f"\n{each.words}")
            for each in self.advice
        )
