"""Text on screen, which is never read as markup, and an area that scrolls a page of it."""

from textual.containers import VerticalScroll
from textual.content import Content
from textual.reactive import var
from textual.style import Style
from textual.visual import VisualType
from textual.widgets import Static

from ttt_tui.tui.keys import key

MUTED = "$foreground 60%"
"""The style of words that matter less."""


def clickable(content: Content, action: str) -> Content:
    """Return content on which a click runs an action of the widget that shows it."""
    return content.stylize(Style.from_meta({"@click": action}))


class PlainText(Static):
    """Shows text as it is written, so that a name with brackets in it cannot act as markup."""

    DEFAULT_CSS = "PlainText.section { margin-top: 1; color: $mark-o; text-style: bold; }"

    text: var[str | Content] = var("", init=False)
    """The same as calling `update`, for use with `data_bind`."""

    def __init__(
        self, content: VisualType = "", *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(content, markup=False, id=id, classes=classes)
        self.auto_links = False  # Text that can be clicked keeps its own style.

    def watch_text(self, text: str | Content) -> None:
        self.update(text)


class ScrollArea(VerticalScroll):
    """Scrolls by the arrows or by `j` and `k`, and says so in the footer."""

    BINDINGS = [key("up,k", "step(-1)", "scroll", "↑↓"), key("down,j", "step(1)")]

    def action_step(self, rows: int) -> None:
        """Scroll at once. Textual's own action waits for a paint, and so loses hasty keys."""
        self.scroll_relative(y=rows, animate=False, immediate=True)
