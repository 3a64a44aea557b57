"""The first screen."""

from random import Random
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal

from ttt_tui.config.lineup import new_match
from ttt_tui.match import Match
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.widgets.logo import Logo
from ttt_tui.tui.widgets.menu import Entry, Menu
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import describe_lineup

if TYPE_CHECKING:
    from ttt_tui.online.client.seats import Seat
    from ttt_tui.tui.app import TttApp

ENTRIES = (
    Entry("play", "p", "app.play"),
    Entry("continue", "c", "app.resume"),
    Entry("game", "g", "app.switch_game"),
    Entry("online", "o", "app.open('online')"),
    Entry("puzzle", "z", "app.open('puzzle')"),
    Entry("explorer", "e", "app.open('explorer')"),
    Entry("training", "n", "app.open('training')"),
    Entry("history", "y", "app.open('history')"),
    Entry("stats", "t", "app.open('stats')"),
    Entry("settings", "s", "app.open('settings')"),
    Entry("help", "?", "app.open('help')"),
    Entry("quit", "q", "app.quit"),
)


class MenuScreen(Page):
    """The title, the things to do, and a picture of the chosen game."""

    BINDINGS = [key(entry.key, entry.action) for entry in ENTRIES[:-2]]
    DEFAULT_CSS = """
    MenuScreen {
        #heading { display: none; }
        Logo { height: 5; margin-top: 1; content-align: center middle; }
        #tagline, #about { text-align: center; color: $text-muted; }
        #about { margin-bottom: 1; }
        Horizontal { align: center middle; margin-top: 1; }
        &.-medium #about { margin: 1 0 0 0; }
        &.-medium Logo { height: 4; }
        Menu { width: 26; height: 1fr; }
        Board { max-width: 38; margin-left: 2; }
        &.-tall Logo { margin-top: 2; height: 7; }
        &.-tall Board { max-width: 60; max-height: 25; }
        &.-tall Menu { max-height: 25; }
        &.-narrow Board, &.-short Board, &.-short #tagline { display: none; }
        &.-short Logo { height: 1; margin: 0; }
        &.-short #about { margin: 0; }
    }
    """

    def __init__(self) -> None:
        super().__init__("")
        self.menu, self.about = Menu(ENTRIES), Text(id="about")
        self.menu.dim(["continue"])
        self._unfinished: Match | Seat | None = None

    def content(self) -> ComposeResult:
        app = host(self)
        self.board = Board(showcase(app.settings.rules))
        self.about.update(describe_entry(app, self.menu.highlighted))
        yield Logo(say("menu.title"))
        yield Text(say("menu.tagline"), id="tagline")
        yield Horizontal(self.menu, self.board)
        yield self.about

    def on_mount(self) -> None:
        host(self).restyled.subscribe(self, lambda _: self._describe())

    @work(exclusive=True)
    async def on_screen_resume(self) -> None:
        self._unfinished = await host(self).go.unfinished()
        self.menu.dim(() if self._unfinished else ["continue"])
        self._describe()

    def on_menu_highlighted(self) -> None:
        self._describe()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    def _describe(self) -> None:
        app, entry = host(self), self.menu.highlighted
        picture, about = showcase(app.settings.rules), describe_entry(app, entry)
        if entry.name == "continue" and isinstance(self._unfinished, Match):
            picture, about = self._unfinished, describe_lineup(self._unfinished)
        elif entry.name == "continue":
            about = say("menu.continue_online" if self._unfinished else "menu.nothing_to_continue")
        self.board.show(picture)
        self.about.update(about)


def describe_entry(app: "TttApp", entry: Entry) -> str:
    if entry.name == "play":
        return describe_lineup(new_match(app.settings, Random(0)))
    return say(f"menu.{entry.name}_about", game=game_title(app.next_game))
