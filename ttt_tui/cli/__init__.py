"""The `ttt` command. A command imports what is heavy only when it runs."""

import os
import sys
from io import TextIOWrapper

from typer import Typer

from ttt_tui.cli import arena, coach, config, engine, levels, online, stored, tournament, train, web
from ttt_tui.cli.output import complain
from ttt_tui.cli.play import play
from ttt_tui.errors import BadInput, TttError

app = Typer(
    name="ttt",
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
    pretty_exceptions_enable=False,
    # Typer ends quietly on a closed pipe, if that shows before the command is over.
    result_callback=lambda *_, **__: sys.stdout.flush(),
)
app.callback(invoke_without_command=True)(play)
for module in (engine, levels, arena, tournament, stored, coach, train, online, web, config):
    app.add_typer(module.commands)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit the locale's encoding.
    try:
        if sys.stdout is None:
            raise TttError("no_output")
        app(prog_name="ttt")
    except TttError as error:
        complain(error)
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except OSError as error:  # Such as standard output on a full disk.
        complain(TttError("system", cause=error.strerror or error))
        os._exit(1)  # A normal exit would try to flush it again.
