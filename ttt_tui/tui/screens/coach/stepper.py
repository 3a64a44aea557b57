"""A board that steps through moves that are already known."""

import asyncio
from string import digits
from time import monotonic

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.match import Match
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.threats import THREATS, ThreatPage
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.move_list import MoveList

STEP_SECONDS = 0.7
TYPING_SECONDS = 1.0
"""Two digits that come within this time make one number."""
STEPPING = [
    key("left,h", "step(-1)", "step", "←→"),
    key("right,l", "step(1)"),
    key("up,k", "step(-2)"),
    key("down,j", "step(2)"),
    key("home", "jump(0)"),
    key("end", "jump(999)"),
    *(key(digit, f"digit({digit})") for digit in digits),
]
AUTOPLAY = key("space", "autoplay", "autoplay")


class Stepper(ThreatPage):
    """Shows the `whole` of a match as it stood after `ply` moves."""

    BINDINGS = [*STEPPING, AUTOPLAY, THREATS]

    ply = var(0, init=False, always_update=True)
    playing = var(False, init=False)

    def __init__(self, heading: str, whole: Match, ply: int, first: int = 0) -> None:
        """It goes back no further than `first`."""
        super().__init__(heading, whole.at(ply), playable=False)
        self.whole, self.first = whole, first
        self.set_reactive(Stepper.ply, ply)
        self.move_list = MoveList(whole)
        self.move_list.current = ply
        self._typed, self._typed_at = 0, 0.0

    def panel(self) -> ComposeResult:
        yield from (self.move_list.data_bind(Page.palette), self.advice_panel)

    def situation(self) -> Content:
        """The words of the status line."""
        return Content(say("replay.position", number=self.ply, count=self.whole.ply))

    def describe(self) -> None:
        self.status.report(self.headline or self.situation(), busy=self.playing)

    async def pause(self, steps: int = 1) -> None:
        """For as long as the eye needs to follow a move."""
        await asyncio.sleep(steps * STEP_SECONDS)

    def validate_ply(self, ply: int) -> int:
        return min(max(ply, self.first), self.whole.ply)

    def watch_ply(self, ply: int) -> None:
        self.move_list.match, self.move_list.current = self.whole, ply
        self.match = self.whole.at(ply)
        self.describe()
        self.refresh_bindings()

    def watch_playing(self, playing: bool) -> None:
        if playing:
            self._autoplay()
        else:
            self.workers.cancel_group(self, "autoplay")
        self.describe()

    def on_screen_suspend(self) -> None:
        self.playing = False

    def on_move_list_picked(self, message: MoveList.Picked) -> None:
        self.action_jump(message.ply)

    def action_step(self, plies: int) -> None:
        self.action_jump(self.ply + plies)

    def action_jump(self, ply: int) -> None:
        self.playing, self.ply, self._typed = False, ply, 0

    def action_digit(self, digit: int) -> None:
        """Jump to a move by its number: a second digit extends the first, where that fits."""
        both = 10 * self._typed + digit
        extends = monotonic() - self._typed_at < TYPING_SECONDS
        number = both if extends and self.first + both <= self.whole.ply else digit
        self.action_jump(self.first + number)
        self._typed, self._typed_at = number, monotonic()

    def action_autoplay(self) -> None:
        playing = not self.playing
        self.action_jump(0 if playing and self.ply == self.whole.ply else self.ply)
        self.playing = playing

    @work(group="autoplay")
    async def _autoplay(self) -> None:
        while self.ply < self.whole.ply:
            await self.pause()
            self.ply += 1
        self.set_reactive(Stepper.playing, False)
        self.describe()
