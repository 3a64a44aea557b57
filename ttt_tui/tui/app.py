"""The app: the ways from one screen to another. Each screen loads when it is first opened."""

import asyncio
from collections.abc import Callable, Iterable
from pkgutil import resolve_name
from typing import Any

from textual.app import SystemCommand
from textual.screen import Screen
from textual.widgets import Input

from ttt_tui.config.lineup import continuation, new_match
from ttt_tui.config.settings import Settings
from ttt_tui.match import Match
from ttt_tui.text import say
from ttt_tui.tui import routes
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.menu.entries import PLACES
from ttt_tui.tui.screens.menu.screen import MenuScreen
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.shell import Shell, Start
from ttt_tui.tui.unfinished import last_unfinished

Opening = Callable[["TttApp"], object]
"""Shows the first screen, if that is not the menu."""


class TttApp(Shell):
    """The menu is always at the bottom of the stack."""

    CSS_PATH = "app.tcss"
    TITLE = "ttt"
    BINDINGS = [
        key("question_mark", "open('help')", "help"),
        key("q", "quit", "quit"),
        key("ctrl+c", "copy_or_quit", priority=True),
        key("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, start: Start, opening: Opening | None = None) -> None:
        super().__init__(start)
        self._opening = opening

    def get_default_screen(self) -> Screen[Any]:
        return MenuScreen()

    def on_mount(self) -> None:
        if self._opening:
            self._opening(self)

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        super().watch_settings(before, settings)
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.palette, screen.settings = self.palette, settings

    def show(self, screen: Screen[Any]) -> None:
        """Open a screen, in place of any of its kind that is open already."""
        while any(type(each) is type(screen) for each in self.screen_stack):
            self.pop_screen()
        self.push_screen(screen)

    def play(self, match: Match) -> None:
        from ttt_tui.tui.screens.play.game import GameScreen
        from ttt_tui.tui.screens.play.watch import WatchScreen

        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(GameScreen(match) if match.has_local_person else WatchScreen(match))

    def on_play(self, message: routes.Play) -> None:
        self.play(message.match or new_match(self.settings, self.rng, (), self.scores.latest))

    def on_review(self, message: routes.Review) -> None:
        from ttt_tui.tui.screens.coach.review import ReviewScreen

        self.show(ReviewScreen(message.match))

    def on_explore(self, message: routes.Explore) -> None:
        from ttt_tui.tui.screens.coach.explorer import ExplorerScreen

        self.show(ExplorerScreen(message.match))

    def on_analyse(self, message: routes.Analyse) -> None:
        from ttt_tui.tui.screens.coach.analysis import AnalysisScreen

        self.show(AnalysisScreen(message.match, message.ply))

    async def action_open(self, place: str) -> None:
        kind = await asyncio.to_thread(resolve_name, PLACES[place])
        if type(self.screen) is not kind:
            self.show(kind())

    def action_play(self) -> None:
        self.post_message(routes.Play())

    def action_watch(self) -> None:
        self.play(new_match(self.settings.changed(mode="cvc"), self.rng))

    async def action_resume(self) -> None:
        found = await last_unfinished(self)
        if isinstance(found, Match):
            self.play(continuation(found, found.ply, self.settings))
        elif found:
            from ttt_tui.tui.screens.online.lobby import OnlineScreen

            self.show(OnlineScreen(found))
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
        else:
            self.exit()

    def action_command_palette(self) -> None:
        from ttt_tui.tui.commands import Commands

        if isinstance(self.screen, Page):
            self.push_screen(Commands())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from ttt_tui.tui.commands import commands

        return commands(self, screen)
