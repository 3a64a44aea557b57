"""The footer of keys."""

from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.content import Content
from textual.reactive import reactive
from textual.screen import Screen
from textual.widget import Widget

from ttt_tui.text import say
from ttt_tui.tui.widgets.words import clickable

GAP = 2
PAIRS = {"←→": ("left", "right"), "↑↓": ("up", "down"), "-+": ("minus", "plus")}
MORE = Binding("ctrl+p", "", "keys.more")
GUESSABLE = ("q", "enter")
FOREMOST, LESSER = {"play", "next", "undo", "hint"}, {"settings", "explore"}
"""Labels that stand before, or after, the rest of a screen's own keys."""
PACE = {"start", "pause", "resume", "step", "speed"}
"""These stand even before the foremost."""
LAST_KEYS = {"escape": 1, "question_mark": 2, "q": 3}


def key_hint(app: App[Any], binding: Binding, words: str = "", indent: int = 0) -> Content:
    """A key beside what it does, or beside `words`. Clicking either presses the key."""
    shown = app.get_key_display(binding)
    back, forward = PAIRS.get(shown, (binding.key, binding.key))
    hint = Content.assemble(
        (shown.rjust(indent), "bold $text-primary"), " ", words or say(binding.description)
    )
    return _pressing(hint[:1], back) + _pressing(hint[1:], forward)


def _pressing(content: Content, key: str) -> Content:
    return clickable(content, f"app.simulate_key({key!r})")


def listed_keys(screen: Screen[Any]) -> list[Binding]:
    """The keys that work on a screen just now and have a label, each label once."""
    listed: dict[str, Binding] = {}
    for _, binding, enabled, _ in screen.active_bindings.values():
        if binding.show and enabled and binding.description.startswith("keys."):
            listed.setdefault(binding.description, binding)
    return list(listed.values())


def _place(binding: Binding) -> tuple[int, bool, bool, bool]:
    label = binding.description.removeprefix("keys.")
    return LAST_KEYS.get(binding.key, 0), label in LESSER, label not in PACE, label not in FOREMOST


class KeyBar(Widget):
    """Lists the screen's keys, as many as fit. A binding's description is a message key.

    Textual's `Footer` can neither translate nor choose what to drop from a narrow window.
    """

    ALLOW_SELECT = False

    _listed: reactive[list[Binding]] = reactive(list)
    """It repaints the footer when the keys differ, and not at each hint that they might."""

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, self._note_keys)

    def _note_keys(self, screen: Screen[Any]) -> None:
        self._listed = listed_keys(screen)

    def render(self) -> Content:
        keys = sorted(listed_keys(self.screen), key=_place)
        hints = {binding.key: key_hint(self.app, binding) for binding in keys}
        # The keys that anyone would guess go first, and the way back goes last.
        own = [key for key in reversed(hints) if key not in LAST_KEYS]
        for key in (*GUESSABLE, *own[:-1], "question_mark", *own[-1:], "escape"):
            too_wide = (
                sum(hint.cell_length + GAP for hint in hints.values()) - GAP > self.size.width
            )
            if too_wide and key in hints:
                del hints[key]
                if key not in GUESSABLE:  # The palette has what is dropped.
                    hints[MORE.key] = key_hint(self.app, MORE)
        return Content(" " * GAP).join(hints.values())
