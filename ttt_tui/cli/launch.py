"""Opens the app, for every command that does."""

import asyncio
import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ttt_tui.cli.output import print_error
from ttt_tui.cli.signals import handling_signals
from ttt_tui.config.settings import load_settings
from ttt_tui.errors import BadInput, TttError
from ttt_tui.text import explain, seed_wordings

if TYPE_CHECKING:
    from ttt_tui.opponents.bots.bot import Bot
    from ttt_tui.tui.app import Opening

SWITCH_SECONDS = 0.0005
"""How soon a thinking thread lets the screen answer a key. Python's default is ten times this."""
ESCAPE_MILLISECONDS = "50"


def launch(
    opening: "Opening | None" = None,
    *,
    seed: int | None = None,
    bots: "Mapping[str, Bot] | None" = None,
    **options: Any,
) -> None:
    """Run the app until it is quit or a signal ends it. `options` override the saved settings."""
    if "TEXTUAL_DRIVER" not in os.environ:  # Other drivers, such as the browser's, use pipes.
        require_terminal()
    os.environ.setdefault("ESCDELAY", ESCAPE_MILLISECONDS)
    sys.setswitchinterval(SWITCH_SECONDS)
    from ttt_tui.tui import crash
    from ttt_tui.tui.app import TttApp

    saved, problems = load_settings()
    if seed is not None:
        seed_wordings(seed)
    app = TttApp(saved.changed(**options), opening, problems=problems, seed=seed, bots=bots)
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        with handling_signals(lambda *_: loop.call_soon_threadsafe(app.exit)):
            app.run(loop=loop)
    for problem in app.problems:
        print_error(problem)
    if app.crash:
        raise crash.report(app.crash)
    if app.save_error:
        from ttt_tui.sharing import command_to_open

        for match in app.archive.unsaved.values():
            print(command_to_open(match))
        raise TttError("games_lost", cause=explain(app.save_error))
    sys.exit(app.return_code)


def require_terminal() -> None:
    """Refuse to start unless the streams that Textual uses are a terminal."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise BadInput("no_terminal")
    # Textual's Windows driver draws on standard output, and its others on standard error.
    on_windows = os.name == "nt"
    screen = sys.stdout if on_windows else sys.stderr
    if not (screen and screen.isatty()):
        if on_windows:
            raise BadInput("stdout_redirected")
        print(explain(BadInput("stderr_redirected")))  # Here, if anywhere, it will be seen.
        raise BadInput("stderr_redirected")
    if not screen.encoding.lower().startswith("utf"):
        raise BadInput("not_unicode", encoding=screen.encoding)
