"""What a helper, such as the coach or a learner, has to say about a position."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from ttt_tui.rules import Cell, Move, Side
from ttt_tui.tui.board.scene import BEST, Highlight, Note
from ttt_tui.tui.widgets.match_widget import MatchWidget

SIGN_COLOURS = {
    "✓": "$text-success",
    BEST: "$text-success",
    "~": "$text-primary",
    "?": "$text-warning",
    "✗": "$text-error",
}


class Advice(NamedTuple):
    """Words for the panel, with anything that the board should show beside them."""

    title: str
    words: str = ""
    notes: Mapping[Move, Note] = {}
    """What to write on each move, such as its value."""
    flags: Mapping[Side, frozenset[Cell]] = {}
    """The empty cells to flag for each side, such as its threats."""
    highlight: Highlight | None = None
    summary: str | None = None
    """What to say in a cramped window, if not the first line of the words."""

    @property
    def brief(self) -> str:
        return self.words.partition("\n")[0] if self.summary is None else self.summary


class HelpGiven(Message):
    """Posted when the player is told something that could help them to choose a move."""


class AdvicePanel(MatchWidget):
    """Shows advice under its titles. It takes no room while it has nothing to say."""

    DEFAULT_CSS = "AdvicePanel { display: none; height: auto; }"

    advice: reactive[Mapping[str, Advice]] = reactive(
        dict, init=False, layout=True, toggle_class="-has-advice"
    )
    """The advice on each topic, the latest last."""

    @dataclass
    class Changed(Message):
        """Posted when the advice has changed, so that the page can pass it on to the board."""

        panel: "AdvicePanel"

    def advise(self, topic: str, advice: Advice | None) -> None:
        """Replace the advice on one topic, or take it away."""
        others = {name: each for name, each in self.advice.items() if name != topic}
        self.advice = others | {topic: advice} if advice else others

    def watch_advice(self) -> None:
        self.post_message(self.Changed(self))

    def render(self) -> Content:
        return Content("\n\n").join(map(_advice_content, self.advice.values()))


def _advice_content(advice: Advice) -> Content:
    """Return a title over its words. A sign such as ✗ at the start of either gets its colour."""
    colour = SIGN_COLOURS.get(advice.title[:1], "$text-primary")
    lines = [Content.styled(advice.title, f"bold {colour}")]
    for line in advice.words.splitlines():
        lines.append(Content(line).stylize(SIGN_COLOURS.get(line[:1], ""), 0, 1))
    return Content("\n").join(lines)
