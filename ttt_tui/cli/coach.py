"""`ttt review` and `ttt board`."""

from threading import Event
from typing import Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.launch import launch
from ttt_tui.cli.options import GAME_HELP, AsJson
from ttt_tui.cli.output import print_json, print_table, spinner
from ttt_tui.cli.stored import stored_match
from ttt_tui.coach import words
from ttt_tui.coach.ideas.words import name_idea
from ttt_tui.coach.review.judging import Review, review_match
from ttt_tui.coach.review.moments import find_best_move, find_lesson
from ttt_tui.coach.review.reports import review_report
from ttt_tui.coach.review.words import (
    describe_best_move,
    describe_decision,
    describe_key_moves,
    describe_mistake,
)
from ttt_tui.coach.variations import match_from_moves
from ttt_tui.config.settings import load_settings
from ttt_tui.errors import BadInput
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.rules import SIDES, Game, name_of
from ttt_tui.text import say

commands = Typer()
AnyGame = Annotated[str | None, Option("--game", metavar="NAME", help=GAME_HELP)]


@commands.command()
def review(
    game_id: Annotated[str | None, Argument(metavar="ID", help="A game from ttt history.")] = None,
    game: AnyGame = None,
    moves: Annotated[str | None, Option("--moves", metavar="MOVES", help="Or these moves.")] = None,
    as_json: AsJson = False,
) -> None:
    """Judge each move of a game, and explain the main mistake."""
    if game_id is not None and moves is None and game is None:
        match = stored_match(game_id)
    elif game_id is None and moves is not None:
        rules = game_named(game or DEFAULT_GAME)
        match = match_from_moves(rules, rules.parse(moves))
    else:
        raise BadInput("review_usage")
    with spinner():
        reviewed = review_match(match)
        report = review_report(reviewed) if as_json else None
    if report:
        print_json(report)
    else:
        _print_review(reviewed)


def _print_review(reviewed: Review) -> None:
    """Print a table of the moves, and then each side's accuracy, the lesson and the best move."""
    with spinner():
        lesson, best_move = find_lesson(reviewed, Event()), find_best_move(reviewed, Event())
    match, rows = words.named_by_marks(reviewed.match), []
    for ply, each in reviewed.judged.items():
        best = ", ".join(name_of(option.move) for option in each.analysis.best)
        better = "" if each.label == "best" else f"{best}: {words.describe_value(each.best)}"
        label = say(f"label.{each.label}")
        rows.append((ply, name_of(each.move), label, words.describe_value(each.played), better))
    print_table([say(f"column.{key}") for key in ("ply", "move", "label", "result", "best")], rows)
    for side in SIDES:
        count = describe_key_moves(reviewed.key_moves(side))
        print(say("review.side_accuracy", name=words.name_side(match, side), count=count))
    print(describe_decision(reviewed))
    if lesson:
        text = describe_mistake(match, lesson)
        if lesson.finding:
            text = say("review.with_idea", idea=name_idea(lesson.finding.idea), lesson=text)
        print(say("review.lesson", number=lesson.ply, lesson=text))
    if best_move:
        praise = describe_best_move(match, best_move)
        print(say("review.best_move", number=best_move.ply, praise=praise))
    if not match.game.is_exact:
        print(say("review.estimate"))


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
