"""What the command palette offers."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import Any

from textual.app import SystemCommand
from textual.command import CommandPalette, DiscoveryHit, Hits
from textual.content import Content
from textual.events import Key
from textual.screen import Screen
from textual.system_commands import SystemCommandsProvider
from textual.worker import Worker

from ttt_tui.config.settings import THEMES
from ttt_tui.text import say
from ttt_tui.tui.input import PacedScreen
from ttt_tui.tui.screens.menu.entries import shortcuts
from ttt_tui.tui.shell import Shell
from ttt_tui.tui.widgets.key_bar import PAIRS, listed_keys

POINTING = {f"keys.{name}" for name in ("move", "choose", "change", "scroll", "play", "open")}


class InOrder(SystemCommandsProvider):
    """Textual's would sort them by name, and so bury the keys that the footer had no room for."""

    async def discover(self) -> Hits:
        for command in self.app.get_system_commands(self.screen):
            if command.discover:
                yield DiscoveryHit(command.title, command.callback, help=command.help)


class Commands(CommandPalette, PacedScreen):
    """Textual's palette, in the app's words."""

    def __init__(self) -> None:
        super().__init__([InOrder], placeholder=say("app.palette"), id="--command-palette")

    async def ready_for(self, key: Key) -> None:
        """Enter and the arrows are meant for what the search is about to find."""
        while not key.is_printable and any(worker.node is self for worker in self.workers):
            await asyncio.sleep(0.01)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Paging a list that is not yet laid out would crash it."""
        return parameters not in {("page_up",), ("page_down",)}

    def _start_no_matches_countdown(self, search_value: str) -> None:
        """Leave the list empty, since Textual's note for that cannot be translated."""

    def run_worker(self, *args: Any, **options: Any) -> Worker[Any]:
        # Its search can start just after it has closed, and must not then take the app down.
        options["exit_on_error"] = False
        return super().run_worker(*args, **options)


def commands(app: Shell, screen: Screen[Any]) -> Iterator[SystemCommand]:
    """The screen's own keys, then the entries of the menu, then the themes."""
    found: dict[str, SystemCommand] = {}

    def offer(title: str, about: str, run: partial[Any], discover: bool = True) -> None:
        # The palette reads markup, and messages are plain text.
        command = SystemCommand(Content(title).markup, Content(about).markup, run, discover)
        found.setdefault(title, command)

    for binding in listed_keys(screen):
        if binding.description not in POINTING:
            label, shown = say(binding.description), app.get_key_display(binding)
            ways = dict(zip(shown, PAIRS[shown], strict=True)) if shown in PAIRS else {}
            for sign, key in (ways or {shown: binding.key}).items():
                title = f"{label} {sign}" if ways else label
                offer(title, say("app.key", key=sign), partial(app.simulate_key, key))
    for entry in shortcuts(app.settings):
        offer(entry.label, entry.about, partial(app.run_action, entry.action))
    for theme in THEMES:
        offer(say("app.theme", theme=theme), "", partial(app.change_settings, theme=theme), False)
    return iter(found.values())
