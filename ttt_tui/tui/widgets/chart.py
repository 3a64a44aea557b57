"""Charts, drawn by plotext in the colours of the app's theme."""

import asyncio
from collections.abc import Callable
from threading import Lock

from rich.text import Text as RichText
from textual import work
from textual.content import Content
from textual.geometry import Size
from textual_plotext import Plot

from ttt_tui.tui.art.scene import Palette
from ttt_tui.tui.host import host
from ttt_tui.tui.widgets.text import Text

Drawing = Callable[[Plot, Palette], None]

_plotting = Lock()  # plotext keeps some of its state in modules.


class Chart(Text):
    """Plots on a thread: `PlotextPlot` would hold up the keys for as long as that takes."""

    DEFAULT_CSS = "Chart { width: 1fr; height: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self, drawing: Drawing | None = None) -> None:
        super().__init__()
        self._drawing = drawing

    def on_mount(self) -> None:
        host(self).restyled.subscribe(self, lambda _: self._plot())

    def on_resize(self) -> None:
        self._plot()

    async def show(self, drawing: Drawing) -> None:
        self._drawing = drawing
        await self._redraw()

    @work(exclusive=True)
    async def _plot(self) -> None:
        await self._redraw()

    async def _redraw(self) -> None:
        size = self.size
        if self._drawing and size.width >= 20 and size.height >= 5:
            self.update(await asyncio.to_thread(_build, self._drawing, size, host(self).palette))


def _build(drawing: Drawing, size: Size, palette: Palette) -> Content:
    with _plotting:
        plot = Plot()
        plot._set_size(*size)  # Or plotext would crop it to the terminal that it last saw.
        plot.plotsize(*size)
        plot.theme("clear")
        plot.ticks_color(palette.paper.blend(palette.text, 0.7).rgb)
        drawing(plot, palette)
        return Content.from_rich_text(RichText.from_ansi(plot.build()))
