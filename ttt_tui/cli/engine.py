"""The engine for scripts: `ttt analyze` and `ttt move`."""

import sys
from collections.abc import Callable, Iterator
from random import Random
from threading import Event
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from ttt_tui.analysis.analyser import report
from ttt_tui.cli.memories import stored_opponent
from ttt_tui.cli.options import AsJson, GameName, Seed
from ttt_tui.cli.output import print_json, print_table
from ttt_tui.errors import BadInput
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.rules import name_of

commands = Typer()
MAX_LINE = 4096

Moves = Annotated[
    list[str] | None,
    Argument(metavar="[MOVES | -]", help="A position such as 519, or - to read one per line."),
]


@commands.command()
def analyze(moves: Moves = None, game: GameName = DEFAULT_GAME, as_json: AsJson = False) -> None:
    """Print the exact value of a position and of each legal move."""
    rules = game_named(game)
    show = print_json if as_json else _print_line if moves == ["-"] else _print_analysis
    _answer(moves, lambda text: show(report(rules, rules.parse(text))), as_json)


@commands.command()
def move(
    moves: Moves = None,
    game: GameName = DEFAULT_GAME,
    difficulty: Annotated[str, Option(metavar="NAME", help="The opponent to ask.")] = "hard",
    seed: Seed = None,
) -> None:
    """Print the move that an opponent would play."""
    rules, rng = game_named(game), Random(seed)
    opponent = stored_opponent(rules, difficulty)

    def reply(text: str) -> None:
        position = rules.position_after(rules.parse(text))
        if position.outcome:
            raise BadInput("finished_position")
        print(name_of(opponent(position, rng, Event())))

    _answer(moves, reply, as_json=False)


def _answer(moves: list[str] | None, reply: Callable[[str], None], as_json: bool) -> None:
    """Reply to the position given, or to each line of standard input."""
    if moves != ["-"]:
        reply(" ".join(moves or ()))
        return
    status = 0
    for line in _lines():
        try:
            if len(line) > MAX_LINE:
                raise BadInput("line_too_long", limit=MAX_LINE)
            reply(line)
        except BadInput as error:
            from ttt_tui.text import explain

            status = 2
            print_json({"error": explain(error)}) if as_json else print(f"error: {explain(error)}")
        sys.stdout.flush()
    raise Exit(status)


def _lines() -> Iterator[str]:
    """The lines of standard input as they arrive, each cut just past the longest allowed."""
    import io
    import json

    source = open(0, "rb", closefd=False)  # noqa: SIM115
    text = io.TextIOWrapper(source, json.detect_encoding(source.peek(4)), errors="replace")
    while line := text.readline(MAX_LINE + 1):
        rest = line
        while len(rest) > MAX_LINE and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE + 1)
        yield line


def _verdict(analysis: dict[str, Any]) -> str:
    from ttt_tui.text import say

    if analysis["outcome"]:
        return say(f"analyze.over_{analysis['outcome']}")
    best = ", ".join(analysis["best"])
    return say(f"analyze.{analysis['result']}", plies=analysis["plies"], best=best)


def _print_line(analysis: dict[str, Any]) -> None:
    options = (f"{each['move']}:{each['result']}/{each['plies']}" for each in analysis["options"])
    print(_verdict(analysis).replace("\n", " "), *options)


def _print_analysis(analysis: dict[str, Any]) -> None:
    from ttt_tui.text import say

    print(_verdict(analysis))
    if options := analysis["options"]:
        rows = [(each["move"], say(f"value.{each['result']}"), each["plies"]) for each in options]
        print_table([say("column.move"), say("column.result"), say("column.plies")], rows)
