"""The app: what the screens share, and the one way to open a screen."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pkgutil import resolve_name
from random import Random
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID

from textual.app import SystemCommand
from textual.await_complete import AwaitComplete
from textual.filter import LineFilter
from textual.reactive import var
from textual.screen import Screen
from textual.widgets import Input

from ttt_tui.config.settings import Mode, Settings, save_settings
from ttt_tui.errors import TttError
from ttt_tui.lineup import as_even_match, continuation, is_even_match, new_match
from ttt_tui.match import Match
from ttt_tui.progress.ratings import Standing, even_opponent
from ttt_tui.rules import Game, Moves
from ttt_tui.storage.archive import Archive, deferred
from ttt_tui.text import catalogue, explain, say
from ttt_tui.tui.board.scene import Palette
from ttt_tui.tui.commands import palette_commands
from ttt_tui.tui.keys import key
from ttt_tui.tui.scores import Scores
from ttt_tui.tui.screens import SCREEN_PATHS
from ttt_tui.tui.screens.menu.screen import MenuScreen
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.themes import OWN_THEMES, TERMINAL_FILTERS, mark_colours
from ttt_tui.tui.turns import Turns
from ttt_tui.tui.unfinished import last_unfinished
from ttt_tui.tui.widgets.key_bar import showing_wait
from ttt_tui.tui.window import Window
from ttt_tui.tui.workarounds.app import PatchedApp

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from ttt_tui.opponents.bots.bot import Bot

NOT_SAVED = "games_not_saved"

T = TypeVar("T")
Opening = Callable[["TttApp"], Awaitable[object]]
"""A function that opens the first screen, if that is not to be the menu."""


class TttApp(PatchedApp):
    """Holds the settings, the stored games and the scores. The menu is its bottom screen."""

    CSS_PATH = "app.tcss"
    TITLE = "ttt"
    BINDINGS = [
        key("question_mark", "open('help')", "help"),
        key("q", "quit", "quit"),
        key("ctrl+c", "copy_or_quit", priority=True),
        key("ctrl+z", "suspend_process", priority=True),
    ]

    settings = var(Settings(), init=False)

    def __init__(
        self,
        settings: Settings,
        opening: Opening | None = None,
        *,
        problems: Iterable[TttError] = (),
        seed: int | None = None,
        bots: Mapping[str, "Bot"] | None = None,
    ) -> None:
        """`bots` are given by the name that a match has for its opponent."""
        super().__init__()
        self.rng, self.bots, self.scores = Random(seed), bots or {}, Scores()
        self.archive = Archive(self._saving_failed, self._saving_recovered)
        self.problems = [*problems, *catalogue().problems]
        """What has gone wrong so far. These are shown at once, and printed again on leaving."""
        self.save_error: TttError | None = None
        """The reason why something could not be saved before the app closed."""
        self.assisted_ids: set[UUID] = set()
        """The matches that `mark_assisted` has marked, for a game that is open beneath."""
        self._opening = opening
        self._settings_writer = ThreadPoolExecutor(1, "settings")  # One keeps the saves in order.
        self.turns = Turns(self._settings_writer, is_afresh=seed is not None)
        for theme in OWN_THEMES:
            self.register_theme(theme)
        self.set_reactive(TttApp.settings, settings)
        self._apply_theme(settings)

    def get_default_screen(self) -> Screen[Any]:
        return MenuScreen()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return mark_colours(self.current_theme)

    def get_line_filters(self) -> Sequence[LineFilter]:
        is_ansi = self.native_ansi_color
        return TERMINAL_FILTERS[: 1 + self.no_color] if is_ansi else super().get_line_filters()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return palette_commands(self, screen)

    async def on_mount(self) -> None:
        self._show_problems(self.problems[:3])
        if self._opening:
            await self._opening(self)

    def on_unmount(self) -> None:
        self._settings_writer.shutdown()
        self.save_error = self.archive.close()

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        if (before.theme, before.symbols) != (settings.theme, settings.symbols):
            self._apply_theme(settings)
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.palette, screen.settings = self.palette, settings

    def open(self, name: str, *arguments: object) -> AwaitComplete:
        """Open one of `SCREEN_PATHS`, made with these arguments. Awaiting this is optional."""
        return AwaitComplete(self._open(name, arguments)).call_next(self)

    def play(self, match: Match) -> AwaitComplete:
        """Open a match on this machine, to play it or, if it has no person, to watch it."""
        return self.open("game" if match.has_local_person else "watch", match)

    def new_match(self, mode: Mode | None = None, moves: Moves = ()) -> Match:
        """Return the match that the settings ask for. Another `mode` is not saved."""
        settings = self.settings.changed(mode=mode or self.settings.mode)
        settings = settings if moves else self.turns.applied_to(settings)
        return new_match(settings, self.rng, moves, self.scores.latest)

    async def play_new(self, match: Match) -> None:
        """Open a new match. A newcomer may first be offered the lesson on its game's rules."""
        is_new = match.game.offers_rules and match.has_local_person
        if is_new:
            with showing_wait(self.screen):
                is_new = await self.look_up(deferred("storage.lessons:is_new_to", match.game), True)
        if is_new:
            self.open("rules", match)
        else:
            self.play(match)

    async def with_even_opponent(self, match: Match) -> Match:
        """Return a new match with its computer set to the person's rating, if it is an even one."""
        if not is_even_match(match):
            return match
        with showing_wait(self.screen):
            rating = (await self.standing(match.game)).estimate(match.game)
        return as_even_match(match, even_opponent(match.game, rating))

    def change_settings(self, **changes: Any) -> None:
        """Apply changes, as `Settings.changed` takes them, and save them."""
        settings = self.settings.changed(**changes)
        if settings != self.settings:
            self.settings = settings
            self._settings_writer.submit(self._save_settings, changes)

    def copy_to_clipboard(self, text: str) -> None:
        """Ask the terminal to copy a text, and the system too, since some terminals will not."""
        super().copy_to_clipboard(text)
        Thread(target=_copy_by_system, args=[text], daemon=True).start()

    def report_problem(self, error: TttError) -> None:
        """Tell the user, once, of a failure that the app can go on with. Any thread may call it."""
        if all(explain(error) != explain(known) for known in self.problems):
            self.problems.append(error)
            self._show_problems([error])

    def mark_assisted(self, match: Match) -> Match:
        """Record that a stored match which can still be continued has been studied with help."""
        if (marked := match.with_assistance()) is not match:
            self.assisted_ids.add(marked.id)
            self.archive.save_match(marked, before=match)
        return marked

    async def look_up(self, query: Callable[["Session"], T], default: T) -> T:
        """Ask the history. The `default` stands if there is none yet, or it cannot be read."""
        try:
            return await self.archive.read(query) if await self.archive.exists() else default
        except TttError as error:
            self.report_problem(error)
            return default

    async def standing(self, game: Game) -> Standing:
        """Return the player's rating and beaten levels."""
        return await self.look_up(deferred("progress.standing:standing", game), Standing())

    def action_open(self, name: str) -> None:
        self.open(name)

    async def action_play(self, mode: Mode | None = None) -> None:
        await self.play_new(self.new_match(mode))

    async def action_even_match(self) -> None:
        match = as_even_match(self.new_match("pvc"))
        await self.play_new(await self.with_even_opponent(match))

    async def action_continue(self) -> None:
        with showing_wait(self.screen):
            found = await last_unfinished(self)
        if isinstance(found, Match):
            self.change_settings(game=found.game.key)
            self.play(continuation(found, found.ply, self.settings))
        elif found:
            self.open("online", found)
        else:
            self.notify(say("menu.nothing_to_continue"), markup=False)

    def action_switch_game(self) -> None:
        self.change_settings(game=self.settings.next_game)

    def action_copy_or_quit(self) -> None:
        if isinstance(field := self.focused, Input) and field.selected_text:
            self.copy_to_clipboard(field.selected_text)
            field.cursor_position = field.cursor_position  # Ends the selection.
        elif text := self.screen.get_selected_text():
            self.copy_to_clipboard(text)
            self.screen.clear_selection()
        elif any(screen.has_class("-hosting") for screen in self.screen_stack):
            self.clear_notifications()
            self.notify(say("online.still_hosting"), markup=False)  # It may be one copy too many.
        else:
            self.exit()

    def action_command_palette(self) -> None:
        from ttt_tui.tui.workarounds.palette import PatchedCommandPalette  # Slow to import.

        if isinstance(self.screen, Page):
            self.push_screen(PatchedCommandPalette())

    async def _open(self, name: str, arguments: Sequence[object]) -> None:
        if name == "game" and not self.has_painted.is_set():
            # At launch no key is waiting, and a thread would give the menu time to draw in vain.
            make_page = resolve_name(SCREEN_PATHS[name])
        else:
            with showing_wait(self.screen):
                make_page = await asyncio.to_thread(resolve_name, SCREEN_PATHS[name])
        page: Page = make_page(*arguments)
        kind = Screen if page.REPLACES == "all" else type(page)
        while page.REPLACES and any(isinstance(each, kind) for each in self.screen_stack[1:]):
            self.pop_screen()
        self.push_screen(page)

    def _apply_theme(self, settings: Settings) -> None:
        self.theme = settings.theme
        self.palette = Palette.of(self.get_css_variables(), settings.symbols, self.no_color)

    def _show_problems(self, problems: Sequence[TttError]) -> None:
        is_brief = Window(*self.size).is_cramped  # The details would cover the board.
        for words in [say("app.problems")] if is_brief and problems else map(explain, problems):
            self.notify(words, severity="warning", timeout=4 if is_brief else 12, markup=False)

    def _save_settings(self, changes: dict[str, Any]) -> None:
        try:
            save_settings(**changes)
        except TttError as error:
            self.report_problem(TttError("not_saved", cause=explain(error)))

    def _saving_failed(self, error: TttError) -> None:
        self.report_problem(TttError(NOT_SAVED, cause=explain(error)))

    def _saving_recovered(self) -> None:
        self.problems = [each for each in self.problems if each.reason != NOT_SAVED]
        self.call_later(self.clear_notifications)


def _copy_by_system(text: str) -> None:
    import pyperclip

    with suppress(pyperclip.PyperclipException, OSError):  # Over SSH there is only the terminal.
        pyperclip.copy(text)
