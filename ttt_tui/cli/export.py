"""Copies of the stored games: `ttt export` and `ttt backup`."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, Annotated, Literal

from typer import Argument, Option, Typer

from ttt_tui.cli.databases import DatabaseFile, reading, report_damage
from ttt_tui.cli.output import with_closed_pipe_mended, with_progress
from ttt_tui.cli.signals import interruptible
from ttt_tui.errors import BadInput
from ttt_tui.files import data_path, replacing, require_file
from ttt_tui.storage import FILE, HOSTED_FILE, SERVER_FILE
from ttt_tui.text import say

commands = Typer()

Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]


@commands.command()
def export(
    kind: Annotated[
        Literal["csv", "jsonl"], Option("--format", case_sensitive=False, help="CSV or JSON Lines.")
    ] = "csv",
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write to this file instead.")
    ] = None,
    force: Force = False,
    analyse: Annotated[
        bool, Option("--analyse", "--analyze", help="Add each move's value, label and best moves.")
    ] = False,
    database: DatabaseFile = None,
) -> None:
    """Write your stored games as a table, with a row for each move."""
    from ttt_tui.coach.review.reports import Annotation, annotate
    from ttt_tui.storage import export, history

    if output:
        _check_target(output, force, database)
    as_csv = kind == "csv"
    write = export.write_csv if as_csv else export.write_jsonl
    with reading(database) as session:
        damaged = history.count(session, history.DAMAGED)

        def analysed_rows(with_bar: bool) -> Iterator[export.Row]:
            games = range(history.count(session) - damaged)
            steps = with_progress(games, say("history.analysing")) if with_bar else games
            analysed = export.analysed_games(session, annotate, as_csv)
            for _, rows in zip(steps, analysed, strict=False):
                yield from rows

        with replacing(output) if output else _standard_output() as file:
            if analyse:  # Rows on the screen would tear a progress bar.
                headings = [*export.HEADINGS, "move", *Annotation._fields]
                write(file, headings, analysed_rows(with_bar=not file.isatty()))
            else:
                write(file, export.HEADINGS, export.move_rows(session, for_spreadsheet=as_csv))
    report_damage(damaged)


@commands.command()
def backup(
    target: Annotated[Path, Argument(metavar="FILE", help="Where to put the copy.")],
    force: Force = False,
    database: DatabaseFile = None,
) -> None:
    """Copy your games and progress to one file. This is safe while ttt is running."""
    from ttt_tui.storage.backup import back_up

    _check_target(target, force, database)
    with interruptible():
        back_up(require_file(database or data_path(FILE)), target)
    print(say("history.backed_up", file=target), file=sys.stderr)


def _check_target(target: Path, force: bool, source: Path | None) -> None:
    """Refuse to write over a database or, without `force`, over any file."""
    own = map(data_path, (FILE, HOSTED_FILE, SERVER_FILE))
    databases = [os.path.realpath(each) for each in (*own, source) if each]
    file = os.path.realpath(target).removesuffix("-wal").removesuffix("-shm")
    # Any database with a log beside it is in use, and that log would spoil a file put in its place.
    if file in databases or os.path.lexists(f"{file}-wal"):
        raise BadInput("output_is_database", file=target)
    if os.path.exists(target) and not force:  # noqa: PTH110 (it never raises)
        raise BadInput("output_exists", file=target)


def _standard_output() -> AbstractContextManager[IO[str]]:
    """Open standard output as UTF-8 whatever the locale, as a file would be."""
    stream = open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False)  # noqa: SIM115
    return with_closed_pipe_mended(stream)
