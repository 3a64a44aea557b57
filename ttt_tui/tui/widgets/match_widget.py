"""The base of the widgets in the panel beside a board."""

from typing import TYPE_CHECKING

from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.config.settings import Settings
from ttt_tui.match import Match
from ttt_tui.tui.wording import NO_MATCH

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp


class MatchWidget(Widget):
    """A widget that follows a `match` and the `settings`, if its screen binds them to it."""

    app: "TttApp"

    match = reactive(NO_MATCH, init=False)
    settings = reactive(Settings(), init=False)

    def __init__(self, match: Match = NO_MATCH) -> None:
        super().__init__()
        self.set_reactive(MatchWidget.match, match)
        self.auto_links = False  # Text that can be clicked keeps its own style.
