"""`ttt config`, which lists and checks the user's files."""

from typer import Typer

from ttt_tui.cli.output import print_error
from ttt_tui.config.settings import load_settings
from ttt_tui.files import config_path, data_path
from ttt_tui.online import SEATS_FILE
from ttt_tui.storage import FILE, HOSTED_FILE, SERVER_FILE
from ttt_tui.text import built_in_path, catalogue, say

commands = Typer()


@commands.command()
def config() -> None:
    """Print where your files are, and check them."""
    stored = FILE, SEATS_FILE, HOSTED_FILE, SERVER_FILE
    paths = [config_path("settings.toml"), config_path("messages.toml"), *map(data_path, stored)]
    for path in paths:
        print(f"{path.name:<15}{path}")
    print(say("config.built_in", file=built_in_path()))
    for problem in (*load_settings()[1], *catalogue().problems, *catalogue().unknown):
        print_error(problem)
