"""Delivers input in the order typed, and only to a screen that is ready for it.

Textual passes each event on at once. In a burst, keys then overtake each other in the widgets'
queues, and reach screens that are not yet mounted or are already gone.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.screen import Screen

from ttt_tui.threads import at_most
from ttt_tui.tui.input_rules import InputRules
from ttt_tui.tui.keys import normalise_key

MAX_WAIT_SECONDS = 5.0
"""The longest that one event waits for the effects of the one before."""
MAX_IDLE_CHECKS = 8
"""A limit for screens that are never idle, such as Training, which must still get their keys."""


class InputQueue:
    """Delivers one event at a time, once all that the last one set off has been handled."""

    def __init__(
        self,
        app: App[Any],
        deliver: Callable[[events.Event], Awaitable[None]],
        wait_for_paint: Callable[[Screen[Any]], Awaitable[None]],
    ) -> None:
        self.rules = InputRules(app)
        self.events: asyncio.Queue[events.Event] = asyncio.Queue()
        self._app, self._deliver, self._wait_for_paint = app, deliver, wait_for_paint
        self._painted_screen: Screen[Any] | None = None

    def put(self, event: events.Event) -> None:
        self.events.put_nowait(normalise_key(event) if isinstance(event, events.Key) else event)

    async def run(self) -> None:
        """Deliver events for as long as the app runs."""
        while True:
            event = await self.events.get()
            await self._wait_for_first_paint()
            await self.rules.delay(event)
            await self._wait_for_first_paint()
            if self.rules.admits(event) and self._has_visible_target(event):
                await self._deliver(event)
                async with at_most(MAX_WAIT_SECONDS):
                    await self._wait_until_idle()
            self.events.task_done()

    async def _wait_for_first_paint(self) -> None:
        while self._painted_screen is not self._app.screen:
            self._painted_screen = self._app.screen
            async with at_most(MAX_WAIT_SECONDS):
                await self._wait_until_idle()
                await self._wait_for_paint(self._app.screen)

    async def _wait_until_idle(self) -> None:
        """Wait until no message is queued on the app, its screen or any widget."""
        app = self._app
        for _ in range(MAX_IDLE_CHECKS):
            # These three may be in the middle of a handler even though their queues are empty.
            for node in filter(None, (app.focused, app.screen, app)):
                await _wait_for_callback(node.call_later)
            nodes = app, *app.screen.walk_children(with_self=True)
            if not (busy := [node for node in nodes if node.message_queue_size]):
                return
            await asyncio.gather(*(_wait_for_callback(node.call_later) for node in busy))

    def _has_visible_target(self, event: events.Event) -> bool:
        if isinstance(event, events.MouseEvent):
            # A widget that has been removed stays in the screen's map until the next layout.
            with suppress(NoWidget):
                return self._app.get_widget_at(event.x, event.y)[0].is_attached
        return True


async def _wait_for_callback(schedule: Callable[[Callable[[], None]], bool]) -> None:
    """Schedule a callback and wait until it has run, after all that was queued before it."""
    has_run = asyncio.Event()
    if schedule(has_run.set):
        await has_run.wait()
