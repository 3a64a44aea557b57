"""What every command that opens the app does before and after."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from typer import Exit

from ttt_tui.cli.output import complain
from ttt_tui.errors import BadInput

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp


@contextmanager
def launching() -> Iterator[None]:
    """Wrap the import and creation of the app."""
    # Without a terminal Textual would spin. Other drivers, such as the browser's, use pipes.
    if not (sys.stdin and sys.stdin.isatty()) and "TEXTUAL_DRIVER" not in os.environ:
        raise BadInput("no_terminal")
    # Imports make objects that live for good. Looking for garbage among them only delays the
    # first frame and, later, keys.
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


def run(app: "TttApp") -> None:
    # A thinking thread hands the interpreter back this soon after a key arrives.
    sys.setswitchinterval(0.0002)
    app.run()
    for problem in app.problems:
        complain(problem)
    raise Exit(app.return_code or 0)
