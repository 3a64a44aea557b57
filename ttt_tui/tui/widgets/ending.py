"""What the end of a game says and offers."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.content import Content

from ttt_tui.match import Match
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import describe_result


class Ending(Text):
    """The result of a finished match, and the keys for what can be done next."""

    def show(self, match: Match, offers: Iterable[Binding]) -> None:
        self.display = bool(match.outcome)
        if match.outcome:
            colour = f"$mark-{match.winner.mark.lower()}" if match.winner else "$foreground"
            result = Content.styled(describe_result(match), f"bold {colour}")
            hints = [key_hint(self.app, binding, indent=3) for binding in offers]
            self.update(Content("\n").join([result, *hints]), layout=True)
