"""How two computers are being watched, and the lines of the panel that show it."""

from typing import NamedTuple, Self

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.text import say
from ttt_tui.tui.widgets.words import clickable

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


class Viewing(NamedTuple):
    """What lasts from one watched game to the next."""

    speed: float = 1
    paused: bool = False
    number: int = 1
    games: int = 1
    """Up to this number, each game follows the last by itself."""
    stored: bool = True

    @property
    def has_more(self) -> bool:
        return self.number < self.games

    def faster(self, steps: int) -> Self:
        place = SPEEDS.index(self.speed) + steps
        return self._replace(speed=SPEEDS[min(max(place, 0), len(SPEEDS) - 1)])


class ViewingPanel(Widget):
    """Playing or paused, the speed, and the place in a series. Clicks go to the screen."""

    DEFAULT_CSS = """
    ViewingPanel { height: auto; margin-top: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    ALLOW_SELECT = False

    viewing = reactive(Viewing(), layout=True)

    def on_mount(self) -> None:
        self.auto_links = False

    def render(self) -> Content:
        viewing = self.viewing
        speed = Content.assemble(
            clickable(Content.styled("‹ ", "$text-primary"), "screen.speed(-1)"),
            (f"{viewing.speed:g}×".removeprefix("0"), "bold"),
            clickable(Content.styled(" ›", "$text-primary"), "screen.speed(1)"),
        )
        if viewing.paused:
            words, style, action = say("watch.paused"), "bold $text-warning", "screen.resume"
        else:
            words, style, action = say("watch.playing"), "bold", "screen.pause"
        state = clickable(Content.styled(words, style), action)
        lines = [state.truncate(self.size.width - speed.cell_length, pad=True) + speed]
        if 1 < viewing.games >= viewing.number:
            words = say("watch.game", number=viewing.number, games=viewing.games)
            lines.append(Content.styled(words, "$foreground 60%"))
        return Content("\n").join(lines)
