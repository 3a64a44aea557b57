"""The footer of keys."""

from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.style import Style

from ttt_tui.text import say
from ttt_tui.tui.widgets.text import Text

GAP = 2
PAIRS = {"←→": ("left", "right"), "↑↓": ("up", "down"), "-+": ("minus", "plus")}
MORE = Binding("ctrl+p", "", "keys.more")
GUESSABLE = ("q", "enter")
ROOM_FOR_MORE = 60
LAST_KEYS = {"escape": 1, "question_mark": 2, "q": 3}


def key_hint(app: App[Any], binding: Binding, indent: int = 0) -> Content:
    """A key beside what it does. Clicking either presses the key."""
    shown = app.get_key_display(binding)
    back, forward = PAIRS.get(shown, (binding.key, binding.key))
    hint = Content.assemble(
        (shown.rjust(indent), "bold $text-primary"), " ", say(binding.description)
    )
    return hint.stylize(_pressing(back), 0, 1).stylize(_pressing(forward), 1)


def _pressing(key: str) -> Style:
    return Style.from_meta({"@click": f"app.simulate_key({key!r})"})


def listed_keys(screen: Screen[Any]) -> list[Binding]:
    """One binding for each thing that can be done on a screen just now."""
    listed: dict[str, Binding] = {}
    for _, binding, enabled, _ in screen.active_bindings.values():
        if binding.show and enabled and binding.description.startswith("keys."):
            listed.setdefault(binding.description, binding)
    return list(listed.values())


class KeyBar(Text):
    """Lists the screen's keys, as many as fit. A binding's description is a message key.

    Textual's `Footer` is a widget for each key, which slows the opening of every screen, and it
    can neither translate nor choose what to drop from a narrow window.
    """

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        keys = sorted(listed_keys(self.screen), key=lambda binding: LAST_KEYS.get(binding.key, 0))
        hints = {binding.key: key_hint(self.app, binding) for binding in keys}
        # The keys that anyone would guess go first, and the ways out and to help go last.
        for key in (*GUESSABLE, *(key for key in reversed(hints) if key not in LAST_KEYS)):
            if sum(hint.cell_length + GAP for hint in hints.values()) - GAP > self.size.width:
                hints.pop(key, None)
                if key not in GUESSABLE and self.size.width >= ROOM_FOR_MORE:
                    hints[MORE.key] = key_hint(self.app, MORE)  # The palette has what is dropped.
        return Content(" " * GAP).join(hints.values())
