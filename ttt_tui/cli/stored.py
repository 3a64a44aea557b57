"""Stored games: `ttt history`, `ttt replay`, `ttt stats` and `ttt export`."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.launch import launch
from ttt_tui.cli.options import AsJson
from ttt_tui.cli.output import print_json, print_table
from ttt_tui.errors import BadInput
from ttt_tui.files import data_path, replacing
from ttt_tui.storage import FILE
from ttt_tui.summary import (
    describe_sides,
    describe_streaks,
    game_title,
    local_time,
    opening_table,
    record_table,
    result_of,
)
from ttt_tui.text import say

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from ttt_tui.match import Match
    from ttt_tui.storage.database import Database

commands = Typer()

TABLE_ROWS = 20
ROWS_PER_TABLE = 500

GameId = Annotated[str, Argument(metavar="ID", help="A game's id, or any unique start of it.")]


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"


def own_database() -> "closing[Database]":
    from ttt_tui.storage.database import Database

    return closing(Database(data_path(FILE)))


@contextmanager
def reading() -> Iterator["Session"]:
    with own_database() as database, database.reading() as session:
        yield session


def stored_match(prefix: str) -> "Match":
    from ttt_tui.storage.history import find

    with reading() as session:
        return find(session, prefix)


@commands.command()
def history(
    limit: Annotated[
        int | None,
        Option(min=0, max=10**12, metavar="N", help="How many. Default: 20, or all with --json."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List stored games, newest first."""
    from ttt_tui.storage.history import Filter, summaries

    with reading() as session:
        games = summaries(session, Filter(), TABLE_ROWS if limit is None and not as_json else limit)
        if as_json:
            for game in games:
                print_json(game.as_json())
            return
        headings = [say(f"column.{key}") for key in ("id", "when", "game")]
        headings += ["X", "O", say("column.result")]
        rows = (
            [game.id[:8], local_time(game), game.game, *game.players.values(), result_of(game)]
            for game in games
        )
        batch = list(islice(rows, ROWS_PER_TABLE))
        if not batch and limit != 0:
            print(say("history.none_yet"), file=sys.stderr)
        while batch:
            print_table(headings, batch)
            batch = list(islice(rows, ROWS_PER_TABLE))


@commands.command()
def replay(game_id: GameId) -> None:
    """Step through a stored game."""
    match = stored_match(game_id)
    launch(lambda app: app.go.open("replay", match))


@commands.command()
def stats(as_json: AsJson = False) -> None:
    """Print your record, and figures for all stored games."""
    from ttt_tui.storage.stats import statistics

    with reading() as session:
        by_game = statistics(session)
    if as_json:
        print_json({game: asdict(figures) for game, figures in by_game.items()})
        return
    if not by_game:
        print(say("history.none_yet"), file=sys.stderr)
    for game, figures in by_game.items():
        name = game_title(game)
        if figures.record:
            print_table(*record_table(figures), f"{name}: {say('stats.record')}")
            print(describe_streaks(figures), end="\n\n")
        print_table(*opening_table(figures), f"{name}: {say('stats.openings')}")
        print(describe_sides(figures), end="\n\n")


@commands.command()
def export(
    kind: Annotated[Format, Option("--format", case_sensitive=False)] = Format.CSV,
    output: Annotated[Path | None, Option(metavar="FILE", help="Write to a file.")] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write every stored move, one row each."""
    from ttt_tui.storage.export import write_csv, write_jsonl

    write = write_csv if kind is Format.CSV else write_jsonl
    if output and output.resolve() == data_path(FILE).resolve():
        raise BadInput("output_is_database", file=output)
    if output and os.path.exists(output) and not force:  # noqa: PTH110 (it never raises)
        raise BadInput("output_exists", file=output)
    with reading() as session:
        if output:
            with replacing(output) as file:
                write(session, file)
        else:
            with open(
                sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False
            ) as file:
                write(session, file)
