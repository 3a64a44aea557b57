"""The engine for scripts: `ttt analyze` and `ttt move`."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from io import TextIOWrapper
from random import Random
from threading import Event
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer
from typer.core import TyperCommand

from ttt_tui.analysis.analyser import (
    MAX_PLAYOUTS,
    USUAL_PLAYOUTS,
    analyse,
    check_playouts,
    outcome_report,
)
from ttt_tui.analysis.values import Analysis, Estimated, Proven
from ttt_tui.cli.entrants import open_bots
from ttt_tui.cli.options import AsJson, GameName, Seed
from ttt_tui.cli.output import print_json, print_table, spinner
from ttt_tui.coach.review.reports import analysis_report
from ttt_tui.coach.words import describe_chance
from ttt_tui.errors import BadInput, TttError
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.learning.opponent import saved_opponent
from ttt_tui.match import Match
from ttt_tui.opponents.bots.forfeits import Forfeit
from ttt_tui.rules import name_of
from ttt_tui.text import explain, say

commands = Typer()
MAX_LINE = 4096
COLUMNS = ("move", "chance", "result", "plies")

Moves = Annotated[
    list[str] | None,
    Argument(
        metavar="MOVES", help="The moves so far, such as 519. With -, read a position a line."
    ),
]
Playouts = Annotated[
    int,
    Option(metavar="N", help=f"Trial games for an Ultimate position, up to {MAX_PLAYOUTS:,}."),
]


class PositionCommand(TyperCommand):
    """A command that takes a position. It refuses the -2 in `4453 -2` as a score, not an option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [re.sub(r"^-[0-9]+$", r" \g<0>", each) for each in args])


@commands.command(cls=PositionCommand)
def analyze(
    moves: Moves = None,
    game: GameName = DEFAULT_GAME,
    playouts: Playouts = USUAL_PLAYOUTS,
    as_json: AsJson = False,
) -> None:
    """Print who wins with best play, now and after each move.

    In Ultimate it prints an estimate, unless the end of the game is near.

    Example: ttt analyze 4453 --game connect4
    """
    rules = game_named(game)
    check_playouts(playouts)
    show, waiting = (_print_line, nullcontext) if moves == ["-"] else (_print_analysis, spinner)

    def reply(text: str) -> None:
        played = rules.parse(text)
        if as_json:
            with waiting():
                report = analysis_report(rules, played, playouts=playouts)
            print_json(report)
        else:
            with waiting():
                analysis = analyse(rules, rules.position_after(played), playouts=playouts)
            show(analysis)

    _answer_each(moves, reply, as_json)


@commands.command(cls=PositionCommand)
def move(
    moves: Moves = None,
    game: GameName = DEFAULT_GAME,
    difficulty: Annotated[str, Option(metavar="NAME", help="The opponent or bot to ask.")] = "hard",
    seed: Seed = None,
) -> None:
    """Print the move that an opponent or a bot would play.

    Example: ttt move 519 --difficulty bot.py
    """
    rules, rng = game_named(game), Random(seed)
    with open_bots(rules, [difficulty]) as ([name], bots):
        if bot := bots.get(name):
            bot.echoes_errors = True
        opponent = bot or saved_opponent(rules, name)
        # A spinner would tear a script's lines, and what a bot writes to standard error.
        waiting = nullcontext if moves == ["-"] or bot else spinner

        def reply(text: str) -> None:
            match = Match.begin(rules, Match.blank(rules).players, rules.parse(text))
            if bot:
                bot.follow(match)
            with waiting():
                chosen = opponent(match.position, rng, Event())
            print(name_of(chosen))

        try:
            _answer_each(moves, reply, as_json=False)
        except Forfeit:  # Its report is printed as the bot is ended.
            raise Exit(1) from None


def _answer_each(moves: list[str] | None, reply: Callable[[str], None], as_json: bool) -> None:
    """Reply to the position given, or to each line of standard input."""
    if moves != ["-"]:
        reply(" ".join(moves or ()))
        return
    status = 0
    for line in _input_lines():
        try:
            if len(line) > MAX_LINE:
                raise BadInput("line_too_long", limit=MAX_LINE)
            reply(line)
        except BadInput as error:
            status, words = 2, explain(error)
            print(json.dumps({"error": words}) if as_json else f"error: {words}")
        sys.stdout.flush()
    raise Exit(status)


def _input_lines() -> Iterator[str]:
    """Yield the lines of standard input as they arrive, each cut just past the longest allowed."""
    if sys.stdin is None:
        raise TttError("no_input")
    with open(0, "rb", closefd=False) as source:
        text = TextIOWrapper(source, json.detect_encoding(source.peek(4)), errors="replace")
        while line := text.readline(MAX_LINE + 1):
            rest = line
            while len(rest) > MAX_LINE and not rest.endswith("\n"):
                rest = text.readline(MAX_LINE + 1)
            yield line.removesuffix("\n")


def _describe_result(analysis: Analysis) -> str:
    value, best = analysis.value, ", ".join(name_of(option.move) for option in analysis.best)
    if value is None:
        return say(f"analyze.over_{outcome_report(analysis.position)}")
    if isinstance(value, Estimated):
        return say("analyze.estimate", chance=describe_chance(value), best=best)
    if value.plies is None:
        return say(f"analyze.{value.result}_unmeasured", best=best)
    return say(f"analyze.{value.result}", plies=value.plies, best=best)


def _print_line(analysis: Analysis) -> None:
    options = (f"{name_of(option.move)}:{_describe_briefly(option)}" for option in analysis.options)
    print(_describe_result(analysis).replace("\n", " "), *options)


def _describe_briefly(value: Proven | Estimated) -> str:
    """Return `win/1`, or `win` if the distance is unknown, or `62%` for an estimate."""
    if isinstance(value, Estimated):
        return describe_chance(value)
    return f"{value.result}/{value.plies}" if value.plies else value.result


def _print_analysis(analysis: Analysis) -> None:
    print(_describe_result(analysis))
    rows = [{"move": name_of(option.move), **_cells(option)} for option in analysis.options]
    if columns := [each for each in COLUMNS if any(each in row for row in rows)]:
        headings = [say(f"column.{column}") for column in columns]
        print_table(headings, ([row.get(column, "") for column in columns] for row in rows))


def _cells(value: Proven | Estimated) -> dict[str, str]:
    if isinstance(value, Estimated):
        return {"chance": describe_chance(value)}
    distance = {"plies": str(value.plies)} if value.plies else {}
    return {"result": say(f"value.{value.result}"), **distance}
