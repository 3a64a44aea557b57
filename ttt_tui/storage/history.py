"""Finds stored games."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from itertools import starmap

from sqlalchemy import ColumnElement, and_, case, delete, func, or_, select, tuple_
from sqlalchemy.orm import Session, selectinload

from ttt_tui.errors import BadInput, TttError
from ttt_tui.match import TIE, Match
from ttt_tui.storage.records import BOT, StoredGame
from ttt_tui.storage.records import Filter as Filter
from ttt_tui.storage.rows import COLUMN_OF, to_match
from ttt_tui.storage.tables import GameRow

X_IS_HERE = and_(GameRow.x_opponent.is_(None), GameRow.remote.is_distinct_from("X"))
O_IS_HERE = and_(GameRow.o_opponent.is_(None), GameRow.remote.is_distinct_from("O"))
MY_MARK = case((X_IS_HERE & ~O_IS_HERE, "X"), (O_IS_HERE & ~X_IS_HERE, "O"))
"""The mark of the one person at this keyboard. Null if there were two, or none."""

RESULTS: dict[str, ColumnElement[bool]] = {
    "won": GameRow.winner == MY_MARK,
    "lost": and_(GameRow.winner != MY_MARK, GameRow.winner != TIE),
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
}
NEWEST_FIRST = GameRow.created_at.desc(), GameRow.id.desc()
STORED_GAME = [
    GameRow.__table__.c[COLUMN_OF.get(field.name, field.name)] for field in fields(StoredGame)
]


def conditions(wanted: Filter) -> Iterator[ColumnElement[bool]]:
    if wanted.game:
        yield GameRow.game_type == wanted.game
    if name := wanted.opponent:
        yield PEOPLE.get(name, or_(GameRow.x_opponent == name, GameRow.o_opponent == name))
    if wanted.result:
        yield RESULTS[wanted.result]
    if wanted.before:
        yield tuple_(GameRow.created_at, GameRow.id) < wanted.before


def summaries(
    session: Session, wanted: Filter, limit: int | None, *also: ColumnElement[bool]
) -> Iterator[StoredGame]:
    """Games without their moves' rows, newest first, streamed."""
    query = select(*STORED_GAME).where(*conditions(wanted), *also).order_by(*NEWEST_FIRST)
    return starmap(StoredGame, session.connection().execute(query.limit(limit)))


def find(session: Session, prefix: str) -> Match:
    """The one game whose id starts so."""
    start = prefix.strip().lower()
    query = select(GameRow).where(GameRow.id >= start, GameRow.id < f"{start}~").limit(2)
    rows = session.scalars(query).all() if start else []
    if len(rows) != 1:
        raise BadInput("ambiguous_id" if rows else "unknown_id", id=prefix)
    return _with_moves(rows[0])


def latest(session: Session, wanted: Filter, limit: int) -> list[Match]:
    query = select(GameRow).where(*conditions(wanted)).order_by(*NEWEST_FIRST).limit(limit)
    return list(map(_with_moves, session.scalars(query.options(selectinload(GameRow.moves)))))


def last_unfinished(session: Session) -> Match | None:
    """The game that a person here played last, and neither finished nor gave up for another."""
    rival = func.coalesce(GameRow.x_opponent, GameRow.o_opponent, "")
    own = PEOPLE["anyone"], ~PEOPLE["online"], ~rival.startswith(BOT)
    query = select(GameRow).where(RESULTS["unfinished"], ~GameRow.abandoned, *own)
    for row in session.scalars(query.order_by(GameRow.updated_at.desc()).limit(10)):
        with suppress(TttError):  # History names a damaged game, and can delete it.
            return _with_moves(row)
    return None


def remove(session: Session, game_id: str) -> None:
    session.execute(delete(GameRow).where(GameRow.id == game_id))


def _with_moves(row: GameRow) -> Match:
    return to_match(row, [move.timestamp for move in row.moves])
