"""Works out statistics over finished games, in flat memory."""

from dataclasses import dataclass, field
from typing import Self

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from ttt_tui.games import GAMES
from ttt_tui.progress.standing import profile
from ttt_tui.storage import history
from ttt_tui.storage.conditions import RESULTS, UNDAMAGED, result_for
from ttt_tui.storage.records import Record, Tally
from ttt_tui.storage.tables import GameRow


@dataclass(frozen=True)
class Streaks:
    """Runs of games in the person's record, without the assisted ones."""

    current_wins: int = 0
    longest_wins: int = 0
    longest_unbeaten: int = 0

    @classmethod
    def of(cls, results: str) -> Self:
        """Count the streaks in a string that has a W, D or L for each game."""
        wins = [len(run) for run in results.replace("D", "L").split("L")]
        return cls(wins[-1], max(wins), max(map(len, results.split("L"))))


@dataclass
class GameStats:
    """The figures for one kind of game. The fields are those of `ttt stats --json`."""

    record: list[Record] = field(default_factory=list)
    streaks: Streaks = field(default_factory=Streaks)
    first_player: Tally = field(default_factory=Tally)
    lengths: dict[int, int] = field(default_factory=dict)
    mean_length: float = 0
    openings: dict[str, Tally] = field(default_factory=dict)
    """The first player's results after each first move."""
    rating: int | None = None
    rating_margin: int | None = None
    """The 95% margin. Both are None until a game has been rated."""


def statistics(session: Session) -> tuple[dict[str, GameStats], int]:
    """Return the figures for each kind of game played, and how many damaged games are left out."""
    damaged = history.count(session, history.DAMAGED)
    sound = [UNDAMAGED] if damaged else []  # It takes longer than all the rest of a query.
    digits = {key: game.shape.digits_per_move for key, game in GAMES.items()}
    width = case(digits, value=GameRow.game_type, else_=1)
    opening = func.substr(GameRow.position, 1, width)
    groups = GameRow.game_type, opening, GameRow.move_count, result_for(GameRow.first)
    # A position that a person set up says nothing about the game, but a tournament's opening does.
    by_computers = GameRow.x_opponent.is_not(None) & GameRow.o_opponent.is_not(None)
    counted = RESULTS["finished"], (GameRow.start_ply == 0) | by_computers
    query = select(*groups, func.count()).where(*counted, *sound)
    stats: dict[str, GameStats] = {}
    for game, move, plies, result, count in session.execute(query.group_by(*groups)):
        own = stats.setdefault(game, GameStats())
        own.first_player.add(result, count)
        own.openings.setdefault(move, Tally()).add(result, count)
        own.lengths[plies] = own.lengths.get(plies, 0) + count
    for game, own in stats.items():
        own.lengths = dict(sorted(own.lengths.items()))
        total = sum(plies * count for plies, count in own.lengths.items())
        own.mean_length = round(total / own.first_player.games, 2)
        person = profile(session, GAMES[game], *sound)
        own.record, own.streaks = list(person.record), Streaks.of(person.results)
        if estimates := person.standing.estimates:
            own.rating, own.rating_margin = round(estimates[-1].value), round(estimates[-1].margin)
    return stats, damaged
