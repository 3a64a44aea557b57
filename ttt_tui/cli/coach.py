"""`ttt review` and `ttt puzzle`."""

from typing import Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.launch import launch
from ttt_tui.cli.options import GAME_HELP, AsJson
from ttt_tui.cli.output import print_json, print_table
from ttt_tui.cli.stored import stored_match
from ttt_tui.coach import review as reviewing
from ttt_tui.config.settings import load_settings
from ttt_tui.errors import BadInput
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.rules import name_of
from ttt_tui.summary import describe_option
from ttt_tui.text import say

commands = Typer()
AnyGame = Annotated[str | None, Option("--game", metavar="NAME", help=GAME_HELP)]


@commands.command()
def review(
    game_id: Annotated[str | None, Argument(metavar="[ID]", help="A stored game.")] = None,
    game: AnyGame = None,
    moves: Annotated[str | None, Option("--moves", metavar="MOVES", help="Any game.")] = None,
    as_json: AsJson = False,
) -> None:
    """Label each move of a game."""
    if game_id is not None and moves is None and game is None:
        match = stored_match(game_id)
        rules, played, given = match.game, match.moves, match.start_ply
    elif game_id is None and moves is not None:
        rules = game_named(game or DEFAULT_GAME)
        played, given = rules.parse(moves), 0
    else:
        raise BadInput("review_usage")
    if as_json:
        print_json(reviewing.report(rules, played, given))
        return
    verdicts = reviewing.review(rules, played)
    headings = [say(f"column.{key}") for key in ("ply", "move", "label", "result", "best")]
    rows = []
    for ply, each in enumerate(verdicts[given:], given + 1):
        best = ", ".join(name_of(option.move) for option in each.analysis.best)
        better = "" if each.label == "best" else f"{best}: {describe_option(each.best)}"
        label = say(f"label.{each.label}")
        rows.append((ply, name_of(each.move), label, describe_option(each.played), better))
    print_table(headings, rows)
    decisive = reviewing.decisive_ply(verdicts, given)
    print(say("review.decided", number=decisive) if decisive else say("review.flawless"))


@commands.command()
def puzzle(game: AnyGame = None) -> None:
    """Open the puzzles."""
    settings, problems = load_settings()
    if game is not None:
        settings = settings._replace(game=game_named(game).key)
    launch(lambda app: app.go.open("puzzle"), (settings, problems))
