"""The ways from one screen to another."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from textual import events
from textual.screen import Screen
from textual.widget import AwaitMount

from ttt_tui.config.lineup import continuation, draws_lots, new_match
from ttt_tui.errors import TttError
from ttt_tui.learning.opponent import LearningOpponent
from ttt_tui.match import Match
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Move
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.work import Stop, preload

if TYPE_CHECKING:
    from ttt_tui.online.client.seats import Seat
    from ttt_tui.tui.app import TttApp
    from ttt_tui.tui.screens.match import Score

SCREENS = "ttt_tui.tui.screens"


class Doorway(Screen[None]):
    """Lies under a screen that the app opened with, so that the menu is not built until wanted."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False
        if self.is_active:
            host(self).go.open("menu")


class Navigator:
    """Screens are imported as they are opened, which keeps them out of the first frame.

    An action that returns what these methods do holds back the next key until its screen is up.
    """

    def __init__(self, app: "TttApp") -> None:
        self._app = app

    def open(self, name: str, *arguments: object) -> AwaitMount:
        """Open `NameScreen`, from the module `name`, in place of any that is open already."""
        app, module = self._app, import_module(f"{SCREENS}.{name}")
        kind = getattr(module, f"{name.title()}Screen")
        while any(type(screen) is kind for screen in app.screen_stack):
            app.pop_screen()
        return app.push_screen(kind(*arguments))

    def is_showing(self, name: str) -> bool:
        return type(self._app.screen).__module__ == f"{SCREENS}.{name}"

    def to_menu(self) -> None:
        while len(self._app.screen_stack) > 1 and not self.is_showing("menu"):
            self._app.pop_screen()

    def play(self, moves: Sequence[Move] = (), score: "Score | None" = None) -> AwaitMount:
        """Start a game with the present settings."""
        settings = self._app.settings
        return self.board(new_match(settings, self._app.rng, moves), draws_lots(settings), score)

    def play_on(self, match: Match, ply: int) -> AwaitMount:
        """Pick a stored game up where it stopped, or start a new one from any of its positions."""
        return self.board(continuation(match, ply, self._app.settings))

    def board(
        self, match: Match, draw_lots: bool = False, score: "Score | None" = None
    ) -> AwaitMount:
        app = self._app
        # On screen, a match has at most one kind of computer.
        name = next(
            (each.opponent for each in match.players if each.opponent in match.game.learners), None
        )
        tutor = (
            LearningOpponent(match.game, name, app.archive, lambda: app.settings.learning)
            if name
            else None
        )
        opponents = {player.mark: tutor.choose for player in match.players if tutor}
        referee = LocalReferee(match, app.rng, opponents, draw_lots=draw_lots, new_stop=Stop)
        app.archive.track(match)
        referee.subscribe(app.archive.keep)
        app.after_first_frame(app.archive.prepare)
        if tutor:
            referee.subscribe(tutor.follow)
            app.after_first_frame(lambda: tutor.follow(referee.match))
        self.to_menu()
        return self.open("game", referee, tutor, score)

    async def resume(self) -> None:
        if self.is_showing("remote"):
            return
        if isinstance(found := await self.unfinished(), Match):
            self.board(found)
        elif found:
            self.open("online", found)
        elif not self.is_showing("menu"):
            self._app.notify(say("menu.nothing_to_continue"), markup=False)

    async def unfinished(self) -> "Match | Seat | None":
        """A game on this machine or a seat at an online one, whichever was used last."""
        app = self._app
        await app.first_frame.wait()
        await preload("ttt_tui.online.client.seats")
        from ttt_tui.online.client.seats import load_seats

        found: dict[float, Match | Seat | None] = {0: None}
        try:
            found |= {seat.used_at: seat for seat in await app.archive.in_turn(load_seats)}
        except TttError as error:
            app.complain(error)
        try:
            if match := await app.archive.last_unfinished():
                found[max(match.created_at, *match.played_at).timestamp()] = match
        except TttError as error:
            app.complain(error)
        return found[max(found)]
