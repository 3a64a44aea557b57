"""Connects an app in a browser tab to `ttt web`, which starts it with this driver."""

from contextlib import suppress

from textual.drivers.web_driver import WebDriver


class TabDriver(WebDriver):
    """Textual's web driver, changed to quit the app when its input ends, however that comes."""

    def run_input_thread(self) -> None:
        super().run_input_thread()
        if not self.exit_event.is_set():
            self.on_meta("quit", {})

    def write(self, data: str) -> None:
        with suppress(OSError):
            super().write(data)

    def write_meta(self, data: dict[str, object]) -> None:
        with suppress(OSError):
            super().write_meta(data)
