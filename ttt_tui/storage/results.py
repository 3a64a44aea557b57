"""Reads the results of the games that a person here has finished."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, String, case, cast, func, select, tuple_
from sqlalchemy.orm import Session

from ttt_tui.storage.conditions import (
    MY_MARK,
    OPPONENT,
    UNDAMAGED,
    finished_by_a_person,
    result_for,
)
from ttt_tui.storage.records import Terms
from ttt_tui.storage.tables import KIND_OF_RESULT, GameRow

TERMS = cast(OPPONENT, String), GameRow.start_ply != 0, GameRow.assisted != 0
RESULT = result_for(MY_MARK)


class ResultCount(NamedTuple):
    """How many games on the same terms were `wins`, `draws` or `losses`."""

    terms: Terms
    result: str
    games: int


def count_results(session: Session, game: str, *also: ColumnElement[bool]) -> list[ResultCount]:
    query = select(*TERMS, RESULT, func.count()).where(finished_by_a_person(game), *also)
    rows = session.execute(query.group_by(*KIND_OF_RESULT))
    return [ResultCount(Terms(*row[:3]), *row[3:]) for row in rows]


def latest_results(
    session: Session, game: str, terms: Collection[Terms], limit: int
) -> list[tuple[str, str, str]]:
    """Return the id, opponent and result of the last games on any of some terms, oldest first."""
    wanted = finished_by_a_person(game), tuple_(*TERMS).in_(terms), UNDAMAGED
    query = select(GameRow.id, OPPONENT, RESULT).where(*wanted).order_by(GameRow.updated_at.desc())
    return [*session.execute(query.limit(limit))][::-1]


def result_letters(
    session: Session, game: str, terms: Collection[Terms], *also: ColumnElement[bool]
) -> str:
    """Return a W, D or L for each game on any of some terms, the oldest first.

    The letter is a small one if the opponent started.
    """
    # One string comes far faster than a row for each game.
    capital = case({"wins": "W", "draws": "D"}, value=RESULT, else_="L")
    letter = case((GameRow.first == MY_MARK, capital), else_=func.lower(capital)).label("letter")
    wanted = finished_by_a_person(game), tuple_(*TERMS).in_(terms), *also
    letters = select(letter).where(*wanted).order_by(GameRow.updated_at).subquery()
    return session.scalar(select(func.group_concat(letters.c.letter, ""))) or ""
