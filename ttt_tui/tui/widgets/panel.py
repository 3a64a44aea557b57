"""The base of the helpers that stand beside a board and write notes on it."""

from collections.abc import Mapping

from textual.content import Content
from textual.message import Message

from ttt_tui.match import Match
from ttt_tui.rules import Move
from ttt_tui.tui.board.scene import Note
from ttt_tui.tui.widgets.text import Text


class Panel(Text):
    """Follows a match. It takes no room while it has nothing to say."""

    class Changed(Message):
        """There is something new in `notes` or `headline`."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.notes: Mapping[Move, Note] = {}
        self.headline = ""
        """Its words on one line, for a window too small to show the panel."""

    def follow(self, match: Match) -> None:
        """Take in a change of the match. Notes on the old position must go at once."""
        self.match, self.notes, self.headline = match, {}, ""

    def tell(
        self, title: str = "", words: str = "", notes: Mapping[Move, Note] | None = None
    ) -> None:
        if title or self.display:
            self.notes, self.headline = notes or {}, words.partition("\n")[0]
            content = Content.assemble((title, "bold $text-primary"), words and f"\n{words}")
            self.display = bool(title)
            self.update(content, layout=True)
            self.post_message(self.Changed())
