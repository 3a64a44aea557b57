"""The app: what the screens share, and the ways from one to another."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from random import Random
from typing import Any

from textual import work
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.command import CommandPalette
from textual.screen import Screen
from textual.signal import Signal

from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.lineup import against_computer, continuation, draws_lots, new_match
from ttt_tui.match import Match
from ttt_tui.opponents.learner import LEARNERS
from ttt_tui.referee import LocalReferee, Referee
from ttt_tui.rules import Game, Move
from ttt_tui.settings import Settings, save_settings
from ttt_tui.storage.archive import Archive
from ttt_tui.storage.tutor import Tutor
from ttt_tui.text import catalogue, explain, say
from ttt_tui.tui.art.scene import Palette
from ttt_tui.tui.screens.menu import MenuScreen
from ttt_tui.tui.themes import OWN_THEMES, mark_colours


class TttApp(App[None]):
    """Screens are imported as they are opened, which keeps them out of the first frame."""

    CSS_PATH = "app.tcss"
    TITLE = "ttt"
    BINDINGS = [
        Binding("question_mark", "open('help')", "keys.help"),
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
        self.archive = Archive(self._games_not_saved)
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
        self.archive.close()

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

    def return_to_menu(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def show_over_menu(self, screen: Screen[Any]) -> None:
        self.return_to_menu()
        self.push_screen(screen)

    def play(self, moves: Sequence[Move] = ()) -> None:
        """Start a game with the present settings."""
        self.open_board(new_match(self.settings, self.rng, moves), draws_lots(self.settings))

    def play_on(self, match: Match, ply: int) -> None:
        """Pick a stored game up where it stopped, or start a new one from any of its positions."""
        self.open_board(continuation(match, ply, self.settings))

    def play_from(self, game: Game, moves: Sequence[Move]) -> None:
        self.open_board(against_computer(self.settings, game, moves))

    def open_board(self, match: Match, draw_lots: bool = False) -> None:
        from ttt_tui.tui.screens.game import GameScreen

        # On screen, a match has at most one kind of computer.
        names = [player.opponent for player in match.players if player.opponent in LEARNERS]
        tutor = (
            Tutor(str(names[0]), self.archive, lambda: self.settings.learning) if names else None
        )
        opponents = {player.mark: tutor.choose for player in match.players if tutor}
        referee = LocalReferee(match, self.rng, opponents, draw_lots=draw_lots)
        self.keep_games_of(referee)
        if tutor:
            referee.subscribe(tutor.follow)
            self.after_first_frame(lambda: tutor.follow(referee.match))
        self.show_over_menu(GameScreen(referee, tutor))

    def keep_games_of(self, referee: Referee) -> None:
        self.archive.track(referee.match)
        referee.subscribe(self.archive.keep)
        self.after_first_frame(self.archive.prepare)

    @work
    async def after_first_frame(self, job: Callable[[], object]) -> None:
        await self.first_frame.wait()
        job()

    def replay(self, match: Match) -> None:
        from ttt_tui.tui.screens.replay import ReplayScreen

        self.push_screen(ReplayScreen(match))

    def review(self, match: Match, ply: int | None = None) -> None:
        from ttt_tui.tui.screens.review import ReviewScreen

        self.push_screen(ReviewScreen(match, ply))

    def explore(self, match: Match) -> None:
        from ttt_tui.tui.screens.explorer import ExplorerScreen

        self.push_screen(ExplorerScreen(match))

    def action_open(self, name: str) -> None:
        """Open `NameScreen` from the module of that name."""
        module = import_module(f"ttt_tui.tui.screens.{name}")
        self.push_screen(getattr(module, f"{name.title()}Screen")())

    def action_play(self) -> None:
        self.play()

    def action_switch_game(self) -> None:
        self.change_settings(game=self.next_game)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A screen is not opened over itself.
        return action != "open" or parameters != (self.screen.id,)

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

    def _games_not_saved(self, error: TttError) -> None:
        self.complain(TttError("games_not_saved", cause=explain(error)))
