"""Statistics over finished games that began on the empty board."""

from dataclasses import dataclass, field
from itertools import groupby

from sqlalchemy import Case, case, func, select
from sqlalchemy.orm import Session

from ttt_tui.match import TIE
from ttt_tui.storage.history import MY_MARK
from ttt_tui.storage.tables import GameRow

COUNTED = GameRow.winner.is_not(None), GameRow.start_ply == 0


@dataclass
class Tally:
    """Results as one side saw them."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, result: str, count: int = 1) -> None:
        setattr(self, result, getattr(self, result) + count)


@dataclass(kw_only=True)
class Record(Tally):
    """The results of the person at this keyboard against one opponent."""

    opponent: str
    assisted: bool


@dataclass
class Streaks:
    """Runs of games in the person's record, without the assisted ones."""

    current_wins: int = 0
    longest_wins: int = 0
    longest_unbeaten: int = 0


@dataclass
class GameStats:
    record: list[Record] = field(default_factory=list)
    streaks: Streaks = field(default_factory=Streaks)
    first_player: Tally = field(default_factory=Tally)
    lengths: dict[int, int] = field(default_factory=dict)
    mean_length: float = 0
    openings: dict[str, Tally] = field(default_factory=dict)
    """The first player's results after each first move."""


def statistics(session: Session) -> dict[str, GameStats]:
    """For each kind of game that has been played."""
    stats: dict[str, GameStats] = {}
    _count_all_games(session, stats)
    _count_own_games(session, stats)
    return stats


def _result_for(mark: object) -> Case[str]:
    return case((GameRow.winner == TIE, "draws"), (GameRow.winner == mark, "wins"), else_="losses")


def _count_all_games(session: Session, stats: dict[str, GameStats]) -> None:
    opening = func.substr(GameRow.position, 1, func.length(GameRow.position) // GameRow.move_count)
    groups = GameRow.game_type, opening, GameRow.move_count, _result_for(GameRow.first)
    query = select(*groups, func.count()).where(*COUNTED).group_by(*groups)
    for game, move, plies, result, count in session.execute(query):
        own = stats.setdefault(game, GameStats())
        own.first_player.add(result, count)
        own.openings.setdefault(move, Tally()).add(result, count)
        own.lengths[plies] = own.lengths.get(plies, 0) + count
    for own in stats.values():
        own.lengths = dict(sorted(own.lengths.items()))
        total = sum(plies * count for plies, count in own.lengths.items())
        own.mean_length = round(total / own.first_player.games, 2)


def _count_own_games(session: Session, stats: dict[str, GameStats]) -> None:
    rival = func.coalesce(GameRow.x_opponent, GameRow.o_opponent, "online")
    columns = GameRow.game_type, rival, GameRow.assisted, _result_for(MY_MARK)
    query = select(*columns).where(*COUNTED, MY_MARK.is_not(None))
    records: dict[tuple[str, str, bool], Record] = {}
    unaided: dict[str, list[str]] = {game: [] for game in stats}
    for game, opponent, assisted, result in session.execute(query.order_by(GameRow.updated_at)):
        if (key := (game, opponent, assisted)) not in records:
            records[key] = Record(opponent=opponent, assisted=assisted)
        records[key].add(result)
        if not assisted:
            unaided[game].append(result)
    for (game, *_), record in sorted(records.items(), key=lambda item: item[0]):
        stats[game].record.append(record)
    for game, results in unaided.items():
        wins, unbeaten = _runs(results, {"wins"}), _runs(results, {"wins", "draws"})
        stats[game].streaks = Streaks(wins[-1], max(wins), max(unbeaten))


def _runs(results: list[str], good: set[str]) -> list[int]:
    """The length of each run of good results, with a 0 for each run of others."""
    return [len(list(run)) * ok for ok, run in groupby(results, good.__contains__)] or [0]
