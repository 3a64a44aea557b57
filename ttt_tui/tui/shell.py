"""What the screens share. It knows none of them, so all of them can import it."""

import asyncio
import sys
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any, Protocol

from textual.await_complete import AwaitComplete
from textual.driver import Driver
from textual.reactive import var

from ttt_tui.coach.ratings import Standing
from ttt_tui.config.settings import Settings, save_settings
from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.rules import Game, Move, Position
from ttt_tui.storage.archive import Archive
from ttt_tui.text import catalogue, explain, say
from ttt_tui.tui.board.scene import Palette
from ttt_tui.tui.input import OrderedApp
from ttt_tui.tui.scores import Scores
from ttt_tui.tui.themes import OWN_THEMES, mark_colours

NOT_SAVED = "games_not_saved"


class Guest(Protocol):
    """An opponent that is brought from outside, such as a bot. It is told of every change."""

    def __call__(self, position: Position, rng: Random, stop: Event) -> Move: ...

    def follow(self, match: Match) -> None: ...


@dataclass
class Start:
    """What the app is started with."""

    settings: Settings
    problems: Iterable[TttError] = ()
    seed: int | None = None
    guests: Mapping[str, Guest] = field(default_factory=dict)
    """By the name that a match has for its opponent."""


class Shell(OrderedApp):
    """The settings and their colours, the archive, the scores, and what has gone wrong."""

    settings = var(Settings(), init=False)

    def __init__(self, start: Start) -> None:
        super().__init__()
        self.rng, self.guests = Random(start.seed), start.guests
        self.problems = [*start.problems, *catalogue().problems]
        """These are printed on leaving, too."""
        self.crash: Exception | None = None
        self.lost: TttError | None = None
        """Why some moves could not be written before the end."""
        self.scores, self.ready = Scores(), asyncio.Event()
        self.archive = Archive(self._saving_failed, self._saving_recovered)
        self._settings_writer = ThreadPoolExecutor(1, "settings")  # One keeps the saves in order.
        for theme in OWN_THEMES:
            self.register_theme(theme)
        self.set_reactive(Shell.settings, start.settings)
        self._restyle(start.settings)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return mark_colours(self.current_theme)

    def get_driver_class(self) -> type[Driver]:
        usual = super().get_driver_class()
        if sys.platform == "win32" or usual.__name__ != "LinuxDriver":
            return usual
        from ttt_tui.tui.driver import TerminalDriver  # It needs termios.

        return TerminalDriver

    def on_mount(self) -> None:
        self._tell(self.problems[:3])

    def on_ready(self) -> None:
        self.ready.set()

    def on_unmount(self) -> None:
        self._settings_writer.shutdown()
        self.lost = self.archive.close()

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        if (before.theme, before.symbols) != (settings.theme, settings.symbols):
            self._restyle(settings)

    def change_settings(self, **changes: Any) -> None:
        """Apply changes, as `Settings.changed` takes them, and remember them."""
        settings = self.settings.changed(**changes)
        if settings != self.settings:
            self.settings = settings
            self._settings_writer.submit(self._save, changes)

    def complain(self, error: TttError) -> None:
        """Tell the user of a failure that the game can go on without. Safe from any thread."""
        if all(explain(error) != explain(known) for known in self.problems):
            self.problems.append(error)
            self._tell([error])

    async def standing(self, game: Game) -> Standing:
        """The player's rating and marks, or none if the history cannot be read."""
        try:
            return await self.archive.standing(game)
        except TttError as error:
            self.complain(error)
            return Standing()

    def pop_screen(self) -> AwaitComplete:
        # Textual would let the screen's workers run on while its widgets are being removed.
        for node in self.screen.walk_children(with_self=True):
            self.workers.cancel_node(node)
        return super().pop_screen()

    def _print_error_renderables(self) -> None:
        # Textual has no public way to keep back its traceback, which shows local variables.
        self.crash = self._exception

    def _restyle(self, settings: Settings) -> None:
        self.theme = settings.theme
        self.palette = Palette.of(self.get_css_variables(), settings.symbols, self.no_color)

    def _tell(self, problems: Sequence[TttError]) -> None:
        # On a small screen the details would cover the board.
        small = self.size.width < 72 or self.size.height < 22
        for words in [say("app.problems")] if small and problems else map(explain, problems):
            self.notify(words, severity="warning", timeout=4 if small else 12, markup=False)

    def _save(self, changes: dict[str, Any]) -> None:
        try:
            save_settings(**changes)
        except TttError as error:
            self.complain(TttError("not_saved", cause=explain(error)))

    def _saving_failed(self, error: TttError) -> None:
        self.complain(TttError(NOT_SAVED, cause=explain(error)))

    def _saving_recovered(self) -> None:
        self.problems = [each for each in self.problems if each.reason != NOT_SAVED]
        self.call_later(self.clear_notifications)
