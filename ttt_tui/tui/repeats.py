"""The second half of a double click, or a repeated Enter, acts on nothing that is new."""

from textual import events
from textual.message import Message

REPEAT_SECONDS = 0.35
CONFIRMING_KEYS = {"enter", "space"}
SLIP = 2
"""How many cells the mouse may move between the halves of a double click."""


class Appeared(Message):
    """There is something new on screen that a click or Enter would act on."""


class RepeatGuard:
    """Tells input that was meant for what is on screen from input that was meant for what was."""

    def __init__(self) -> None:
        self._appeared_at = self._key_admitted_at = 0.0
        self._screen_is_new = False
        self._click: events.MouseDown | None = None
        self._key: events.Key | None = None
        self._new_since_click = self._new_since_key = self._dropping_click = False

    def note(self, appeared: Appeared, *, is_screen: bool = False) -> None:
        self._screen_is_new |= is_screen
        self._appeared_at = appeared.time
        self._new_since_click = self._new_since_key = True

    def admits(self, event: events.Event) -> bool:
        if isinstance(event, events.Key):
            return self._admits_key(event)
        if isinstance(event, events.MouseDown):
            self._dropping_click = not self._admits_click(event)
        return not (isinstance(event, events.MouseDown | events.MouseUp) and self._dropping_click)

    def _admits_key(self, event: events.Key) -> bool:
        before, self._key = self._key, event
        if before and before.key == event.key in CONFIRMING_KEYS and self._new_since_key:
            # A key that is held down repeats after about half a second, and then quickly.
            window = REPEAT_SECONDS * (2 if self._screen_is_new else 1)
            is_held = event.time - before.time < REPEAT_SECONDS / 3
            if is_held or event.time - self._key_admitted_at < window:
                return False
        self._key_admitted_at = event.time
        self._new_since_key = self._screen_is_new = False
        return True

    def _admits_click(self, event: events.MouseDown) -> bool:
        before = self._click
        repeats = (
            before
            and event.time - before.time < REPEAT_SECONDS
            and event.screen_offset.get_distance_to(before.screen_offset) <= SLIP
        )
        if event.time < self._appeared_at or (repeats and self._new_since_click):
            return False
        self._click, self._new_since_click = event, False
        return True
