"""Stored games and their statistics in words and tables, for the screen and the commands alike."""

from typing import TYPE_CHECKING

from ttt_tui.games import GAMES
from ttt_tui.match import MARKS, read_time
from ttt_tui.storage.records import StoredGame
from ttt_tui.text import printable, say

if TYPE_CHECKING:
    from ttt_tui.storage.stats import GameStats

Table = tuple[list[str], list[list[str]]]
"""Headings and rows."""


def local_time(game: StoredGame) -> str:
    try:
        return f"{read_time(game.created_at).astimezone():%Y-%m-%d %H:%M}"
    except (OSError, OverflowError, ValueError):
        return "?"


def game_title(key: str) -> str:
    return say(f"game.{key}") if key in GAMES else printable(str(key))


def opponent_of(game: StoredGame) -> str:
    """Whom the person at this keyboard played or, if there was not just one, both players."""
    return " – ".join(str(name) for mark, name in game.players.items() if mark != game.mine)


def outcome_of(game: StoredGame) -> str:
    """A key of `[outcome]`."""
    winner, mine = game.winner, game.mine
    if game.damaged:
        return "damaged"
    if winner not in MARKS:
        return "drawn" if winner else "unfinished"
    return f"{winner.lower()}_won" if mine is None else "won" if mine == winner else "lost"


def result_of(game: StoredGame) -> str:
    return say(f"outcome.{outcome_of(game)}") + "*" * (game.assisted and not game.damaged)


def record_table(stats: "GameStats") -> Table:
    headings = [say(f"column.{key}") for key in ("opponent", "wins", "draws", "losses")]
    return headings, [
        [
            say("stats.assisted", opponent=each.opponent) if each.assisted else each.opponent,
            *map(str, (each.wins, each.draws, each.losses)),
        ]
        for each in stats.record
    ]


def opening_table(stats: "GameStats") -> Table:
    headings = [say(f"column.{key}") for key in ("move", "games", "wins", "draws", "losses")]
    return headings, [
        [move, str(n.games), *(f"{each / n.games:.0%}" for each in (n.wins, n.draws, n.losses))]
        for move, n in sorted(stats.openings.items())
    ]


def describe_streaks(stats: "GameStats") -> str:
    runs = stats.streaks
    return say(
        "stats.streaks",
        current=runs.current_wins,
        longest=runs.longest_wins,
        unbeaten=runs.longest_unbeaten,
    )


def describe_sides(stats: "GameStats") -> str:
    n = stats.first_player
    first, draws, second = (f"{each / n.games:.0%}" for each in (n.wins, n.draws, n.losses))
    shares = {"first": first, "draws": draws, "second": second}
    return say("stats.sides_about", games=n.games, length=f"{stats.mean_length:.1f}", **shares)
