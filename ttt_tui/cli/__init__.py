"""The `ttt` command. Each command imports what it needs when it runs, so that all start fast."""

import os
import sys
from io import TextIOWrapper

import typer

from ttt_tui.cli import arena, coach, engine, online, play, stored, train, web
from ttt_tui.cli.output import complain
from ttt_tui.errors import BadInput, TttError

app = typer.Typer(
    name="ttt",
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    # Typer ends quietly on a closed pipe, if that shows before the command is over.
    result_callback=lambda *_, **__: sys.stdout.flush(),
)
app.callback(invoke_without_command=True)(play.play)
for command in (
    *(engine.analyze, engine.move, arena.arena),
    *(stored.history, stored.replay, stored.stats, stored.export),
    *(
        coach.review,
        coach.puzzle,
        train.train,
    ),
    *(online.serve, online.join, web.web, play.config),
):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit the locale's encoding.
    try:
        app(prog_name="ttt")
    except TttError as error:
        complain(error)
        sys.exit(2 if isinstance(error, BadInput) else 1)
    except OSError as error:  # Such as standard output on a full disk.
        complain(TttError("system", cause=error.strerror or error))
        os._exit(1)  # A normal exit would try to flush it again.
