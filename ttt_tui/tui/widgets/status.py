"""The line that says what is going on."""

from textual.content import Content
from textual.timer import Timer

from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import refusal_content

SPINNER = "◐◓◑◒"
FLASH_SECONDS = 2.5


class Status(Text):
    """A standing message, with a spinner while busy, which a brief warning can cover."""

    def __init__(self) -> None:
        super().__init__()
        self._standing = Content()
        self._busy = False
        self._turns = 0
        self._warning: Timer | None = None

    def on_mount(self) -> None:
        self._spinner = self.set_interval(0.15, self._spin, pause=not self._busy)

    def report(self, message: str | Content, *, busy: bool = False) -> None:
        self._standing, self._busy, self._turns = Content.assemble(message), busy, 0
        if self.is_mounted:
            self._spinner.resume() if busy else self._spinner.pause()
        self._restore()

    def warn(self, message: str) -> None:
        self._restore()
        self._warning = self.set_timer(FLASH_SECONDS, self._restore)
        self.update(refusal_content(message))

    def _spin(self) -> None:
        if self._warning is None and self.app.animation_level != "none":
            self._turns += 1
            self._restore()

    def _restore(self) -> None:
        if self._warning:
            self._warning.stop()
            self._warning = None
        spinner = f"{SPINNER[self._turns % len(SPINNER)]} " if self._busy else ""
        self.update(Content.assemble((spinner, "$primary"), self._standing))
