"""Stores which lessons the player has finished."""

from sqlalchemy import select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from ttt_tui.match import now
from ttt_tui.rules import Game
from ttt_tui.storage.records import stamp
from ttt_tui.storage.tables import GameRow, LessonRow


def save_finished(session: Session, game: Game, lesson: str) -> None:
    """Store a lesson as finished. If it already is, the first time stands."""
    row = {"game_type": game.key, "lesson": lesson, "finished_at": stamp(now())}
    session.execute(insert(LessonRow).values(row).on_conflict_do_nothing())


def finished_lessons(session: Session, game: Game) -> frozenset[str]:
    """Return the names of a game's finished lessons."""
    return frozenset(session.scalars(select(LessonRow.lesson).filter_by(game_type=game.key)))


def is_new_to(session: Session, game: Game) -> bool:
    """Return whether the history has no game of this kind, and none of its lessons."""
    played = session.scalar(select(GameRow.id).filter_by(game_type=game.key).limit(1))
    return not (played or finished_lessons(session, game))
