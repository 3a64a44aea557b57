"""Who played a game, and how accurately."""

from collections.abc import Sequence

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.match import Match, Player
from ttt_tui.tui.board.scene import Palette
from ttt_tui.tui.wording import mark_content


class Players(Widget):
    """A row for each side, the first one first."""

    DEFAULT_CSS = "Players { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }"

    palette: reactive[Palette | None] = reactive(None, layout=True)
    accuracies: reactive[Sequence[str]] = reactive(("", ""))

    def __init__(self, match: Match, heading: str = "") -> None:
        super().__init__()
        self.match, self.heading = match, heading

    def render(self) -> Content:
        if not self.palette:
            return Content()
        rows = [Content.styled(self.heading, "bold")] if self.heading else []
        for player, accuracy in zip(self.match.players, self.accuracies, strict=True):
            label = mark_content(player.mark, self.palette.symbols)
            if player.name != label.plain:
                label += _name(player)
            room = max(self.size.width - len(accuracy) - bool(accuracy), 1)
            figure = Content.styled(accuracy and f" {accuracy}", "bold")
            rows.append(label.truncate(room, ellipsis=True, pad=True) + figure)
        return Content("\n").join(rows)


def _name(player: Player) -> Content:
    level = f" ({player.opponent})" if player.opponent else ""
    return Content.assemble(f" {player.name}", (level, "$foreground 60%"))
