"""Textual's command palette, made safe for hasty keys, small windows and translations."""

import asyncio
from typing import Any

from textual.command import CommandPalette, DiscoveryHit, Hits
from textual.events import Key
from textual.system_commands import SystemCommandsProvider
from textual.worker import Worker

from ttt_tui.text import say


class UnsortedCommands(SystemCommandsProvider):
    """Lists the app's commands in the app's order. Textual's provider sorts them by name."""

    async def discover(self) -> Hits:
        for command in self.app.get_system_commands(self.screen):
            if command.discover:
                yield DiscoveryHit(command.title, command.callback, help=command.help)


class PatchedCommandPalette(CommandPalette):
    """The command palette that Ctrl+P opens."""

    # Textual's list takes 70% of the height, and so runs off the bottom of a short window.
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-tall")]
    CSS = """
    PatchedCommandPalette > Vertical { max-width: 68; }
    PatchedCommandPalette SearchIcon { visibility: hidden; width: 0; }
    PatchedCommandPalette #--input { border: round $primary; }
    PatchedCommandPalette #--input.--list-visible { border-bottom: none; }
    PatchedCommandPalette CommandInput { height: 2; padding: 0 1; border: none; }
    PatchedCommandPalette CommandList {
        max-height: 65vh; border: round $primary; border-top: none;
    }
    PatchedCommandPalette.-short > Vertical { margin-top: 0; }
    PatchedCommandPalette.-short CommandList { max-height: 60vh; }
    """

    def __init__(self) -> None:
        super().__init__([UnsortedCommands], placeholder=say("app.palette"), id="--command-palette")

    async def delay_key(self, key: Key) -> None:
        """Hold Enter and the arrows until the search has found what they are meant for."""
        while not key.is_printable and any(worker.node is self for worker in self.workers):
            await asyncio.sleep(0.01)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Refuse Page Up and Page Down, which crash a list that is not yet laid out."""
        return parameters not in {("page_up",), ("page_down",)}

    def run_worker(self, *args: Any, **options: Any) -> Worker[Any]:
        """Let a search fail quietly, since one can start just after the palette has closed."""
        options["exit_on_error"] = False
        return super().run_worker(*args, **options)
