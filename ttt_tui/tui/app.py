"""The app: what the screens share, and the ways from one to another."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.command import CommandPalette
from textual.screen import Screen
from textual.signal import Signal

from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.lineup import draws_lots, new_match
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Move
from ttt_tui.settings import Settings, save_settings
from ttt_tui.text import catalogue, explain, say
from ttt_tui.tui.art.scene import Palette
from ttt_tui.tui.screens.menu import MenuScreen
from ttt_tui.tui.themes import OWN_THEMES, mark_colours


class TttApp(App[None]):
    """Screens are imported as they are opened, which keeps them out of the first frame."""

    CSS_PATH = "app.tcss"
    TITLE = "ttt"
    BINDINGS = [
        Binding("question_mark", "help", "keys.help"),
        Binding("q", "quit", "keys.quit"),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(
        self,
        settings: Settings,
        problems: Iterable[TttError] = (),
        opening: Callable[["TttApp"], object] | None = None,
        seed: int | None = None,
    ) -> None:
        """`opening` shows the first screen, if that is not the menu."""
        super().__init__()
        self.settings = settings
        self.problems = [*problems, *catalogue().problems]
        self.rng = Random(seed)
        self.restyled: Signal[None] = Signal(self, "restyled")
        """Published when the settings change, and with them perhaps the `palette`."""
        self.first_frame = asyncio.Event()
        """Work that imports something heavy waits for this."""
        self._opening = opening
        self._settings_writer = ThreadPoolExecutor(1)  # One thread keeps the saves in order.
        for theme in OWN_THEMES:
            self.register_theme(theme)
        # Assigning the theme would parse all the CSS twice before the first frame.
        self.set_reactive(App.theme, settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self.palette = Palette.of(self.theme_variables, settings.symbols, self.no_color)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return mark_colours(self.current_theme)

    def get_default_screen(self) -> MenuScreen:
        return MenuScreen(covered=bool(self._opening))

    def on_mount(self) -> None:
        if self._opening:
            self._opening(self)
        for problem in self.problems[:3]:
            self.notify(explain(problem), severity="warning", timeout=15, markup=False)

    def on_ready(self) -> None:
        self.call_after_refresh(self.first_frame.set)

    def on_unmount(self) -> None:
        self._settings_writer.shutdown()

    def complain(self, error: TttError) -> None:
        """Tell the user of a failure that the game can go on without. Safe from any thread."""
        if all(explain(error) != explain(known) for known in self.problems):
            self.problems.append(error)
            self.notify(explain(error), severity="error", timeout=15, markup=False)

    def change_settings(self, **changes: Any) -> None:
        settings = self.settings._replace(**changes)
        if settings != self.settings:
            self.settings = settings
            self.theme = settings.theme
            self.palette = Palette.of(self.get_css_variables(), settings.symbols, self.no_color)
            self.restyled.publish(None)
            self._settings_writer.submit(self._save, changes)

    @property
    def next_game(self) -> str:
        keys = list(GAMES)
        return keys[(keys.index(self.settings.game) + 1) % len(keys)]

    def show_over_menu(self, screen: Screen[Any]) -> None:
        """Close every screen but the menu, and open this one."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def play(self, moves: Sequence[Move] = ()) -> None:
        """Start a game with the present settings."""
        from ttt_tui.tui.screens.game import GameScreen

        match = new_match(self.settings, self.rng, moves)
        referee = LocalReferee(match, self.rng, draw_lots=draws_lots(self.settings))
        self.show_over_menu(GameScreen(referee))

    def action_play(self) -> None:
        self.play()

    def action_switch_game(self) -> None:
        self.change_settings(game=self.next_game)

    def action_settings(self) -> None:
        from ttt_tui.tui.screens.settings import SettingsScreen

        self.push_screen(SettingsScreen())

    def action_help(self) -> None:
        from ttt_tui.tui.screens.help import HelpScreen

        self.push_screen(HelpScreen())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A screen is not opened over itself.
        return action != self.screen.id

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, CommandPalette):
            self.push_screen(CommandPalette(placeholder=say("app.palette"), id="--command-palette"))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from ttt_tui.tui.commands import commands

        return commands(self, screen)

    def _save(self, changes: dict[str, Any]) -> None:
        try:
            save_settings(**changes)
        except TttError as error:
            self.complain(TttError("not_saved", cause=explain(error)))
