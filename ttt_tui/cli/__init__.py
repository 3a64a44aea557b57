"""The `ttt` command."""

import os
import sys
from io import TextIOWrapper

from ttt_tui.cli.output import complain
from ttt_tui.errors import BadInput, TttError


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit the locale's encoding.
    try:
        if sys.argv[1:] or "_TTT_COMPLETE" in os.environ:
            from ttt_tui.cli.commands import app

            app(prog_name="ttt")
        else:  # With nothing to parse, the menu need not wait for Typer.
            from ttt_tui.cli.launch import launch

            launch(None)
    except TttError as error:
        complain(error)
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except OSError as error:  # Such as standard output on a full disk.
        complain(TttError("system", cause=error.strerror or error))
        os._exit(1)  # A normal exit would try to flush it again.
