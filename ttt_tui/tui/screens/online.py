"""The way into online games: host one, join one, or return to one."""

import asyncio
from contextlib import suppress

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import AwaitMount
from textual.widgets import Input

from ttt_tui.errors import TttError
from ttt_tui.online.client.links import Link, parse_address, parse_link
from ttt_tui.online.client.seats import Seat, forget_seat, load_seats
from ttt_tui.summary import game_title
from ttt_tui.text import explain, printable, say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.widgets.field import LinkInput
from ttt_tui.tui.widgets.menu import Entry, Menu
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import refusal_content
from ttt_tui.tui.work import preload

ENTRIES = (
    Entry("host", "o", "host"),
    Entry("join", "n", "ask('join')"),
    Entry("server", "v", "ask('server')"),
    Entry("game", "g", "app.switch_game"),
)
SEATS_LISTED = 3
RETRY_SECONDS = 1


class OnlineScreen(Page):
    """Given a link or a seat, it goes straight on to that game."""

    BINDINGS = [
        *(key(entry.key, entry.action) for entry in ENTRIES),
        *(key(str(n + 1), f"return_to({n})") for n in range(SEATS_LISTED)),
        key("d", "give_up", "give_up"),
    ]
    DEFAULT_CSS = """
    OnlineScreen {
        Horizontal { align: center middle; margin: 1 0; }
        &.-short Horizontal { margin: 0; }
        Menu { width: 26; height: 1fr; max-height: 19; }
        Board { max-width: 38; max-height: 19; margin-left: 2; }
        #about { height: 3; padding: 0 4; text-align: center; }
        LinkInput { margin: 0 2 1 2; visibility: hidden; }
        &.-tall Board { max-width: 56; }
        &.-narrow Board, &.-short Board { display: none; }
        &.-narrow #about { padding: 0 1; height: 4; }
        &.-short LinkInput { height: 1; margin: 0; border: none; }
    }
    """

    def __init__(self, target: Link | Seat | None = None) -> None:
        super().__init__(say("online.title"))
        self.menu, self.about = Menu(ENTRIES), Text(id="about")
        self.input, self.status = LinkInput(), Status()
        self.board = Board(showcase(host(self).settings.rules))
        self._target = target
        self._awaited: Seat | None = None
        self._seats: list[Seat] = []

    def content(self) -> ComposeResult:
        yield Horizontal(self.menu, self.board)
        yield from (self.about, self.input, self.status)

    def on_mount(self) -> None:
        host(self).restyled.subscribe(self, lambda _: self._describe())
        self._describe()
        self._list_seats()
        if self._target:
            self._enter(self._target)

    def on_menu_highlighted(self) -> None:
        self._describe()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            parse = parse_link if self.menu.highlighted.name == "join" else parse_address
            self._enter(parse(event.value))
        except TttError as error:
            self._fail(error)

    def action_host(self) -> None:
        self.menu.highlight("host")
        self._enter(None)

    def action_return_to(self, index: int) -> None:
        if index < len(self._seats):
            self._enter(self._seats[index])

    def action_ask(self, name: str) -> None:
        self.menu.highlight(name)
        self.input.placeholder, self.input.visible = say(f"online.{name}_prompt"), True
        self.set_focus(self.input)

    def action_back(self) -> None:
        if self.input.visible:
            self.input.visible = False
            self.set_focus(self.menu)
        else:
            super().action_back()

    def action_give_up(self) -> AwaitMount:
        app, seat = host(self), self._awaited

        def give_up() -> None:
            if seat:
                app.archive.attempt(lambda _: forget_seat(seat))
            app.go.to_menu()

        return app.go.open("confirm", say("online.give_up"), give_up)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "give_up" or bool(self._awaited)

    def _describe(self) -> None:
        app, name = host(self), self.menu.highlighted.name
        self.board.show(showcase(app.settings.rules))
        game = app.next_game if name == "game" else app.settings.game
        if name == "seat":
            seat = self._seats[int(self.menu.highlighted.key) - 1]
            where = say("online.here") if seat.hosted_port else printable(seat.server)
            self.about.update(say("online.seat", mark=seat.mark, where=where))
        else:
            self.about.update(say(f"menu.{name}_about", game=game_title(game)))

    @work(group="seats")
    async def _list_seats(self) -> None:
        with suppress(TttError):  # The menu has reported it.
            self._seats = (await host(self).archive.in_turn(load_seats))[:SEATS_LISTED]
        seats = [Entry("seat", str(n + 1), f"return_to({n})") for n in range(len(self._seats))]
        self.menu.offer([*ENTRIES, *seats])

    def _fail(self, error: TttError) -> None:
        self.about.update(refusal_content(explain(error)))
        self.status.report("")

    @work(exclusive=True, group="enter")
    async def _enter(self, target: Link | Seat | str | None) -> None:
        """`target` is a link to join, a seat to return to, a server to host on, or none to host."""
        app = host(self)
        self._awaited = None
        self.status.report(say("online.connecting"), busy=True)
        await app.first_frame.wait()
        await preload("ttt_tui.online.client.visit", "ttt_tui.tui.screens.remote")
        from ttt_tui.online.client import visit
        from ttt_tui.online.client.api import Unreachable

        game, name = app.settings.rules, app.settings.names[0]
        while True:
            try:
                if isinstance(target, Link):
                    entered = await visit.join(target, name)
                elif isinstance(target, Seat):
                    entered = await visit.resume(target)
                elif target:
                    entered = await visit.open_on_server(target, game, name)
                else:
                    entered = await visit.host_game(game, name)
            except TttError as error:
                self._fail(error)
                self._awaited = target if isinstance(target, Seat) else None
                self.refresh_bindings()
                if not (self._awaited and isinstance(error, Unreachable)):
                    return
                self.status.report(say("online.awaiting_host"), busy=True)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                app.go.to_menu()
                app.go.open("remote", entered)
                return
