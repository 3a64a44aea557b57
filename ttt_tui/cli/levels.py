"""`ttt levels`: a game's ladder."""

from typer import Typer

from ttt_tui.cli.options import AsJson, GameName
from ttt_tui.cli.output import print_json, print_table
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.opponents.ladders import ladder
from ttt_tui.text import say

commands = Typer()


@commands.command()
def levels(game: GameName = DEFAULT_GAME, as_json: AsJson = False) -> None:
    """List a game's opponents from the weakest to the strongest. Play one with --level."""
    rungs = ladder(game_named(game))
    if as_json:
        for rung in rungs:
            print_json(rung._asdict())
    else:
        columns = "level", "name", "opponent", "rating", "plays"
        rows = [(r.level, r.name, r.opponent, r.rating, r.description) for r in rungs]
        print_table([say(f"column.{column}") for column in columns], rows)
