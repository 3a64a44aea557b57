"""The line that a host sends to a friend."""

from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from ttt_tui.online.client.links import Link
from ttt_tui.text import say


class Invitation(Widget):
    """The command runs from edge to edge, with no frame that a selection could pick up."""

    DEFAULT_CSS = "Invitation { height: 1fr; content-align: center middle; text-align: center; }"

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._link: Link | None = None
        self._hosting = False

    def show(self, link: Link | None, hosting: bool) -> None:
        self._link, self._hosting, self.display = link, hosting, bool(link)
        self.refresh()

    def render(self) -> Content:
        command, width = f"ttt join {self._link}", max(self.size.width, 1)
        pieces = "\n".join(command[n : n + width] for n in range(0, len(command), width))
        copy = Style.from_meta({"@click": "screen.copy"})
        gap = "\n\n" if self.size.height > 12 else "\n"
        return Content(gap).join(
            [
                Content.styled(say("online.invite"), "bold"),
                Content.styled(pieces, "bold $mark-o").stylize(copy),
                Content(say("online.invite_hosted" if self._hosting else "online.invite_served")),
            ]
        )
