"""The way into online games: host one, join one, or return to one."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input

from ttt_tui.errors import TttError
from ttt_tui.online.links import Link, parse_address, parse_link
from ttt_tui.online.seats import Seat, forget_seat
from ttt_tui.text import explain, say
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.confirm import Confirm
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.field import LinkInput
from ttt_tui.tui.widgets.menu import Entry, Menu
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.work import preload

ENTRIES = (
    Entry("host", "o", "host"),
    Entry("join", "n", "ask('join')"),
    Entry("server", "s", "ask('server')"),
    Entry("game", "g", "app.switch_game"),
)
RETRY_SECONDS = 1


class OnlineScreen(Page):
    """Given a link or a seat, it goes straight on to that game."""

    BINDINGS = [
        *(key(entry.key, entry.action) for entry in ENTRIES),
        key("d", "give_up", "give_up"),
    ]
    DEFAULT_CSS = """
    OnlineScreen {
        Vertical { align: center middle; padding: 0 2; }
        Vertical > * { width: 100%; max-width: 64; }
        Menu { height: 9; margin: 0 12; max-width: 64; }
        #about { height: 4; text-align: center; }
        LinkInput { visibility: hidden; }
        &.-short Menu { height: 4; }
        &.-narrow Menu { margin: 0; }
        &.-short LinkInput { height: 1; border: none; padding: 0; }
    }
    """

    def __init__(self, target: Link | Seat | None = None) -> None:
        super().__init__(say("online.title"))
        self.menu, self.about = Menu(ENTRIES), Text(id="about")
        self.input, self.status = LinkInput(), Status()
        self._target = target
        self._awaited: Seat | None = None

    def content(self) -> ComposeResult:
        yield Vertical(self.menu, self.about, self.input)
        yield self.status

    def on_mount(self) -> None:
        host(self).restyled.subscribe(self, lambda _: self._describe())
        self._describe()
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

    @work(exclusive=True, group="give up")
    async def action_give_up(self) -> None:
        seat = self._awaited
        if await self.app.push_screen_wait(Confirm(say("online.give_up"))) and seat:
            self.workers.cancel_group(self, "enter")
            await asyncio.wrap_future(host(self).archive.attempt(lambda _: forget_seat(seat)))
            host(self).go.to_menu()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "give_up" or bool(self._awaited)

    def _describe(self) -> None:
        app, name = host(self), self.menu.highlighted.name
        game = app.next_game if name == "game" else app.settings.game
        self.about.update(say(f"menu.{name}_about", game=say(f"game.{game}")))

    def _fail(self, error: TttError) -> None:
        self.about.update(Content.styled(f"✗ {explain(error)}", "bold $text-error"))
        self.status.report("")

    @work(exclusive=True, group="enter")
    async def _enter(self, target: Link | Seat | str | None) -> None:
        """`target` is a link to join, a seat to return to, a server to host on, or none to host."""
        app = host(self)
        self._awaited = None
        self.status.report(say("online.connecting"), busy=True)
        await app.first_frame.wait()
        await preload("ttt_tui.online.visit", "ttt_tui.tui.screens.remote")
        from ttt_tui.online import visit
        from ttt_tui.online.api_client import Unreachable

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
