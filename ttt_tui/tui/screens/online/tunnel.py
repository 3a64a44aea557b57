"""Shows how to open a tunnel to a hosted game, and asks for the tunnel's address."""

from textual import events
from textual.containers import VerticalGroup

from ttt_tui.errors import TttError
from ttt_tui.online.client.links import parse_tunnel
from ttt_tui.online.client.seats import Seat
from ttt_tui.text import explain, say
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.field import TextBox
from ttt_tui.tui.widgets.text import PlainText
from ttt_tui.tui.wording import refusal_content

COMMANDS = (  # From each maker's manual, but not by the name `localhost`, which may mean ::1.
    "ssh -R 80:127.0.0.1:{} nokey@localhost.run",
    "cloudflared tunnel --url http://127.0.0.1:{}",
    "tailscale funnel {}",
)


class TunnelBox(VerticalGroup):
    """The body of a dialog. It answers with the address, which is empty if there is to be none."""

    DEFAULT_CSS = """
    TunnelBox .command { padding-left: 3; color: $text-primary; text-style: bold; }
    TunnelBox #submit, TunnelBox TextBox { margin: 1 0; }
    """

    def __init__(self, seat: Seat) -> None:
        port, run = seat.hosted_port, PlainText(say("online.tunnel_run"))
        commands = [PlainText(each.format(port), classes="command") for each in COMMANDS]
        self._box = TextBox(seat.tunnel, "https://…", compact=True)
        self._box.max_length = None  # The player may paste all that the tunnel has printed.
        self._remark = PlainText(say("online.tunnel_risk"), classes="muted")
        paste = PlainText(say("online.tunnel_paste"), id="submit")
        super().__init__(run, *commands, paste, self._box, self._remark)

    def on_click(self, event: events.Click) -> None:
        self._box.focus()  # The address is pasted next.
        if isinstance(text := event.widget, PlainText) and text.has_class("command"):
            self.app.copy_to_clipboard(str(text.content))
            self._remark.update(say("online.tunnel_copied"))
        elif text and text.id == "submit" and self._box.value:
            self.on_input_submitted()

    def on_input_submitted(self) -> None:
        self._box.select_all()  # Should it fail, the next paste replaces it.
        try:
            self.post_message(Dialog.Answered(parse_tunnel(self._box.value)))
        except TttError as error:
            self._remark.update(refusal_content(explain(error)))
