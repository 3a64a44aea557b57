"""The app: what the screens share."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from textual import events, work
from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.screen import Screen
from textual.signal import Signal
from textual.widget import AwaitMount

from ttt_tui.config.settings import Settings, save_settings
from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.storage.archive import Archive
from ttt_tui.text import catalogue, explain, say
from ttt_tui.tui.board.scene import Palette
from ttt_tui.tui.keys import key
from ttt_tui.tui.navigation import Doorway, Navigator
from ttt_tui.tui.themes import OWN_THEMES, mark_colours
from ttt_tui.tui.work import Stop


class TttApp(App[None]):
    """The settings, the colours and the archive. `go` leads from screen to screen."""

    CSS_PATH = "app.tcss"
    TITLE = "ttt"
    BINDINGS = [
        key("question_mark", "open('help')", "help"),
        key("q", "quit", "quit"),
        key("ctrl+c", "quit"),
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
        self.archive = Archive(self._games_not_saved)
        self.go = Navigator(self)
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

    def get_default_screen(self) -> Screen[Any]:
        if self._opening:
            return Doorway()
        from ttt_tui.tui.screens.menu import MenuScreen

        return MenuScreen()

    def on_mount(self) -> None:
        if self._opening:
            self._opening(self)
        self._tell(self.problems[:3])

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            Stop.make_way()
        if isinstance(event, events.Key | events.MouseDown):
            self.first_frame.set()  # The screen that was to report it may now be covered.
        await super().on_event(event)

    def on_ready(self) -> None:
        self.call_after_refresh(self.first_frame.set)

    def on_app_blur(self, event: events.AppBlur) -> None:
        # In a browser the app starts blurred, and its first screen would never take the keys.
        if not self.first_frame.is_set():
            event.prevent_default()

    def on_unmount(self) -> None:
        self._settings_writer.shutdown()
        self.archive.close()

    def complain(self, error: TttError) -> None:
        """Tell the user of a failure that the game can go on without. Safe from any thread."""
        if all(explain(error) != explain(known) for known in self.problems):
            self.problems.append(error)
            self._tell([error])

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

    @work
    async def after_first_frame(self, job: Callable[[], object]) -> None:
        await self.first_frame.wait()
        job()

    def action_open(self, name: str) -> AwaitMount:
        return self.go.open(name)

    def action_play(self) -> AwaitMount:
        return self.go.play()

    def action_resume(self) -> None:
        self.run_worker(self.go.resume(), group="resume", exclusive=True)

    def action_switch_game(self) -> None:
        self.change_settings(game=self.next_game)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "open" or not self.go.is_showing(str(parameters[0]))

    def pop_screen(self) -> AwaitComplete:
        # Textual would let the screen's workers run on while its widgets are being removed.
        for node in self.screen.walk_children(with_self=True):
            self.workers.cancel_node(node)
        return super().pop_screen()

    def action_command_palette(self) -> None:
        from ttt_tui.tui.commands import Commands

        if not isinstance(self.screen, Commands):
            self.push_screen(Commands())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from ttt_tui.tui.commands import commands

        return commands(self, screen)

    def _tell(self, problems: Sequence[TttError]) -> None:
        # On a small screen the details would cover the board. They are printed on leaving.
        small = self.size.width < 72 or self.size.height < 22
        for words in [say("app.problems")] if small and problems else map(explain, problems):
            self.notify(words, severity="warning", timeout=4 if small else 12, markup=False)

    def _save(self, changes: dict[str, Any]) -> None:
        try:
            save_settings(**changes)
        except TttError as error:
            self.complain(TttError("not_saved", cause=explain(error)))

    def _games_not_saved(self, error: TttError) -> None:
        self.complain(TttError("games_not_saved", cause=explain(error)))
