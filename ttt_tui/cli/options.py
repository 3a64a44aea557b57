"""Options that several commands share."""

from typing import Annotated

from typer import Option

from ttt_tui.games import GAMES

GAME_HELP = f"The game: {', '.join(GAMES)}."

GameName = Annotated[str, Option("--game", metavar="NAME", help=GAME_HELP)]
Seed = Annotated[int | None, Option(metavar="N", help="Make the randomness repeatable.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
