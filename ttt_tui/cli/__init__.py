"""The `ttt` command."""

import gc
import os
import sys
from io import TextIOWrapper

from ttt_tui.cli.launch import launch
from ttt_tui.cli.output import print_error, with_closed_pipe_mended
from ttt_tui.errors import BadInput, TttError

COMPLETING = "_TTT_COMPLETE"
"""Set when a shell asks what could be typed next."""
OBJECTS_PER_COLLECTION = 10_000
"""At Python's 700, collecting takes a tenth of a launch and a quarter of a busy server's time."""


def main() -> None:
    """Run the command line, and turn any error into one sentence and an exit status."""
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit the locale's encoding.
        with_closed_pipe_mended(sys.stdout)
    try:
        if sys.stdout is None:
            raise TttError("no_output")
        if sys.argv[1:] or COMPLETING in os.environ:
            from ttt_tui.cli.commands import app

            app(prog_name="ttt")
        else:
            launch()  # Typer loads pydantic to parse even nothing, which is a third of the wait.
    except TttError as error:
        print_error(error)
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except OSError as error:  # Such as standard output on a full disk.
        print_error(TttError("system", cause=error.strerror or error))
        os._exit(1)  # A normal exit would try to flush it again.
