"""Statistics over finished games that began on the empty board, in flat memory."""

from dataclasses import dataclass, field

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from ttt_tui.games import GAMES
from ttt_tui.storage.conditions import (
    MY_MARK,
    RESULTS,
    RIVAL,
    SOUND,
    finished_by_a_person,
    result_for,
)
from ttt_tui.storage.records import Record, Streaks, Tally
from ttt_tui.storage.tables import GameRow


@dataclass
class GameStats:
    """The fields are those of `ttt stats --json`."""

    record: list[Record] = field(default_factory=list)
    streaks: Streaks = field(default_factory=Streaks)
    first_player: Tally = field(default_factory=Tally)
    lengths: dict[int, int] = field(default_factory=dict)
    mean_length: float = 0
    openings: dict[str, Tally] = field(default_factory=dict)
    """The first player's results after each first move."""


def statistics(session: Session) -> dict[str, GameStats]:
    """For each kind of game that has been played."""
    width = case({key: game.width for key, game in GAMES.items()}, value=GameRow.game_type, else_=1)
    opening = func.substr(GameRow.position, 1, width)
    groups = GameRow.game_type, opening, GameRow.move_count, result_for(GameRow.first)
    query = select(*groups, func.count()).where(RESULTS["finished"], GameRow.start_ply == 0, SOUND)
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
        own.record, own.streaks = own_record(session, game)
    return stats


def own_record(session: Session, game: str) -> tuple[list[Record], Streaks]:
    """The results of the person at this keyboard, by opponent and in runs."""
    query = (
        select(RIVAL, GameRow.assisted, result_for(MY_MARK))
        .where(finished_by_a_person(game), GameRow.start_ply == 0, MY_MARK.is_not(None), SOUND)
        .order_by(GameRow.updated_at)
    )
    records: dict[tuple[str, bool], Record] = {}
    wins = unbeaten = longest_wins = longest_unbeaten = 0
    for opponent, assisted, result in session.connection().execute(query):
        if (key := (opponent, assisted)) not in records:
            records[key] = Record(opponent=opponent, assisted=assisted)
        records[key].add(result)
        if not assisted:
            wins = wins + 1 if result == "wins" else 0
            unbeaten = 0 if result == "losses" else unbeaten + 1
            longest_wins = max(longest_wins, wins)
            longest_unbeaten = max(longest_unbeaten, unbeaten)
    return [records[key] for key in sorted(records)], Streaks(wins, longest_wins, longest_unbeaten)
