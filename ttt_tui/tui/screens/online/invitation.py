"""What a host shows to a friend: a QR code and the link, which may lead through a tunnel."""

from itertools import product, zip_longest

import segno
from textual import events, on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical, VerticalGroup
from textual.content import Content
from textual.geometry import Size
from textual.style import Style

from ttt_tui.errors import TttError
from ttt_tui.online.client.links import parse_tunnel
from ttt_tui.online.client.online_game import OnlineGame
from ttt_tui.online.client.seats import Seat
from ttt_tui.online.situation import invitation_title
from ttt_tui.text import explain, say
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.field import TextBox
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.text import MUTED, PlainText, clickable
from ttt_tui.tui.window import Window
from ttt_tui.tui.wording import refusal_content

# Whatever the theme, the code is black on white. The glyph and its background say the same, so it
# reads on a terminal that leaves gaps between rows, and on a dark one that shows no colour.
BLACK, WHITE = "#000000", "#ffffff"
CELLS = {
    (0, 0): ("█", f"{WHITE} on {WHITE}"),
    (0, 1): ("▀", f"{WHITE} on {BLACK}"),
    (1, 0): ("▄", f"{WHITE} on {BLACK}"),
    (1, 1): (" ", f"{WHITE} on {BLACK}"),
}
"""The character and style of a cell, by whether its upper and lower halves are dark."""
SIZES = [(2, 4, 4), (2, 2, 4), (1, 4, 2), (1, 2, 0)]
"""The sizes to try, the best first: the scale, the white border, and the rows to leave free."""
BESIDE_CODE, BELOW_CODE = Size(35, 3), Size(0, 5)
"""The room to leave around the code: in a usual window, and in a narrow one without the steps."""
TUNNELS = (  # From each maker's manual, but not by the name `localhost`, which may mean ::1.
    "ssh -R 80:127.0.0.1:{} nokey@localhost.run",
    "cloudflared tunnel --url http://127.0.0.1:{}",
    "tailscale funnel {}",
)


class Invitation(Vertical):
    """A QR code beside instructions, over the link and a status line.

    The link has a row to itself and no frame, so that selecting it picks up nothing else.
    """

    DEFAULT_CSS = """
    Invitation {
        align: center middle;
        HorizontalGroup { align: center middle; }
        #code { display: none; width: auto; text-wrap: nowrap; }
        #steps { max-width: 64; padding: 0 1; text-align: center; }
        #link { text-align: center; }
        &.-coded #code { display: block; }
        &.-coded #steps {
            max-width: 38; height: 100%; padding: 0 0 0 4;
            content-align: left middle; text-align: left;
        }
    }
    """

    def __init__(self, game: OnlineGame) -> None:
        super().__init__()
        self.game, self.status = game, Status()
        self._code, self._steps = PlainText(id="code"), PlainText(id="steps")
        self._link = PlainText(id="link")

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._code, self._steps)
        yield from (self._link, self.status)

    @on(events.Show)
    @on(events.Resize)
    def draw(self) -> None:
        link, short = str(self.game.link), str(self.game.link.short)
        narrow = Window(*self.app.size).is_narrow
        code = qr_code(short, self.size - (BELOW_CODE if narrow else BESIDE_CODE))
        self.set_class(bool(code), "-coded")
        self._code.update(code)
        self._steps.update(self._instructions(bool(code)))
        self._steps.display = not (narrow and code)
        # A link on two rows would be in two pieces when pasted.
        shown = link if len(link) < self.size.width else short
        self._link.styles.margin = (int(len(shown) <= self.size.width), 0, 0, 0)
        words = Content.styled(shown, "bold $text-primary").stylize(Style(link=shown))
        self._link.update(clickable(words, "screen.copy"))

    def _instructions(self, with_code: bool) -> Content:
        view, seat, host = self.game.referee.view, self.game.referee.seat, self.game.host
        steps = ["online.invite_scan", "online.invite"] if with_code else ["online.invite_no_code"]
        reach = Content.styled(say("online.invite_served"), MUTED)
        if host:
            where = "online.invite_alone" if host.address.is_loopback else "online.invite_hosted"
            offer = say("online.new_tunnel" if seat.tunnel else "online.offer_tunnel")
            reach = Content.assemble(
                (say("online.invite_tunnel" if seat.tunnel else where), MUTED),
                "\n",
                clickable(Content.styled(offer, "$text-primary"), "screen.tunnel"),
            )
        return Content("\n" if Window(*self.app.size).is_short else "\n\n").join(
            [
                Content.styled(invitation_title(view, seat.mark), "bold $mark-o"),
                *(Content(say(step)) for step in steps),
                reach,
            ]
        )


class TunnelBox(VerticalGroup):
    """Shows in a dialog how to open a tunnel. It answers with the address, or "" for no tunnel."""

    DEFAULT_CSS = """
    TunnelBox .command { padding-left: 3; color: $text-primary; text-style: bold; }
    TunnelBox #submit, TunnelBox TextBox { margin: 1 0; }
    """

    def __init__(self, seat: Seat) -> None:
        port, run = seat.hosted_port, PlainText(say("online.tunnel_run"))
        commands = [PlainText(each.format(port), classes="command") for each in TUNNELS]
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


def qr_code(text: str, room: Size) -> Content:
    """Return the largest drawing of the code that fits, or nothing."""
    codes = [segno.make_qr(text, error="l")]
    if text.count("/") == 3:  # Only a path cares about case, and capitals make a smaller code.
        codes.append(segno.make_qr(text.upper().partition("#"), error="l"))  # type: ignore[arg-type]
    for code, (scale, border, spare) in product(codes, SIZES):
        side, _ = code.symbol_size(scale, border)
        if side <= room.width and side <= 2 * (room.height - spare):
            rows = list(code.matrix_iter(scale, border))
            pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
            return Content("\n").join(
                Content.assemble(*(CELLS[halves] for halves in zip(*pair, strict=True)))
                for pair in pairs
            )
    return Content()
