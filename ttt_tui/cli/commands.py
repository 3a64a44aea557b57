"""The Typer app. Each command is imported, with what it needs, only when it is used."""

import sys
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from ttt_tui.cli.play import play

COMMANDS = {
    "analyze": "engine",
    "move": "engine",
    "arena": "arena",
    "history": "stored",
    "replay": "stored",
    "stats": "stored",
    "export": "stored",
    "review": "coach",
    "puzzle": "coach",
    "train": "train",
    "serve": "online",
    "join": "online",
    "web": "web",
    "config": "config",
}
"""The module that holds each command's function.

`--help` imports them all, so they leave SQLAlchemy and FastAPI to be imported inside the functions.
"""


class LazyCommands(TyperGroup):
    """Knows every command's name, and builds one when it is asked for."""

    def __init__(self, **options: Any) -> None:
        options["commands"] = dict.fromkeys(COMMANDS)
        super().__init__(**options)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if (name := cmd_name.lower()) not in COMMANDS:
            return None
        single = typer.Typer(add_completion=False)
        single.command()(getattr(import_module(f"ttt_tui.cli.{COMMANDS[name]}"), name))
        return typer.main.get_command(single)


app = typer.Typer(
    name="ttt",
    cls=LazyCommands,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    # Typer ends quietly on a closed pipe, if that shows before the command is over.
    result_callback=lambda *_, **__: sys.stdout.flush(),
)
app.callback(invoke_without_command=True)(play)
