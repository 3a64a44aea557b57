"""Gathers the commands. Each imports what is heavy only when it runs."""

import sys

from typer import Typer

from ttt_tui.cli import (
    arena,
    check,
    coach,
    config,
    engine,
    export,
    learn,
    online,
    stored,
    tournament,
    train,
)
from ttt_tui.cli.play import play

app = Typer(
    name="ttt",
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Typer's Rich help prints <bool> beside each flag, as if it took one.
    # Typer ends quietly on a closed pipe, if that shows before the command is over.
    result_callback=lambda *_, **__: sys.stdout.flush(),
)
app.callback(invoke_without_command=True)(play)
for module in learn, coach, stored, export, online, engine, arena, check, tournament, train, config:
    app.add_typer(module.commands)
