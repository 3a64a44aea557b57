"""The line that says what is going on."""

from textual.content import Content
from textual.reactive import reactive
from textual.timer import Timer
from textual.widget import Widget

from ttt_tui.tui.wording import refusal_content

SPINNER = "◐◓◑◒"
SPIN_SECONDS = 0.15
WARNING_SECONDS = 2.5


class Status(Widget):
    """A standing message, with a spinner while busy, which a brief warning can cover."""

    message: reactive[Content] = reactive(Content(), always_update=True)
    warning = reactive("")
    busy = reactive(False)
    _turns = reactive(0)

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._warning_timer: Timer | None = None
        self._wrapped = True

    def on_mount(self) -> None:
        self._spinner = self.set_interval(SPIN_SECONDS, self._spin, pause=True)
        self.watch(self, "busy", self._start_or_stop)

    def report(self, message: str | Content, *, busy: bool = False) -> None:
        self.message, self.busy, self.warning = Content.assemble(message), busy, ""

    def warn(self, words: str) -> None:
        if self._warning_timer:
            self._warning_timer.stop()
        self.warning = words
        self._warning_timer = self.set_timer(WARNING_SECONDS, self._withdraw_warning)

    def watch_message(self) -> None:
        self._make_room()

    def watch_warning(self) -> None:
        self._make_room()

    def render(self) -> Content:
        if self.warning:
            return refusal_content(self.warning)
        spinner = f"{SPINNER[self._turns % len(SPINNER)]} " if self.busy else ""
        return Content.assemble((spinner, "$primary"), self.message)

    def _make_room(self) -> None:
        """Laying the screen out again is most of the cost of a move, and is seldom needed."""
        words, width = self.render(), self.size.width
        wraps = words.cell_length + len(SPINNER) > width or "\n" in words.plain
        if wraps or self._wrapped:
            self.refresh(layout=True)
        self._wrapped = wraps

    def _start_or_stop(self, busy: bool) -> None:
        if busy and self.app.animation_level != "none":
            self._spinner.resume()
        else:
            self._spinner.pause()

    def _spin(self) -> None:
        self._turns += 1

    def _withdraw_warning(self) -> None:
        self.warning = ""
