"""Decides whether, and when, a key or a click reaches the screen.

The second half of a double click is dropped if it would hit something new. Otherwise a double click
on Play would also make the first move of the game that it opens. So is a key that bounces.
"""

from typing import Any, Protocol, runtime_checkable

from textual import events
from textual.app import App
from textual.message import Message

from ttt_tui.threads import at_most
from ttt_tui.tui.window import Window

EXIT_KEYS = {"q", "ctrl+c", "ctrl+q", "ctrl+z"}
TYPE_AHEAD_SECONDS = 1.5
"""The longest after it was typed that a key waits for a screen's `delay_key`."""
REPEAT_SECONDS = 0.35
CONFIRMING_KEYS = {"enter", "space"}
MAX_MOUSE_DRIFT = 2
"""How many cells the mouse may move between the halves of a double click."""


class ContentAppeared(Message):
    """Posted when there is something new on screen that a click or Enter would act on."""


@runtime_checkable
class DelaysKeys(Protocol):
    """A screen that can make a key wait for something that is on its way."""

    async def delay_key(self, key: events.Key) -> None:
        """Return once this key, which was typed ahead, can have the effect that was meant."""


class InputRules:
    """Decides whether an event was meant for what is on screen now, or for what was before."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._appeared_at = self._key_admitted_at = 0.0
        self._last_click: events.MouseDown | None = None
        self._last_key: events.Key | None = None
        self._screen_is_new = self._is_dropping_click = False
        self._appeared_since_click = self._appeared_since_key = False

    def note_new_screen(self) -> None:
        self._screen_is_new = True
        self.note_new_content(Message().time)

    def note_new_content(self, time: float) -> None:
        self._appeared_at = time
        self._appeared_since_click = self._appeared_since_key = True

    async def delay(self, event: events.Event) -> None:
        """Wait for as long as the screen wants to hold a key back, within a limit."""
        if isinstance(event, events.Key) and isinstance(self._app.screen, DelaysKeys):
            age = Message().time - event.time  # By the clock that stamps events.
            async with at_most(TYPE_AHEAD_SECONDS - age):
                await self._app.screen.delay_key(event)

    def admits(self, event: events.Event) -> bool:
        """Return whether the event should be delivered. Every event must be passed in order."""
        if Window(*self._app.size).is_too_small:
            return isinstance(event, events.Key) and event.key in EXIT_KEYS
        if isinstance(event, events.Key):
            return self._admits_key(event)
        if isinstance(event, events.MouseDown):
            self._is_dropping_click = not self._admits_click(event)
        is_button = isinstance(event, events.MouseDown | events.MouseUp)
        return not (is_button and self._is_dropping_click)

    def _admits_key(self, event: events.Key) -> bool:
        before, self._last_key = self._last_key, event
        if before and before.key == event.key and self._appeared_since_key:
            # A key that is held down repeats after about half a second, and then quickly.
            seconds = REPEAT_SECONDS * (2 if self._screen_is_new else 1)
            is_held = event.time - before.time < REPEAT_SECONDS / 3
            is_hasty = is_held or event.time - self._key_admitted_at < seconds
            is_move = event.key.isdigit() and isinstance(self._app.screen, DelaysKeys)
            if (is_move and is_held) or (event.key in CONFIRMING_KEYS and is_hasty):
                return False
        self._key_admitted_at = event.time
        self._appeared_since_key = self._screen_is_new = False
        return True

    def _admits_click(self, event: events.MouseDown) -> bool:
        before = self._last_click
        is_double = (
            before
            and event.time - before.time < REPEAT_SECONDS
            and event.screen_offset.get_distance_to(before.screen_offset) <= MAX_MOUSE_DRIFT
        )
        if event.time < self._appeared_at or (is_double and self._appeared_since_click):
            return False
        self._last_click, self._appeared_since_click = event, False
        return True
