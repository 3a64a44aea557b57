"""`ttt config`, which lists and checks the user's files."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from ttt_tui.cli.output import print_error
from ttt_tui.config.settings import load_settings
from ttt_tui.files import config_path, data_path, make_folder_for, replacing
from ttt_tui.online import SEATS_FILE
from ttt_tui.storage import FILE, HOSTED_FILE, SERVER_FILE
from ttt_tui.text import built_in_path, catalogue, say

commands = Typer()
FIRST_MESSAGES = {
    "result": ("victory", "defeat", "winner", "draw"),
    "banter": ("hello", "win", "loss"),
}


@commands.command()
def config(
    init: Annotated[bool, Option("--init", help="Write a messages.toml for you to edit.")] = False,
) -> None:
    """Print where your files are, and check them."""
    if init:
        print(_write_first_messages())
        return
    stored = FILE, SEATS_FILE, HOSTED_FILE, SERVER_FILE
    paths = [config_path("settings.toml"), config_path("messages.toml"), *map(data_path, stored)]
    for path in paths:
        print(f"{path.name:<15}{path}")
    print(say("config.built_in", file=built_in_path()))
    for problem in (*load_settings()[1], *catalogue().problems, *catalogue().unknown):
        print_error(problem)


def _write_first_messages() -> Path:
    """Write a few of the built-in messages to the user's file, unless there is one."""
    import tomlkit

    path, messages = config_path("messages.toml"), catalogue().messages
    if not path.exists():
        tables = {
            table: {key: tomlkit.item(messages[f"{table}.{key}"]).multiline(True) for key in keys}
            for table, keys in FIRST_MESSAGES.items()
        }
        about = say("config.first_messages", file=built_in_path())
        make_folder_for(path)
        with replacing(path) as file:
            file.writelines(f"# {line}\n" for line in about.splitlines())
            file.write(f"\n{tomlkit.dumps(tables)}")
    return path
