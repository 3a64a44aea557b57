"""Input reaches a screen only when it is ready, and in the order typed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from textual import events, work
from textual.app import App
from textual.errors import NoWidget
from textual.message import Message
from textual.screen import Screen

from ttt_tui.tui.keys import as_bound
from ttt_tui.tui.repeats import Appeared, RepeatGuard

MIN_WIDTH, MIN_HEIGHT = 40, 12
WAYS_OUT = {"q", "ctrl+c", "ctrl+q", "ctrl+z"}
PATIENCE = 5.0
"""The most seconds that one event waits for the effects of the one before."""
TYPE_AHEAD = 1.5
"""The most seconds after it was typed that a key waits for a screen's `ready_for`."""
ROUNDS = 8
"""A screen that never falls quiet, as in training, must not hold input back for good."""


class PacedScreen(Screen[None]):
    """A screen that can ask a key to wait for something that is on its way."""

    async def ready_for(self, key: events.Key) -> None:
        """Return once this key, which was typed ahead, can have the effect that was meant."""


class OrderedApp(App[None]):
    """Hands over one event at a time, when all that the last one set off has been handled.

    Textual passes each event on at once, so in a burst keys overtake each other in the widgets'
    queues, and reach screens that are not yet mounted or already gone.
    """

    def __init__(self) -> None:
        super().__init__()
        self.input_queue: asyncio.Queue[events.Event] = asyncio.Queue()
        self._guard = RepeatGuard()
        self._painted: Screen[Any] | None = None

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(
            self, lambda _: self._guard.note(Appeared(), is_screen=True), immediate=True
        )
        self._hand_over_input()

    def on_exit_app(self) -> None:
        self.workers.cancel_group(self, "input")

    def on_appeared(self, message: Appeared) -> None:
        self._guard.note(message)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.input_queue.put_nowait(as_bound(event) if isinstance(event, events.Key) else event)
        elif not isinstance(event, events.AppBlur):  # It would take the focus, and so the keys.
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        """A click on a key's name has had its turn, so the key does not queue again."""
        self.call_later(super().on_event, events.Key(key, None))

    @work(group="input")
    async def _hand_over_input(self) -> None:
        while True:
            event = await self.input_queue.get()
            await self._await_screen(event)
            if self._guard.admits(event) and self._can_be_seen(event):
                await super().on_event(event)
                async with _at_most(PATIENCE):
                    await self._await_quiet()
            self.input_queue.task_done()

    async def _await_screen(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and isinstance(self.screen, PacedScreen):
            now = Message().time  # By the clock that stamps keys.
            async with _at_most(event.time + TYPE_AHEAD - now):
                await self.screen.ready_for(event)
        while self._painted is not self.screen:
            self._painted = self.screen
            async with _at_most(PATIENCE):
                await self._await_quiet()
                await _reached(self.screen.call_after_refresh)

    async def _await_quiet(self) -> None:
        """The app and its screen are always asked, as either may be in the middle of a handler."""
        for _ in range(ROUNDS):
            for node in (self.focused, self.screen, self):
                if node:
                    await _reached(node.call_later)
            nodes = self, *self.screen.walk_children(with_self=True)
            if not (busy := [node for node in nodes if node.message_queue_size]):
                return
            await asyncio.gather(*(_reached(node.call_later) for node in busy))

    def _can_be_seen(self, event: events.Event) -> bool:
        if self.size.width < MIN_WIDTH or self.size.height < MIN_HEIGHT:
            return isinstance(event, events.Key) and event.key in WAYS_OUT
        if isinstance(event, events.MouseEvent):
            # A widget that has been removed stays in the screen's map until the next layout.
            with suppress(NoWidget):
                return self.get_widget_at(event.x, event.y)[0].is_attached
        return True


@asynccontextmanager
async def _at_most(seconds: float) -> AsyncIterator[None]:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            yield


async def _reached(schedule: Callable[[Callable[[], None]], bool]) -> None:
    """Wait until a callback that is scheduled now has had its turn."""
    turn = asyncio.Event()
    if schedule(turn.set):
        await turn.wait()
