"""Stores each thing that happens in a puzzle as a row of its own."""

from collections.abc import Iterator
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from ttt_tui.rules import Game
from ttt_tui.storage.records import PuzzleEvent, stamp
from ttt_tui.storage.tables import PuzzleEventRow

EVENT = TypeAdapter(PuzzleEvent)
EVENT_COLUMNS = [PuzzleEventRow.__table__.c[name] for name in PuzzleEvent._fields]


def save_event(session: Session, event: PuzzleEvent) -> None:
    times = {
        "created_at": stamp(event.created_at),
        "daily": event.daily and event.daily.isoformat(),
    }
    session.connection().execute(insert(PuzzleEventRow), event._asdict() | times)


def puzzle_events(session: Session, game: Game) -> Iterator[PuzzleEvent]:
    """Yield all that has happened in a game's puzzles, in order."""
    query = select(*EVENT_COLUMNS).filter_by(game_type=game.key).order_by(PuzzleEventRow.id)
    for row in session.connection().execute(query.execution_options(yield_per=1000)):
        with suppress(ValidationError):  # One spoilt row must not cost all the others.
            yield EVENT.validate_python(tuple(row))
