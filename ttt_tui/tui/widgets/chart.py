"""Charts, drawn by plotext in the colours of the app's theme."""

import asyncio
from collections.abc import Callable
from threading import Lock

from rich.console import Console
from rich.text import Text as RichText
from textual import work
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget
from textual_plotext import Plot

from ttt_tui.tui.board.canvas import pen
from ttt_tui.tui.board.scene import Palette
from ttt_tui.tui.host import host

Drawing = Callable[[Plot, Palette], None]

_plotting = Lock()  # plotext keeps some of its state in modules.


class Chart(Widget):
    """Plots on a thread: `PlotextPlot` would hold up the keys for as long as that takes."""

    DEFAULT_CSS = "Chart { width: 1fr; height: 1fr; }"

    def __init__(self, drawing: Drawing | None = None) -> None:
        super().__init__()
        self._drawing = drawing
        self._strips: list[Strip] = []

    def on_mount(self) -> None:
        host(self).restyled.subscribe(self, lambda _: self._plot())

    def on_resize(self) -> None:
        self._plot()

    async def show(self, drawing: Drawing | None) -> None:
        self._drawing, size, app = drawing, self.size, host(self)
        if drawing and size.width >= 20 and size.height >= 5:
            self._strips = await asyncio.to_thread(_build, drawing, size, app.palette, app.console)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, self.rich_style)

    @work(exclusive=True)
    async def _plot(self) -> None:
        await self.show(self._drawing)


def _build(drawing: Drawing, size: Size, palette: Palette, console: Console) -> list[Strip]:
    with _plotting:
        plot = Plot()
        plot._set_size(*size)  # Or plotext would crop it to the terminal that it last saw.
        plot.plotsize(*size)
        plot.theme("clear")
        drawing(plot, palette)
        lines = RichText.from_ansi(plot.build()).split()
    base = pen(palette.paper.blend(palette.text, 0.75), palette.paper)
    return [Strip(line.render(console)).apply_style(base).simplify() for line in lines]
