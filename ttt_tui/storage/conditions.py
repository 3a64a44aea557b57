"""The SQL conditions that queries put on a row of `games`."""

from collections.abc import Iterator

from sqlalchemy import Boolean, ColumnElement, LargeBinary, case, cast, func, select, text, tuple_

from ttt_tui.match import TIE
from ttt_tui.storage.records import FRIEND, ONLINE, Filter
from ttt_tui.storage.rows import COLUMNS
from ttt_tui.storage.tables import FINISHED_BY_A_PERSON, GameRow, MoveRow

X_IS_HERE = GameRow.x_opponent.is_(None) & GameRow.remote.is_distinct_from("X")
O_IS_HERE = GameRow.o_opponent.is_(None) & GameRow.remote.is_distinct_from("O")
MY_MARK = case((X_IS_HERE & ~O_IS_HERE, "X"), (O_IS_HERE & ~X_IS_HERE, "O"))
"""The mark of the one person at this keyboard. Null if there were two, or none."""
OPPONENT = func.coalesce(
    GameRow.x_opponent, GameRow.o_opponent, case((GameRow.remote.is_(None), FRIEND), else_=ONLINE)
)
"""Whom a person here played."""

RESULTS: dict[str, ColumnElement[bool]] = {
    "won": GameRow.winner == MY_MARK,
    "lost": (GameRow.winner != MY_MARK) & (GameRow.winner != TIE),
    "drawn": GameRow.winner == TIE,
    "x_won": GameRow.winner == "X",
    "o_won": GameRow.winner == "O",
    "unfinished": GameRow.winner.is_(None),
    "finished": GameRow.winner.is_not(None),
}
PEOPLE: dict[str, ColumnElement[bool]] = {
    "friend": X_IS_HERE & O_IS_HERE,
    "anyone": X_IS_HERE | O_IS_HERE,
    "online": GameRow.remote.is_not(None),
    "even": OPPONENT.startswith("rated-"),
}

_VALUES = [GameRow.__table__.c[name] for name in COLUMNS]
CHECKSUM = func.crc32(cast(func.printf("|".join(["%s"] * len(_VALUES)), *_VALUES), LargeBinary))
IS_PLAYABLE = func.is_playable(*(cast(value, LargeBinary) for value in _VALUES), type_=Boolean)
_MOVE_ROWS = select(func.count()).where(MoveRow.game_id == GameRow.id).correlate(GameRow)
UNDAMAGED = case(
    (func.typeof(GameRow.id) != "text", False),
    (_MOVE_ROWS.scalar_subquery() != GameRow.move_count, False),
    (GameRow.checksum == CHECKSUM, True),  # It is as ttt wrote it, and need not be replayed.
    else_=IS_PLAYABLE,
)
"""Whether a game can be used."""


def finished_by_a_person(game: str) -> ColumnElement[bool]:
    """Select the finished games that a person played. The wording is that of their index."""
    return (GameRow.game_type == game) & text(FINISHED_BY_A_PERSON)


def result_for(mark: object) -> ColumnElement[str]:
    """Select `wins`, `draws` or `losses`, as the player with that mark sees the result."""
    return case((GameRow.winner == TIE, "draws"), (GameRow.winner == mark, "wins"), else_="losses")


def matching(wanted: Filter) -> Iterator[ColumnElement[bool]]:
    """Yield the conditions that a game must meet to pass a filter."""
    if wanted.game:
        yield GameRow.game_type == wanted.game
    if name := wanted.opponent:
        yield PEOPLE.get(name, (GameRow.x_opponent == name) | (GameRow.o_opponent == name))
    if wanted.result:
        yield RESULTS[wanted.result]
    if wanted.before:
        yield tuple_(GameRow.created_at, GameRow.id) < wanted.before
