"""History: every stored game, beside the board of the one under the cursor."""

import asyncio
from contextlib import suppress
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.reactive import var

from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.match import Match
from ttt_tui.opponents.bots.forfeits import describe_forfeit
from ttt_tui.opponents.names import name_opponent
from ttt_tui.opponents.registry import has_opponent, strength_of
from ttt_tui.rules import Game
from ttt_tui.storage import history
from ttt_tui.storage.history import PAGE
from ttt_tui.storage.records import Filter, ListedGame
from ttt_tui.summary import game_title, local_time, opponent_of
from ttt_tui.text import explain, printable, say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.keys import EARLY, key
from ttt_tui.tui.screens.games.game_list import GameList
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.choice import Choice, Controls
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.key_bar import showing_wait
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.text import PlainText
from ttt_tui.tui.wording import refusal_content

RESULTS = ("won", "lost", "drawn", "x_won", "o_won", "unfinished")
KEYS_THAT_NEED_A_GAME = {"enter", "d", "delete"}


class FilterChoice(Choice):
    """One filter of the list. A click changes it, and leaves the focus on the list."""

    FOCUS_ON_CLICK = False
    BINDINGS = [key("down,j", "app.focus('games')")]


class HistoryScreen(Page):
    """Three filters over the list of games, which is read as it is scrolled, and a board."""

    AUTO_FOCUS = "GameList"
    BINDINGS = [
        key("g", "filter('game')", "game"),
        key("o", "filter('opponent')", "opponent"),
        key("f", "filter('result')", "result"),
        key("d,delete", "delete", "delete"),
        key("p", "play", "play", rank=EARLY),
    ]
    DEFAULT_CSS = """
    HistoryScreen {
        Controls { align-horizontal: center; }
        FilterChoice { max-width: 36; padding: 0; text-align: center; }
        Horizontal { padding: 0 2; align-horizontal: center; }
        GameList { width: 42; height: 1fr; }
        #preview { max-width: 84; margin-left: 2; }
        #forfeit { max-height: 50%; text-align: center; color: $text-warning; }
        Status { margin-top: 1; color: $text-muted; }
        &.-wide GameList { width: 50; }
        &.-narrow FilterChoice { max-width: 100%; padding: 0 1; text-align: left; }
        &.-narrow Horizontal { padding: 0; }
        &.-narrow GameList { width: 100%; }
        &.-narrow #preview { display: none; }
        &.-short Status { margin-top: 0; }
        .empty { display: none; }
        &.-empty .empty { display: block; }
        &.-empty Horizontal { height: 0; }
    }
    """

    match: var[Match | None] = var(None, init=False)
    """The game under the cursor, once it has been read."""

    def __init__(self) -> None:
        super().__init__(say("history.title"))
        self.listing = GameList(id="games")
        self.board = Board(Match.blank(self.settings.chosen_game))
        self.status, self.empty = Status(), PlainText(classes="empty")
        self.forfeit = PlainText(id="forfeit")
        self.board.visible = self.forfeit.display = False
        self._counted, self._loaded = asyncio.Event(), asyncio.Event()

    def compose_body(self) -> ComposeResult:
        filters = {
            "game": {name: game_title(name) for name in GAMES},
            "opponent": {name: say(f"history.{name}") for name in ("friend", "online")},
            "result": {name: say(f"outcome.{name}") for name in RESULTS},
        }
        with Controls():
            for name, options in filters.items():
                choices = {"": say("history.any")} | options
                yield FilterChoice(say(f"column.{name}"), choices, "", id=name)
        yield self.empty
        preview = Vertical(self.board.data_bind(Page.palette), self.forfeit, id="preview")
        yield Horizontal(self.listing, preview)
        yield self.status

    @property
    def selected(self) -> ListedGame | None:
        return self.listing.games.get(self.listing.cursor)

    async def delay_key(self, key: events.Key) -> None:
        """Hold a key until the list has been counted and, if it needs one, its game read."""
        if key.key != "escape":
            await (self._loaded if key.key in KEYS_THAT_NEED_A_GAME else self._counted).wait()

    def watch_match(self, match: Match | None) -> None:
        self.board.visible = match is not None
        if match:
            self.board.match = match
        forfeit = describe_forfeit(match) if match else None
        self.forfeit.text, self.forfeit.display = forfeit or "", bool(forfeit)

    def on_choice_changed(self, message: Choice.Changed) -> None:
        if message.choice.id == "game":
            self._list_opponents()
        self.listing.cursor = 0
        self.listing.scroll_home(animate=False, immediate=True)
        self._reload()

    def on_game_list_moved(self) -> None:
        self._loaded.clear()
        self._load()

    def on_game_list_picked(self) -> None:
        if self.match and self.selected and str(self.match.id) == self.selected.id:
            self.app.open("replay", self.match)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        listed = self.listing.count > 0
        return {"delete": listed, "play": not listed}.get(action, True)

    async def action_play(self) -> None:
        await self.app.action_play()

    def action_filter(self, name: str) -> None:
        self.query_one(f"#{name}", Choice).action_step(1)

    def action_delete(self) -> None:
        if game := self.selected:
            question = say("history.confirm", when=local_time(game), opponent=opponent_of(game))
            self.ask(Dialog(printable(question)), lambda _: self._delete(game))

    async def _delete(self, game: ListedGame) -> None:
        try:
            await self.app.archive.erase(partial(history.delete_game, game_id=game.id))
        except TttError as error:
            words = say("history.not_deleted", cause=explain(error))
            self.notify(words, severity="error", markup=False)
        self._reload()

    @on(events.ScreenResume)
    def _reload(self) -> None:
        self._counted.clear()
        self.on_game_list_moved()

    @work(exclusive=True, group="load")
    async def _load(self) -> None:
        """Read whatever the list and the board now lack."""
        game, opponent, result = (choice.value for choice in self.query(Choice))
        wanted = Filter(game, opponent, result)
        try:
            if not self._counted.is_set():
                await self._count(wanted)
            if pages := self._pages_in_use() - {index // PAGE for index in self.listing.games}:
                self.listing.games = {**self.listing.games, **await self._read(wanted, pages)}
            await self._preview()
        except TttError as error:
            self.match = None
            self.status.show(refusal_content(explain(error)))
        self._counted.set()
        self._loaded.set()

    async def _count(self, wanted: Filter) -> None:
        with showing_wait(self):
            count = await self.app.archive.read(partial(history.count, wanted=wanted))
            games = await self._read(wanted, self._pages_in_use())
        self.listing.games, self.listing.count = games, count
        self.set_class(not count, "-empty")
        self.refresh_bindings()
        self.empty.update(say("history.none_match" if any(wanted) else "history.none_yet"))
        self._counted.set()

    def _pages_in_use(self) -> set[int]:
        return {index // PAGE for index in (self.listing.cursor, *self.listing.in_view)}

    async def _read(self, wanted: Filter, pages: set[int]) -> dict[int, ListedGame]:
        query = partial(history.games_on_pages, wanted=wanted, pages=pages)
        return await self.app.archive.read(query)

    async def _preview(self) -> None:
        if not (game := self.selected):
            self.match = None
            self.status.show("")
            return
        self.match = await self.app.archive.read(partial(history.find, prefix=game.id))
        place = {"number": f"{self.listing.cursor + 1:,}", "total": f"{self.listing.count:,}"}
        parts = [
            "" if self.has_class("-narrow") else say("history.place", **place),
            say("history.about", id=printable(game.id[:8]), count=game.ply),
            say("history.assisted") * game.assisted,
        ]
        self.status.show(" · ".join(filter(None, parts)))

    @on(events.Mount)
    @work(exclusive=True, group="opponents")
    async def _list_opponents(self) -> None:
        """Name the opponents as the chosen game does, since one can be any level in another."""
        await self._loaded.wait()
        with suppress(TttError):  # The status line has said why.
            names = await self.app.archive.read(history.opponents)
            game, choice, _ = self.query(Choice)
            option = partial(_opponent_option, GAMES.get(game.value, self.settings.chosen_game))
            choice.options = {**choice.options, **dict(map(option, names))}


def _opponent_option(chosen: Game, opponent: str) -> tuple[str, str]:
    """Return an opponent's value in the filter, and its name in the first game that has one."""
    if strength_of(opponent):
        return "even", say("opponent_name.even")
    games = (each for each in (chosen, *GAMES.values()) if has_opponent(each, opponent))
    return opponent, printable(name_opponent(next(games, chosen), opponent, short=True), 20)
