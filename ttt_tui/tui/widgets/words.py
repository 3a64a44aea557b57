"""Text on screen."""

from textual.content import Content
from textual.style import Style
from textual.visual import VisualType
from textual.widgets import Static


def clickable(content: Content, action: str) -> Content:
    """A click on it runs an action of the widget that shows it."""
    return content.stylize(Style.from_meta({"@click": action}))


class Words(Static):
    """Shows text as it is written, never as markup."""

    DEFAULT_CSS = "Words.section { margin-top: 1; color: $mark-o; text-style: bold; }"

    def __init__(
        self, content: VisualType = "", *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(content, markup=False, id=id, classes=classes)
        self.auto_links = False  # Text that can be clicked keeps its own style.
