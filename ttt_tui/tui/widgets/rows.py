"""The base of widgets that are a few rows of text, of which a key changes one or two."""

from itertools import zip_longest

from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

BLANK = Content()


class Rows(Widget):
    """Repaints only the rows that changed, and renders each different row only once."""

    DEFAULT_CSS = "Rows { text-wrap: nowrap; text-overflow: clip; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False  # Text that can be clicked keeps its own style.
        self._shown: list[Content] = []
        self._shown_at = Size()
        self._strips: LRUCache[object, Strip] = LRUCache(128)

    def rows(self) -> list[Content]:
        """What to show at the present size."""
        raise NotImplementedError

    def redraw(self) -> None:
        if width := self._shown_at.width:
            before, self._shown = self._shown, self.rows()
            pairs = enumerate(zip_longest(before, self._shown, fillvalue=BLANK))
            if changed := [Region(0, y, width, 1) for y, (a, b) in pairs if not a.is_same(b)]:
                self.refresh(*changed)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._shown_at:
            self._shown_at, self._shown = self.size, self.rows()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row, width = self._shown[y] if y < len(self._shown) else BLANK, self._shown_at.width
        key = row.plain, tuple(row.spans), width
        if (strip := self._strips.get(key)) is None:
            [strip] = Visual.to_strips(
                self, row or Content(" "), width, 1, self.visual_style, pad=True
            )
            self._strips[key] = strip
        return strip
