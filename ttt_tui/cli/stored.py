"""Stored games: `ttt history`, `ttt replay` and `ttt stats`."""

import sys
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ttt_tui.cli.databases import DatabaseFile, reading, report_damage
from ttt_tui.cli.launch import launch
from ttt_tui.cli.options import AsJson
from ttt_tui.cli.output import print_json, print_table, spinner
from ttt_tui.games import GAMES
from ttt_tui.opponents.names import name_opponent
from ttt_tui.rules import Game
from ttt_tui.storage.records import Filter, Tally
from ttt_tui.summary import game_title, local_time, names_in, result_of
from ttt_tui.text import say

if TYPE_CHECKING:
    from ttt_tui.match import Match
    from ttt_tui.progress.stats import GameStats

commands = Typer()

TABLE_ROWS = 20
ROWS_PER_TABLE = 500

GameId = Annotated[str, Argument(metavar="ID", help="A game's id, or any unique start of it.")]


def stored_match(prefix: str) -> "Match":
    """Return the stored game whose id starts with `prefix`."""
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
    database: DatabaseFile = None,
) -> None:
    """List stored games, newest first."""
    from ttt_tui.storage.history import list_games

    with reading(database) as session:
        most = TABLE_ROWS if limit is None and not as_json else limit
        games = list_games(session, Filter(), most)
        if as_json:
            damaged = 0
            for game in games:
                damaged += game.damaged
                if not game.damaged:
                    print_json(game.as_json())
            report_damage(damaged)
            return
        headings = [say(f"column.{key}") for key in ("id", "when", "game")]
        headings += ["X", "O", say("column.result")]
        rows = (
            [game.id[:8], local_time(game), game.game, *names_in(game).values(), result_of(game)]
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
    launch(lambda app: app.open("replay", match))


@commands.command()
def stats(as_json: AsJson = False, database: DatabaseFile = None) -> None:
    """Print your record, and figures for all stored games."""
    from ttt_tui.progress.stats import statistics

    with spinner(), reading(database) as session:
        by_game, damaged = statistics(session)
    if as_json:
        print_json({game: asdict(figures) for game, figures in by_game.items()})
    elif by_game:
        for game, figures in by_game.items():
            if figures.record:
                _print_record(GAMES[game], figures)
            _print_openings(GAMES[game], figures)
    else:
        print(say("history.none_yet"), file=sys.stderr)
    report_damage(damaged)


def _print_record(game: Game, stats: "GameStats") -> None:
    """Print the player's results against each opponent, and then the rating and streaks."""
    headings = [say(f"column.{key}") for key in ("opponent", "wins", "draws", "losses")]
    rows = []
    for each in stats.record:
        name = name_opponent(game, each.opponent)
        name = say("stats.assisted", opponent=name) if each.assisted else name
        rows.append((name, each.wins, each.draws, each.losses))
    print_table(headings, rows, f"{game_title(game.key)}: {say('stats.record')}")
    if stats.rating is not None:
        print(say("stats.rating_and_margin", rating=stats.rating, margin=stats.rating_margin))
    runs = stats.streaks
    wins = {"current": runs.current_wins, "longest": runs.longest_wins}
    print(say("stats.streaks", **wins, unbeaten=runs.longest_unbeaten), end="\n\n")


def _print_openings(game: Game, stats: "GameStats") -> None:
    """Print the first player's results after each first move, and then in all games."""
    headings = [say(f"column.{key}") for key in ("move", "games", "wins", "draws", "losses")]
    rows = [(move, tally.games, *_shares(tally)) for move, tally in sorted(stats.openings.items())]
    print_table(headings, rows, f"{game_title(game.key)}: {say('stats.openings')}")
    shares = dict(zip(("first", "draws", "second"), _shares(stats.first_player), strict=True))
    games, length = stats.first_player.games, f"{stats.mean_length:.1f}"
    print(say("stats.sides_about", games=games, length=length, **shares), end="\n\n")


def _shares(tally: Tally) -> list[str]:
    return [f"{count / tally.games:.0%}" for count in (tally.wins, tally.draws, tally.losses)]
