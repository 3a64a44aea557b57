"""Text whose changes are cheap."""

from textual.content import Content
from textual.widget import Widget


class Text(Widget):
    """Shows text, never markup, in a box whose size does not depend on it.

    Unlike `Static`, it needs no new layout when the text changes and no repaint when it does not.
    """

    DEFAULT_CSS = "Text { height: 1; }"
    ALLOW_SELECT = False

    def __init__(
        self, text: str | Content = "", *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.content = _as_content(text)
        self.auto_links = False  # Text that can be clicked keeps its own style.

    def update(self, text: str | Content, *, layout: bool = False) -> None:
        """`layout` is for the few whose box does follow their text."""
        content = _as_content(text)
        if not content.is_same(self.content):
            self.content = content
            self.refresh(layout=layout)

    def render(self) -> Content:
        return self.content


def _as_content(text: str | Content) -> Content:
    return Content(text) if isinstance(text, str) else text
