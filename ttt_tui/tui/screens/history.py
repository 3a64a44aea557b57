"""The table of stored games."""

from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text as RichText
from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import AwaitMount
from textual.widgets import DataTable
from textual.widgets.data_table import Column

from ttt_tui.config.settings import CHOICES
from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.summary import game_title, local_time, opponent_of, result_of
from ttt_tui.text import explain, printable, say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.widgets.choice import Choice, Controls
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.work import preload

if TYPE_CHECKING:
    from ttt_tui.storage.database import Database

PAGE = 60
RESULTS = ("won", "lost", "drawn", "x_won", "o_won", "unfinished")
COLUMN_WIDTHS = {"when": 16, "game": 11, "opponent": 13, "result": 11}


class GameTable(DataTable[RichText]):
    """Rows of games, with the keys that move the cursor elsewhere."""

    BINDINGS = [
        key("enter", "select_cursor", "replay", "⏎"),
        key("up,k", "cursor_up"),
        key("down,j", "cursor_down"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.row_count)


class HistoryScreen(Page):
    """Filters over a table that loads as it is scrolled, beside the selected game's board."""

    AUTO_FOCUS = "GameTable"
    BINDINGS = [
        key("g", "filter('game')", "game"),
        key("o", "filter('opponent')", "opponent"),
        key("f", "filter('result')", "result"),
        key("d,delete", "delete", "delete"),
        key("p", "play", "play"),
    ]
    DEFAULT_CSS = """
    HistoryScreen {
        GameTable { width: 56; max-width: 100%; height: 1fr; overflow-x: hidden; padding-left: 1; }
        &.-wide GameTable { width: 68; }
        &.-narrow GameTable { width: 100%; }
        &.-narrow Board { display: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__(say("history.title"))
        self.table = GameTable(cursor_type="row", zebra_stripes=True, cell_padding=0)
        self.status, self.empty = Status(), Text(classes="empty")
        self.empty.display = False
        self.games: list[dict[str, Any]] = []
        self._more = False

    def content(self) -> ComposeResult:
        people = {key: say(f"history.{key}") for key in ("friend", "online")}
        filters = {
            "game": {key: game_title(key) for key in GAMES},
            "opponent": people | {name: name for name in CHOICES["difficulty"]},
            "result": {key: say(f"outcome.{key}") for key in RESULTS},
        }
        with Controls():
            for name, options in filters.items():
                yield Choice(
                    say(f"column.{name}"),
                    {"": say("history.any")} | options,
                    "",
                    lambda _: self._load(),
                    id=name,
                )
        self.board = Board(showcase(host(self).settings.rules))
        self.board.visible = False
        self.listing = Horizontal(self.table, self.board)
        yield from (self.empty, self.listing)
        yield self.status

    def on_mount(self) -> None:
        narrow, wide = self.has_class("-narrow"), self.has_class("-wide")
        for name, width in COLUMN_WIDTHS.items():
            width += 1 + (12 if wide and name == "opponent" else 0)
            width = 0 if narrow and name == "when" else width
            self.table.add_column(RichText(say(f"column.{name}")), width=width)
        self._load()

    def on_data_table_row_highlighted(self) -> None:
        self._preview()
        if self._more and self.table.cursor_row > len(self.games) - PAGE // 2:
            self._more = False
            self._load(after=self.games[-1])

    def on_data_table_row_selected(self) -> None:
        self._preview(replay=True)

    def action_play(self) -> AwaitMount:
        return host(self).go.play()

    def action_filter(self, name: str) -> None:
        self.query_one(f"#{name}", Choice).action_step(1)

    def action_delete(self) -> AwaitMount:
        game = self.games[self.table.cursor_row]
        question = say("history.confirm", when=local_time(game), opponent=opponent_of(game))
        return host(self).go.open("confirm", printable(question), partial(self._delete, game))

    def _delete(self, game: dict[str, Any]) -> None:
        from ttt_tui.storage.history import remove

        def delete(database: "Database") -> None:
            with database.writing() as session:
                remove(session, game["id"])

        host(self).archive.attempt(delete, insist=True)
        if game in self.games:
            self.games.remove(game)
            self.table.remove_row(game["id"])
        self._preview()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"delete": bool(self.games), "play": not self.games}.get(action, True)

    @work(exclusive=True, group="load")
    async def _load(self, after: dict[str, Any] | None = None) -> None:
        await preload("ttt_tui.storage.history")
        from ttt_tui.storage.history import Filter, summaries

        game, opponent, result = (choice.value for choice in self.query(Choice))
        wanted = Filter(
            game, opponent, result, (after["created_at"], after["id"]) if after else None
        )
        try:
            games = await host(self).archive.read(lambda s: list(summaries(s, wanted, PAGE)))
        except TttError as error:
            self.status.report(explain(error))
            return
        if not after:
            self.games.clear()
            self.table.clear()
        self.games += games
        self._more = len(games) == PAGE
        for each in games:
            cells = local_time(each), game_title(each["game"]), opponent_of(each), result_of(each)
            self.table.add_row(*map(_cell, cells, self.table.ordered_columns), key=each["id"])
        self._preview()

    @work(exclusive=True, group="preview")
    async def _preview(self, replay: bool = False) -> None:
        self.refresh_bindings()
        self.empty.display, self.listing.display = not self.games, bool(self.games)
        if not self.games:
            filtered = any(choice.value for choice in self.query(Choice))
            self.empty.update(say("history.none_match" if filtered else "history.none_yet"))
            self.status.report("")
            return
        from ttt_tui.storage.history import find

        if not self.focused:
            self.table.focus()
        game = self.games[self.table.cursor_row]
        try:
            match = await host(self).archive.read(partial(find, prefix=game["id"]))
        except TttError as error:
            self.status.report(explain(error))
            return
        self.board.visible = True
        self.board.show(match)
        about = say("history.about", id=game["id"][:8], count=len(match.moves))
        self.status.report(f"{about}  {say('history.assisted')}" if match.assisted else about)
        if replay:
            host(self).go.open("replay", match)


def _cell(text: str, column: Column) -> RichText:
    cell = RichText(printable(text))
    cell.truncate(max(column.width - 1, 1), overflow="ellipsis")
    return cell
