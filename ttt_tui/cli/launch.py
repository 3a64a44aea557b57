"""Opens the app, for every command that does."""

import gc
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from ttt_tui.cli.output import complain
from ttt_tui.errors import BadInput, TttError

if TYPE_CHECKING:
    from ttt_tui.config.settings import Settings
    from ttt_tui.tui.app import TttApp


def launch(
    opening: Callable[["TttApp"], object] | None,
    loaded: "tuple[Settings, list[TttError]] | None" = None,
    seed: int | None = None,
) -> None:
    """Run the app. `opening` shows its first screen, and `loaded` replaces the saved settings."""
    # Without a terminal Textual would spin. Other drivers, such as the browser's, use pipes.
    if not (sys.stdin and sys.stdin.isatty()) and "TEXTUAL_DRIVER" not in os.environ:
        raise BadInput("no_terminal")
    # Starting makes objects that live for good, and looking for garbage among them only delays
    # the first frame and, later, keys.
    gc.disable()
    from ttt_tui.config.settings import load_settings
    from ttt_tui.tui.app import TttApp

    def settle_in() -> None:
        gc.freeze()
        gc.enable()
        sys.setswitchinterval(0.0002)  # A busy thread gives way this soon after a key arrives.

    app = TttApp(*(loaded or load_settings()), opening, seed)
    app.call_later(app.after_first_frame, settle_in)
    app.run()
    for problem in app.problems:
        complain(problem)
    sys.exit(app.return_code)
