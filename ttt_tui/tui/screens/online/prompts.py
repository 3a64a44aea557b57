"""Asks for a link to join, or for a server to host on."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Input

from ttt_tui.config.names import MAX_NAME_LENGTH, check_name
from ttt_tui.errors import TttError
from ttt_tui.online.client.links import Link, parse_address, parse_link
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.online.connection import ConnectionStatus
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.field import Field, TextBox
from ttt_tui.tui.widgets.text import PlainText


class NameField(Field):
    """The name that the other player sees. It is saved as it is typed."""

    def __init__(self, page: Page, unnamed: str) -> None:
        label, name = say("online.name"), page.settings.names[0]
        super().__init__(label, name, name="name", id="name", indent=11, placeholder=unnamed)
        self._app, self.input.max_length = page.app, MAX_NAME_LENGTH

    def on_input_changed(self, event: Input.Changed) -> None:
        with suppress(TttError):
            self._app.change_settings(names=(check_name(event.value), self._app.settings.names[1]))


class AddressScreen(Page):
    """Asks for the link of a game to "join", or the address of a "server", and connects to it."""

    BINDINGS = [key("enter", "submit", "connect", "⏎", priority=True)]
    DEFAULT_CSS = """
    AddressScreen {
        align: center middle;
        VerticalGroup { max-width: 110; margin: 0 2; padding: 0 2 1 2; background: $surface; }
        VerticalGroup > PlainText { padding: 0 1; text-align: center; }
        VerticalGroup > Input, VerticalGroup > Input:focus {
            margin-top: 1; border: round $primary; background-tint: transparent;
        }
        NameField { display: none; margin: 0 1 1 1; padding: 0 0 0 2; }
        Status { min-height: 2; }
        &.-narrow VerticalGroup, &.-short VerticalGroup { margin: 0; padding: 0; }
        &.-short VerticalGroup { background: transparent; }
        &.-short .section { display: none; }
        &.-short VerticalGroup > Input, &.-short NameField { margin: 0; }
    }
    """

    def __init__(self, way: str, text: str) -> None:
        super().__init__(say("online.title"))
        self._way, self._read = way, parse_link if way == "join" else parse_address
        self.box, self.status = TextBox(text, say(f"online.{way}_prompt")), ConnectionStatus()
        self.naming = NameField(self, say("player.two"))

    def compose_body(self) -> ComposeResult:
        about = say(f"menu.{self._way}_about", game=game_title(self.settings.game))
        with VerticalGroup():
            yield PlainText(say(f"menu.{self._way}"), classes="section")
            yield from (PlainText(about, classes="muted"), self.box, self.naming, self.status)

    def on_mount(self) -> None:
        if self.box.value:
            self.call_after_refresh(self.action_submit)

    def action_submit(self) -> None:
        self.box.select_all()  # Should it fail, the next paste replaces it.
        try:
            target = self._read(self.box.value)
        except TttError as error:
            self.status.stop_connecting()
            self.status.show_failure(error)
            return
        is_named = self.settings.names[0] or self.naming.display
        if isinstance(target, Link) and target.invite and not is_named:
            self.naming.display = True
            self.naming.input.focus()
            self.status.show(say("online.ask_name"))
        else:
            self.box.focus()
            self.status.connect(target)
