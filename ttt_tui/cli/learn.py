"""The ways to practise: `ttt learn`, `ttt puzzle` and `ttt levels`."""

from datetime import date
from typing import Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.coach import AnyGame, game_on_screen
from ttt_tui.cli.databases import reading
from ttt_tui.cli.launch import launch
from ttt_tui.cli.options import AsJson, GameName
from ttt_tui.cli.output import print_json, print_table, spinner
from ttt_tui.coach.ideas import Idea, ideas_of
from ttt_tui.errors import BadInput
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.opponents.ladders import ladder
from ttt_tui.practice.course import course_of, lesson_named, lesson_report
from ttt_tui.practice.puzzles import daily_report, today
from ttt_tui.rules import Game
from ttt_tui.text import say

commands = Typer()


@commands.command()
def learn(
    name: Annotated[str | None, Argument(metavar="LESSON", help="A name or number.")] = None,
    game: AnyGame = None,
    as_json: AsJson = False,
) -> None:
    """Open the course, or one of its lessons."""
    rules = game_named(game or DEFAULT_GAME) if as_json else game_on_screen(game)
    lesson = None if name is None else lesson_named(rules, name)
    if as_json:
        from ttt_tui.storage.lessons import finished_lessons

        with reading() as session:
            finished = finished_lessons(session, rules)
        for each in [lesson] if lesson else course_of(rules):
            print_json(lesson_report(each, finished))
    else:
        opening = ("lesson", lesson) if lesson else ("course",)
        launch(lambda app: app.open(*opening), game=rules.key)


@commands.command()
def puzzle(
    game: AnyGame = None,
    idea: Annotated[
        str | None, Option("--idea", metavar="IDEA", help="Only puzzles on this idea.")
    ] = None,
    daily: Annotated[bool, Option("--daily", help="The day's puzzle, the same for all.")] = False,
    written_date: Annotated[
        str | None, Option("--date", metavar="YYYY-MM-DD", help="Another day's. Default: today.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Open the puzzles."""
    if not daily and (as_json or written_date is not None):
        raise BadInput("daily_only")
    if daily and idea is not None:
        raise BadInput("daily_idea")
    day = _read_date(written_date) if daily else None
    if day and as_json:
        with spinner():
            report = daily_report(game_named(game or DEFAULT_GAME), day)
        print_json(report)
        return
    rules = game_on_screen(game)
    focus = None if idea is None else _read_idea(rules, idea)
    launch(lambda app: app.open("puzzle", day, focus), game=rules.key)


@commands.command()
def levels(game: GameName = DEFAULT_GAME, as_json: AsJson = False) -> None:
    """List a game's opponents from the weakest to the strongest. Play one with --level."""
    listed = ladder(game_named(game))
    if as_json:
        for level in listed:
            fields = level._asdict()
            print_json({"level": fields.pop("number"), **fields})
    else:
        columns = "level", "name", "opponent", "rating", "plays"
        rows = [(one.number, one.name, one.opponent, one.rating, one.description) for one in listed]
        print_table([say(f"column.{column}") for column in columns], rows)


def _read_idea(game: Game, text: str) -> Idea:
    wanted = "_".join(text.lower().replace("-", " ").split())
    for idea in ideas_of(game):
        if idea == wanted:
            return idea
    raise BadInput("unknown_idea", name=text, game=game.key, choices=", ".join(ideas_of(game)))


def _read_date(text: str | None) -> date:
    try:
        return today() if text is None else date.fromisoformat(text.strip())
    except ValueError as error:
        raise BadInput("bad_date", date=text) from error
