"""The way into online games: host one, join one, or return to one."""

import asyncio
from datetime import UTC, datetime

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var

from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.match import now
from ttt_tui.online.client.links import Link
from ttt_tui.online.client.seats import Seat, forget_seat, load_seats
from ttt_tui.summary import game_title
from ttt_tui.text import explain, printable, say
from ttt_tui.tui.board.widget import SampleBoard
from ttt_tui.tui.keys import forward, key
from ttt_tui.tui.screens.menu.screen import GameMenu
from ttt_tui.tui.screens.online.connection import ConnectionStatus
from ttt_tui.tui.screens.online.prompts import NameField
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.widgets.choice import Choice, GameTabs
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.menu import Menu, MenuEntry
from ttt_tui.tui.widgets.text import MUTED, PlainText

WAYS = {"host": "o", "join": "n", "server": "v"}
"""The ways to begin a game, each with its key. The seats are listed after these."""
SEAT_KEYS = "123456789"


class OnlineScreen(Page):
    """A menu of the ways to play online. Given a link or a seat, it goes straight to that game."""

    AUTO_FOCUS = "GameMenu"
    BINDINGS = [
        *(key(letter, way) for way, letter in WAYS.items()),
        *(key(digit, f"return_to({index})") for index, digit in enumerate(SEAT_KEYS)),
        key("d", "give_up", "forget"),
        key("g", forward(GameTabs.action_switch, 1)),
        key("up,k", "app.focus_previous", "move", "↑↓"),
        key("down,j", "app.focus_next"),
    ]
    DEFAULT_CSS = """
    OnlineScreen {
        Horizontal { align: center middle; margin: 0 1 1 1; }
        #choices { width: 38; max-height: 21; }
        GameTabs { margin-top: 1; padding: 0; text-align: center; background: $surface; }
        Field { margin: 1 0; padding: 0 1 0 3; }
        Board { max-width: 42; margin: 1 0 0 2; }
        Status { min-height: 3; margin: 0 3; }
        #steps { display: none; padding: 1 3; background: $surface; }
        &.-tall #steps { display: block; }
        &.-tall #choices { max-height: 26; }
        &.-tall Board { max-width: 72; max-height: 30; margin-left: 4; }
        &.-tall Status { min-height: 4; }
        &.-narrow Board, &.-short .section { display: none; }
        &.-short Horizontal, &.-short GameTabs, &.-short Board, &.-short Field { margin: 0; }
        &.-narrow Horizontal { margin-left: 0; margin-right: 0; }
        &.-narrow Status, &.-short Status { margin: 0; }
    }
    """

    seats: var[list[Seat]] = var(list, init=False)

    def __init__(self, target: Link | Seat | None = None) -> None:
        super().__init__(say("online.title"))
        settings, self._target = self.settings, target
        self.games = GameTabs(settings.game)
        self.status = ConnectionStatus()
        self.menu = GameMenu(self._entries())
        self.board = SampleBoard(showcase(settings.chosen_game))
        self._described: MenuEntry | None = None

    def compose_body(self) -> ComposeResult:
        with Horizontal():
            with Vertical(id="choices"):
                yield PlainText(say("online.welcome"), classes="section")
                yield from (self.games, NameField(self, say("player.one")), self.menu)
                title = say("online.steps_title"), "bold"
                yield PlainText(Content.assemble(title, "\n\n", say("online.steps")), id="steps")
            yield self.board.data_bind(Page.palette)
        yield self.status

    def on_mount(self) -> None:
        self._list_seats()
        if isinstance(self._target, Link):
            self.action_join(str(self._target))

    def on_paste(self, event: events.Paste) -> None:
        self.action_join(" ".join(event.text.split()))

    def on_choice_changed(self, message: Choice.Changed) -> None:
        self.app.change_settings(game=message.value)

    def on_input_submitted(self) -> None:
        self.menu.focus()

    def watch_settings(self) -> None:
        self.games.value, self.menu.entries = self.settings.game, self._entries()
        self._describe_entry()

    def watch_seats(self) -> None:
        self.menu.entries = self._entries()

    @property
    def seat(self) -> Seat | None:
        """The seat that is highlighted, if one is."""
        index = (self.menu.highlighted or 0) - len(WAYS)
        return self.seats[index] if 0 <= index < len(self.seats) else None

    def action_host(self) -> None:
        self._point_at(0)
        self.status.connect(None)

    def action_join(self, text: str = "") -> None:
        self._ask("join", text)

    def action_server(self) -> None:
        self._ask("server", "")

    def action_return_to(self, index: int) -> None:
        if index < len(self.seats):
            self._point_at(len(WAYS) + index)
            self.status.connect(self.seats[index])

    @work(exclusive=True, group="question")
    async def action_give_up(self) -> None:
        """Resign the highlighted seat's game, so that the other player is not left waiting."""
        seat = self.seat
        if not seat or not await self.app.push_screen_wait(Dialog(say("online.give_up"))):
            return
        try:
            outcome = await self.status.give_up(seat)
        except TttError as error:
            question = Dialog(say("online.forget_anyway", cause=explain(error)))
            if not await self.app.push_screen_wait(question):
                self.status.show_failure(error)
                return
            await self._load_seats(forgetting=seat)
        else:
            await self._load_seats()
            self.status.show(outcome)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "give_up" or bool(self.seat)

    async def _load_seats(self, forgetting: Seat | None = None) -> None:
        try:
            if forgetting:
                await asyncio.to_thread(forget_seat, forgetting)
            self.seats = await asyncio.to_thread(load_seats)
            self._describe_entry()
        except TttError as error:
            self.status.show_failure(error)

    @work(group="seats")
    async def _list_seats(self) -> None:
        await self._load_seats()
        target, self._target = self._target, None
        if target in self.seats:
            self.action_return_to(self.seats.index(target))
        elif not target:
            self.status.import_ahead()

    def _ask(self, way: str, text: str) -> None:
        self.status.stop_connecting()
        self._point_at(list(WAYS).index(way))
        self.app.open("address", way, text)

    def _point_at(self, index: int) -> None:
        self.menu.highlighted = index
        self._describe_entry()

    @on(Menu.OptionHighlighted)
    def _describe_entry(self) -> None:
        """Describe the highlighted entry, if it is a new one. Until then, a failure stays shown."""
        if (entry := self.menu.entry) != self._described:
            self._described = entry
            self.status.show(Content.styled(entry.about, MUTED))
            game = GAMES.get(self.seat.game if self.seat else "", self.settings.chosen_game)
            self.board.match = showcase(game)
            self.refresh_bindings()

    def _entries(self) -> list[MenuEntry]:
        game = game_title(self.settings.game)
        ways = [
            MenuEntry(say(f"menu.{way}"), way, say(f"menu.{way}_about", game=game), letter)
            for way, letter in WAYS.items()
        ]
        return ways + [_seat_entry(index, seat) for index, seat in enumerate(self.seats)]


def _seat_entry(index: int, seat: Seat) -> MenuEntry:
    where = say("online.here") if seat.hosted_port else printable(seat.server)
    label = where  # A seat from the first release knows neither its game nor its rival.
    if seat.game:
        rival = printable(seat.rival) or say("online.seat_alone")
        label = say("online.seat_row", game=game_title(seat.game), name=rival)
    when = datetime.fromtimestamp(seat.used_at, UTC).astimezone()
    day, time = f"{when:%Y-%m-%d}", f"{when:%H:%M}"
    about = say("online.seat", seat=label, when=f"{day} {time}", mark=seat.mark, where=where)
    is_today = when.date() == now().astimezone().date()
    return MenuEntry(f"↩ {label}", f"return_to({index})", about, time if is_today else day)
