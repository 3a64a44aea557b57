"""What a host shows to a friend: a QR code, and the link."""

from itertools import product, zip_longest

import segno
from textual import events, on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.style import Style

from ttt_tui.online.client.online_game import OnlineGame
from ttt_tui.online.situation import invitation_title
from ttt_tui.text import say
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.text import MUTED, PlainText, clickable
from ttt_tui.tui.window import Window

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
