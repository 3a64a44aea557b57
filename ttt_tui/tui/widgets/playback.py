"""Steps through moves that are already known, by key, by click or by itself."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from string import digits
from time import monotonic

from textual import work
from textual.message import Message
from textual.reactive import var

from ttt_tui.match import Match
from ttt_tui.tui.keys import FIRST, forward, key
from ttt_tui.tui.widgets.move_list import MoveList

STEP_SECONDS = 0.7
"""How long the eye needs to follow a move."""
REST_STEPS = 5
"""For how many steps the board rests at the end of a side line."""
TYPING_SECONDS = 1.0
"""Two digits that are typed within this time make one number."""


async def move_by_move(match: Match, start: int, seconds: float) -> AsyncIterator[Match]:
    """Yield the match as it stood after `start` moves and after each later one, with pauses."""
    for ply in range(start, match.ply + 1):
        yield match.at(ply)
        await asyncio.sleep(seconds)


class Playback(MoveList):
    """The list of a match's moves, with a place in it. It posts what the board should show."""

    is_on_top = var(True, init=False)
    """Whether its screen is in view. It stops playing when another screen covers that one."""

    @dataclass
    class Moved(Message):
        """Posted with the match to show, whenever the place changes or playing starts or stops."""

        match: Match
        is_playing: bool = False

    def __init__(self, match: Match, ply: int, first_ply: int = 0) -> None:
        """It stands after `ply` moves, and goes back no further than `first_ply`."""
        super().__init__(match)
        self.current, self.first_ply = ply, first_ply
        self._is_playing = False
        self._typed_number, self._typed_at = 0, 0.0

    @property
    def ply(self) -> int:
        """How many of the match's moves are shown."""
        return self.current or 0

    def go_to(self, ply: int) -> None:
        """Stop playing, and show the match after this many moves."""
        self.workers.cancel_node(self)
        self.current = min(max(ply, self.first_ply), self.match.ply)
        self._is_playing, self._typed_number = False, 0
        self.post_message(self.Moved(self.match.at(self.ply)))

    def play(self) -> None:
        """Play the rest of the moves, one by one."""
        self._is_playing = True
        self._play_to_end()

    def pause(self) -> None:
        """Stop whatever is playing. A side line that has not ended gives way to the game."""
        if self._is_playing:
            self.go_to(self.ply)

    @work(exclusive=True)
    async def play_side_line(self, line: Match, start: int) -> None:
        """Play out a line from its `start` move, rest at its end, and then return to the game."""
        self._is_playing = True
        async for shown in move_by_move(line, start, STEP_SECONDS):
            self.post_message(self.Moved(shown, is_playing=True))
        await asyncio.sleep(REST_STEPS * STEP_SECONDS)
        self.go_to(self.ply)

    def watch_is_on_top(self, is_on_top: bool) -> None:
        if not is_on_top:
            self.pause()

    def action_pick(self, ply: int) -> None:
        self.go_to(ply)

    def action_step(self, plies: int) -> None:
        self.go_to(self.ply + plies)

    def action_digit(self, digit: int) -> None:
        """Go to a move by its number. A second digit extends the first, where that fits."""
        both = 10 * self._typed_number + digit
        extends = monotonic() - self._typed_at < TYPING_SECONDS
        number = both if extends and self.first_ply + both <= self.match.ply else digit
        self.go_to(self.first_ply + number)
        self._typed_number, self._typed_at = number, monotonic()

    def action_autoplay(self) -> None:
        if self._is_playing:
            self.pause()
        else:
            self.go_to(0 if self.ply == self.match.ply else self.ply)
            self.play()

    @work(exclusive=True)
    async def _play_to_end(self) -> None:
        async for shown in move_by_move(self.match, self.ply, STEP_SECONDS):
            self.current, self._is_playing = shown.ply, shown.ply < self.match.ply
            self.post_message(self.Moved(shown, self._is_playing))


STEP_KEYS = [
    key("left,h", forward(Playback.action_step, -1), "step", "←→", rank=FIRST),
    key("right,l", forward(Playback.action_step, 1)),
    key("up,k", forward(Playback.action_step, -2)),
    key("down,j", forward(Playback.action_step, 2)),
    key("home", forward(Playback.action_step, -999)),
    key("end", forward(Playback.action_step, 999)),
    *(key(digit, forward(Playback.action_digit, int(digit))) for digit in digits),
]
AUTOPLAY_KEY = key("space", forward(Playback.action_autoplay), "autoplay")
