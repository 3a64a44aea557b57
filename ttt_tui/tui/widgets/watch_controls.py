"""The pace at which two computers are watched, and the lines of the panel that show it."""

from typing import NamedTuple, Self

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.text import say
from ttt_tui.tui.widgets.text import MUTED, clickable

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


class WatchOptions(NamedTuple):
    """The choices that last from one watched game to the next."""

    speed: float = 1
    is_paused: bool = False
    number: int = 1
    """This game's number in the series."""
    games: int = 1
    """The length of the series, in which each game follows the last by itself."""
    is_stored: bool = True

    @property
    def has_more_games(self) -> bool:
        return self.number < self.games

    def faster(self, steps: int) -> Self:
        place = SPEEDS.index(self.speed) + steps
        return self._replace(speed=SPEEDS[min(max(place, 0), len(SPEEDS) - 1)])


class WatchControls(Widget):
    """Shows playing or paused, the speed, and the place in a series. Clicks go to the screen."""

    DEFAULT_CSS = """
    WatchControls { height: auto; margin-top: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    ALLOW_SELECT = False

    options = reactive(WatchOptions(), layout=True)
    auto_links = reactive(False)

    def render(self) -> Content:
        options = self.options
        speed = Content.assemble(
            clickable(Content.styled("‹ ", "$text-primary"), "screen.speed(-1)"),
            (f"{options.speed:g}×".removeprefix("0"), "bold"),
            clickable(Content.styled(" ›", "$text-primary"), "screen.speed(1)"),
        )
        if options.is_paused:
            words, style, action = say("watch.paused"), "bold $text-warning", "screen.resume"
        else:
            words, style, action = say("watch.playing"), "bold", "screen.pause"
        state = clickable(Content.styled(words, style), action)
        lines = [state.truncate(self.size.width - speed.cell_length, pad=True) + speed]
        if options.games > 1 and options.number <= options.games:
            words = say("watch.game", number=options.number, games=options.games)
            lines.append(Content.styled(words, MUTED))
        return Content("\n").join(lines)
