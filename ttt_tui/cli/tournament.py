"""Defines `ttt tournament`, which plays a round robin of opponents and bots."""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from shutil import get_terminal_size
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from ttt_tui.cli.entrants import Jobs, MoveTime, Record, StartTime, count_jobs, recording
from ttt_tui.cli.options import AsJson, GameName, Seed
from ttt_tui.cli.output import print_json, print_table, with_progress
from ttt_tui.cli.signals import stop_requests
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.opponents.bots.forfeits import USUAL_LIMITS, TimeLimits
from ttt_tui.rules import Game
from ttt_tui.text import printable, say

if TYPE_CHECKING:
    from ttt_tui.tournament.standings import EntrantResult

commands = Typer()
CELL_PADDING = 3


@commands.command()
def tournament(
    texts: Annotated[
        list[str], Argument(metavar="ENTRANT", help="Names of opponents, and paths of bots.")
    ],
    game: GameName = DEFAULT_GAME,
    games: Annotated[int, Option(min=1, metavar="N", help="Games for each pair.")] = 10,
    openings: Annotated[
        Literal["random", "none"],
        Option(case_sensitive=False, help="Start bots' games with random moves, or with none."),
    ] = "random",
    move_time: MoveTime = USUAL_LIMITS.move,
    start_time: StartTime = USUAL_LIMITS.start,
    jobs: Jobs = None,
    seed: Seed = None,
    record: Record = False,
    folder: Annotated[
        Path | None,
        Option("--report", metavar="FOLDER", help="Write standings.csv and a page for each bot."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a round robin of opponents and bots, and rate them.

    A bot that cannot run is named and left out. Ctrl+C prints the standings so far.

    Example: ttt tournament bots/*.py normal --game connect4 --report results
    """
    with stop_requests() as stop:
        from ttt_tui.tournament.entrants import read_all_entrants
        from ttt_tui.tournament.pairing import Pairing
        from ttt_tui.tournament.schedule import schedule
        from ttt_tui.tournament.standings import ResultsTable
        from ttt_tui.tournament.workers import play_batches

        rules, limits = game_named(game), TimeLimits(move_time, start_time)
        entered = read_all_entrants(rules, texts)
        entrants = [each for each in entered if not each.why_it_cannot_run]
        left_out = [each.name for each in entered if each.why_it_cannot_run]
        for cause in filter(None, (each.why_it_cannot_run for each in entered)):
            print(say("tournament.left_out", cause=cause), file=sys.stderr)
        batches = schedule(rules, entrants, games, Random(seed), openings == "random")
        planned = sum(len(batch.openings) for batch in batches)
        table = ResultsTable(rules, [entrant.name for entrant in entrants])
        report = None
        if folder:
            from ttt_tui.tournament.report import TournamentReport

            report = TournamentReport(folder, entered, table)
        make_pairing = partial(Pairing, rules, limits, with_answers=bool(report))
        results = play_batches(make_pairing, batches, count_jobs(jobs), stop)
        with recording(record) as store, closing(results):
            title = say("tournament.title")
            # The bar goes when its iterator does, so no name may hold that.
            for _, played in zip(with_progress(range(planned), title), results, strict=False):
                table.add(played)
                # A report lists every forfeit, so then only each bot's first is printed.
                if played.forfeit and not (report and table.forfeits[played.forfeit.name] > 1):
                    print(played.forfeit.report(), file=sys.stderr)
                store(played.match)
                if report:
                    report.add(played)
        standings = table.standings()
        try:
            if as_json:
                rows = [standing._asdict() for standing in standings]
                counts = {"game": rules.key, "games": table.games}
                print_json(counts | {"standings": rows, "left_out": left_out})
            else:
                _print_standings(standings, rules, table.games, planned)
                _print_cross_table(standings)
                if left_out:
                    print("\n" + say("tournament.left_out_names", names=", ".join(left_out)))
        finally:  # A reader such as `head` may have closed the output.
            if report:
                report.write(standings, stop, with_progress)
                print(say("report.written", folder=printable(str(folder))), file=sys.stderr)


def _print_standings(standings: "list[EntrantResult]", game: Game, games: int, total: int) -> None:
    from ttt_tui.tournament.standings import COLUMNS

    key = "tournament.standings" if games == total else "tournament.stopped"
    title = say(key, game=say(f"game.{game.key}"), games=f"{games:,}", planned=f"{total:,}")
    rows = [
        (rank, name, _points(points), *counts)
        for rank, (name, points, *counts, _) in enumerate(standings, 1)
    ]
    print_table([say(f"column.{column}") for column in COLUMNS], rows, title)
    print(say("tournament.margins"))


def _print_cross_table(standings: "list[EntrantResult]") -> None:
    """Print who took how many points from whom, in as many blocks as the terminal needs."""
    ranked = list(enumerate(standings, 1))
    labels = [f"{rank:>{len(str(len(ranked)))}} {each.name}" for rank, each in ranked]
    cells = [[_points(row.against.get(each.name)) for each in standings] for row in standings]
    width = max(len(text) for row in cells for text in [*row, str(len(ranked))]) + CELL_PADDING
    room = get_terminal_size().columns - max(map(len, labels)) - CELL_PADDING
    step = max(room // width, 1)
    print("", say("tournament.cross"), sep="\n")
    for at in range(0, len(ranked), step):
        headings = ["", *(str(rank) for rank, _ in ranked[at : at + step])]
        rows = [(label, *row[at : at + step]) for label, row in zip(labels, cells, strict=True)]
        print_table(headings, rows)


def _points(points: float | None) -> str:
    return "·" if points is None else f"{points:.1f}".removesuffix(".0")
