"""Lists what the command palette offers."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import SystemCommand
from textual.content import Content
from textual.screen import Screen

from ttt_tui.config.settings import THEMES
from ttt_tui.text import say
from ttt_tui.tui.screens.menu.entries import KEYS, entry
from ttt_tui.tui.widgets.key_bar import KEY_PAIRS, listed_keys

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp


def palette_commands(app: "TttApp", screen: Screen[Any]) -> Iterable[SystemCommand]:
    """Return the screen's own keys, then the entries of the menu, then the themes."""
    commands: dict[str, SystemCommand] = {}

    def offer(title: str, about: str, run: partial[Any], discover: bool = True) -> None:
        # The palette reads markup, and messages are plain text.
        command = SystemCommand(Content(title).markup, Content(about).markup, run, discover)
        commands.setdefault(title, command)

    for binding in listed_keys(screen):
        label, shown = say(binding.description), app.get_key_display(binding)
        if shown == "↑↓" or screen.active_bindings[binding.key].node is screen.focused:
            continue  # It moves a cursor, or acts on what is under one.
        pair = dict(zip(shown, KEY_PAIRS[shown], strict=True)) if shown in KEY_PAIRS else {}
        for sign, key in (pair or {shown: binding.key}).items():
            title = f"{label} {sign}" if pair else label
            offer(title, say("app.key", key=sign), partial(app.simulate_key, key))
    for each in (entry(name, app.settings) for name in KEYS):
        offer(each.label, each.about, partial(app.run_action, each.action))
    for theme in THEMES:
        offer(say("app.theme", theme=theme), "", partial(app.change_settings, theme=theme), False)
    return commands.values()
