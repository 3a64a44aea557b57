"""`ttt review` and `ttt board`."""

from threading import Event
from typing import Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.launch import launch
from ttt_tui.cli.options import GAME_HELP, AsJson
from ttt_tui.cli.output import print_json, print_table, print_wrapped, spinner
from ttt_tui.cli.stored import stored_match
from ttt_tui.coach import words
from ttt_tui.coach.review.judging import Review, review_match
from ttt_tui.coach.review.moments import pupils_of
from ttt_tui.coach.review.reports import review_report
from ttt_tui.coach.review.story import tell_story
from ttt_tui.coach.review.words import SIGNS, describe_key_moves
from ttt_tui.coach.variations import match_from_moves
from ttt_tui.config.settings import load_settings
from ttt_tui.errors import BadInput
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.opponents.bots.forfeits import describe_forfeit
from ttt_tui.rules import SIDES, Game, name_of
from ttt_tui.sharing import share_text
from ttt_tui.text import say

commands = Typer()
AnyGame = Annotated[str | None, Option("--game", metavar="NAME", help=GAME_HELP)]


@commands.command()
def review(
    game_id: Annotated[str | None, Argument(metavar="ID", help="A game from ttt history.")] = None,
    game: AnyGame = None,
    moves: Annotated[str | None, Option("--moves", metavar="MOVES", help="Or these moves.")] = None,
    as_json: AsJson = False,
    share: Annotated[bool, Option("--share", help="Print the game to paste in a chat.")] = False,
) -> None:
    """Judge each move of a game, and tell how it was won or lost."""
    if game_id is not None and moves is None and game is None:
        match = stored_match(game_id)
    elif game_id is None and moves is not None:
        rules = game_named(game or DEFAULT_GAME)
        match = match_from_moves(rules, rules.parse(moves))
    else:
        raise BadInput("review_usage")
    if share:
        print(share_text(match))
        return
    with spinner():
        reviewed = review_match(match)
        report = review_report(reviewed) if as_json else None
    if report:
        print_json(report)
    else:
        _print_review(reviewed)


def _print_review(reviewed: Review) -> None:
    """Print a table of the moves, then each side's accuracy, and then the story."""
    match, rows = words.named_by_marks(reviewed.match), []
    with spinner():
        story = tell_story(reviewed._replace(match=match), Event(), pupils_of(reviewed.match))
    for ply, each in reviewed.judged.items():
        best = ", ".join(name_of(option.move) for option in each.analysis.best)
        better = f"{best}: {words.describe_value(each.best)}" if each.label in SIGNS else ""
        label = "" if each.is_hopeless else say(f"label.{each.label}")
        rows.append((ply, name_of(each.move), label, words.describe_value(each.played), better))
    print_table([say(f"column.{key}") for key in ("ply", "move", "label", "result", "best")], rows)
    for side in SIDES:
        count = describe_key_moves(reviewed.key_moves(side))
        print(say("review.side_accuracy", name=words.name_side(match, side), count=count))
    print()
    remarks = [describe_forfeit(reviewed.match), not match.game.is_exact and say("review.estimate")]
    for text in (*(part.text for part in story.parts), *filter(None, remarks)):
        print_wrapped(str(text))


@commands.command()
def board(
    moves: Annotated[list[str] | None, Argument(metavar="MOVES", help="A position.")] = None,
    game: AnyGame = None,
) -> None:
    """Open the analysis board."""
    rules = game_on_screen(game)
    match = match_from_moves(rules, rules.parse(" ".join(moves or ())))
    launch(lambda app: app.open("analysis", match), game=rules.key)


def game_on_screen(name: str | None) -> Game:
    """Return the game of that name or, as a screen is to open, the one that was chosen last."""
    return load_settings()[0].chosen_game if name is None else game_named(name)
