"""The footer of keys."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.content import Content
from textual.reactive import reactive
from textual.screen import Screen
from textual.widget import Widget

from ttt_tui.text import say
from ttt_tui.tui.keys import OFF_FOOTER, FooterRank
from ttt_tui.tui.widgets.text import clickable

GAP = 2
QUIET_SECONDS = 0.15
"""How long something may take before the screen says that it is working on it."""
KEY_PAIRS = {"←→": ("left", "right"), "↑↓": ("up", "down"), "-+": ("minus", "plus")}
"""The two keys behind each sign that stands for both."""
MORE_KEY = Binding("ctrl+p", "", "keys.more")
GUESSABLE_KEYS = ("q", "enter")
LAST_KEYS = ("escape", "question_mark", "q")
"""The keys that every screen has, which end the footer in this order."""


def key_hint(app: App[Any], binding: Binding, words: str = "", indent: int = 0) -> Content:
    """Return a key beside what it does, or beside `words`. Clicking either presses the key."""
    shown = app.get_key_display(binding)
    first_key = binding.key.partition(",")[0]
    back, forward = KEY_PAIRS.get(shown, (first_key, first_key))
    sign = shown.rjust(indent), "bold $text-primary"
    hint = Content.assemble(sign, " ", words or say(binding.description))
    return _press_on_click(hint[:1], back) + _press_on_click(hint[1:], forward)


def _press_on_click(content: Content, key: str) -> Content:
    return clickable(content, f"app.simulate_key({key!r})")


def listed_keys(screen: Screen[Any]) -> list[Binding]:
    """Return the keys that have a label and work on a screen just now, in the footer's order."""
    listed: dict[str, Binding] = {}
    for _, binding, enabled, _ in screen.active_bindings.values():
        if binding.show and enabled and binding.description.startswith("keys."):
            listed.setdefault(binding.description, binding)
    return sorted(listed.values(), key=_place_in_footer)


def _place_in_footer(binding: Binding) -> tuple[int, int]:
    if binding.key in LAST_KEYS:
        return 1, LAST_KEYS.index(binding.key)
    return 0, binding.group.order if isinstance(binding.group, FooterRank) else 0


class KeyBar(Widget):
    """Lists the screen's keys, as many as fit. A binding's description is a message key.

    Textual's `Footer` can neither translate nor choose what to drop from a narrow window.
    """

    ALLOW_SELECT = False

    notice = reactive("")
    """Words that stand in place of the keys, while the app is busy."""
    _listed: reactive[list[Binding]] = reactive(list)
    """The keys as last seen, so that the footer is repainted only when they have changed."""

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, self._note_keys)

    def _note_keys(self, screen: Screen[Any]) -> None:
        self._listed = listed_keys(screen)

    def render(self) -> Content:
        if self.notice:
            return Content.styled(self.notice, "italic")
        listed = listed_keys(self.screen)
        left_out = {each.key for each in listed if each.group == OFF_FOOTER}
        if left_out:  # The screen wants a short footer.
            left_out.update(GUESSABLE_KEYS)
        hints = {each.key: key_hint(self.app, each) for each in listed if each.key not in left_out}
        # Keys are dropped until the rest fit: first those that anyone would guess, last Escape.
        own = [key for key in reversed(hints) if key not in LAST_KEYS]
        for key in (*GUESSABLE_KEYS, *own[:-1], "question_mark", *own[-1:], "escape"):
            width = sum(hint.cell_length + GAP for hint in hints.values()) - GAP
            if width > self.size.width and key in hints:
                del hints[key]
                if key not in GUESSABLE_KEYS:  # The palette has what is dropped.
                    hints[MORE_KEY.key] = key_hint(self.app, MORE_KEY)
        return Content(" " * GAP).join(hints.values())


@contextmanager
def showing_wait(screen: Screen[Any], message: str = "board.loading") -> Iterator[None]:
    """Say in a screen's footer that the app is busy, if the block is slow enough to notice."""
    footers = list(screen.query(KeyBar))  # A dialog has none.

    def show(notice: str) -> None:
        for footer in footers:
            footer.notice = notice

    # Textual's own timer queues its callback, which could then run after the block.
    timer = asyncio.get_running_loop().call_later(QUIET_SECONDS, show, say(message))
    try:
        yield
    finally:
        timer.cancel()
        show("")
