"""Lists, finds and deletes stored games."""

from collections.abc import Iterable, Iterator
from itertools import starmap

from sqlalchemy import ColumnElement, String, cast, delete, func, select
from sqlalchemy.orm import Session

from ttt_tui.errors import BadInput, TttError
from ttt_tui.match import Match
from ttt_tui.opponents.registry import BOT
from ttt_tui.storage.conditions import MY_MARK, OPPONENT, PEOPLE, RESULTS, UNDAMAGED, matching
from ttt_tui.storage.database import Database
from ttt_tui.storage.records import Filter, ListedGame
from ttt_tui.storage.rows import COLUMNS, to_match
from ttt_tui.storage.tables import GameRow, MoveRow

NEWEST_FIRST = GameRow.created_at.desc(), GameRow.id.desc()
DAMAGED = UNDAMAGED.is_not(True)
EVERY_GAME = Filter()
PAGE = 100

_COLUMNS = [GameRow.__table__.c[name] for name in COLUMNS]
LISTED_GAME = [*(cast(column, column.type) for column in _COLUMNS), MY_MARK, DAMAGED]
"""The columns of a `ListedGame`. With the casts, even a damaged row gives the right types."""


def list_games(
    session: Session, wanted: Filter, limit: int | None, *also: ColumnElement[bool], skip: int = 0
) -> Iterator[ListedGame]:
    """Stream the games that pass a filter, newest first, without the rows of their moves."""
    query = select(*LISTED_GAME).where(*matching(wanted), *also).order_by(*NEWEST_FIRST)
    return starmap(ListedGame, session.connection().execute(query.limit(limit).offset(skip)))


def games_on_pages(session: Session, wanted: Filter, pages: Iterable[int]) -> dict[int, ListedGame]:
    """Return the games on some pages of the list, keyed by their index in the whole list."""
    found: dict[int, ListedGame] = {}
    for start in (page * PAGE for page in pages):
        found.update(enumerate(list_games(session, wanted, PAGE, skip=start), start))
    return found


def count(session: Session, *also: ColumnElement[bool], wanted: Filter = EVERY_GAME) -> int:
    """Count the games that pass a filter and any further conditions."""
    query = select(func.count()).select_from(GameRow).where(*matching(wanted), *also)
    return session.execute(query).scalar_one()


def opponents(session: Session) -> list[str]:
    """Return the name of every computer player in the stored games."""
    query = select(cast(GameRow.x_opponent, String), cast(GameRow.o_opponent, String)).distinct()
    return sorted({name for pair in session.execute(query) for name in pair if name})


def find(session: Session, prefix: str) -> Match:
    """Return the one game whose id starts with `prefix`."""
    start = prefix.strip().lower()
    has_prefix = GameRow.id >= start, GameRow.id < f"{start}~"
    games = list(list_games(session, EVERY_GAME, 2, *has_prefix)) if start.isascii() else []
    if len(games) != 1 or not start:
        raise BadInput("ambiguous_id" if games and start else "unknown_id", id=prefix)
    if games[0].damaged:
        raise TttError("game_damaged", id=games[0].id)
    times = select(MoveRow.ply, cast(MoveRow.timestamp, String)).filter_by(game_id=games[0].id)
    return to_match(games[0], dict(session.execute(times).all()))


def latest(session: Session, limit: int, *wanted: ColumnElement[bool]) -> list[Match]:
    """Return the sound games that meet some conditions, starting with the last one played."""
    query = select(GameRow.id).where(*wanted, UNDAMAGED).order_by(GameRow.updated_at.desc())
    return [find(session, game_id) for game_id in session.scalars(query.limit(limit)).all()]


def last_unfinished(session: Session) -> Match | None:
    """Return the last game that a person here played, and neither finished nor abandoned."""
    own = PEOPLE["anyone"], ~PEOPLE["online"], ~OPPONENT.startswith(BOT), ~GameRow.abandoned
    return next(iter(latest(session, 1, RESULTS["unfinished"], *own)), None)


def delete_game(database: Database, game_id: str) -> None:
    """Delete a game, with its moves and its review."""
    with database.writing() as session:
        # The cast finds a game whose id is itself damaged, at the cost of a scan.
        for stored_id in (GameRow.id, cast(GameRow.id, String)):
            if session.connection().execute(delete(GameRow).where(stored_id == game_id)).rowcount:
                return
