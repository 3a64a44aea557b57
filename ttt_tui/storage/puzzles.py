"""The player's progress in each game's puzzles."""

from datetime import date

from pydantic import BaseModel, Json, NonNegativeInt, ValidationError
from sqlalchemy import Text, insert, select, type_coerce
from sqlalchemy.orm import Session

from ttt_tui.coach.puzzle_run import Progress
from ttt_tui.errors import BadInput
from ttt_tui.rules import Game, name_of
from ttt_tui.storage.tables import PuzzleRow


class _Stored(BaseModel):
    """People edit databases, so the row is checked like any other input."""

    level: int
    streak: NonNegativeInt
    best: NonNegativeInt
    missed: Json[list[str]]
    daily: date | None
    daily_slips: NonNegativeInt
    daily_solved: bool


def load_progress(session: Session, game: Game) -> Progress:
    """A damaged row is a fresh start."""
    missed = type_coerce(PuzzleRow.missed, Text).label("missed")
    counts = PuzzleRow.level, PuzzleRow.streak, PuzzleRow.best
    daily = PuzzleRow.daily, PuzzleRow.daily_slips, PuzzleRow.daily_solved
    query = select(*counts, *daily, missed).where(PuzzleRow.game_type == game.key)
    try:
        row = _Stored.model_validate(session.execute(query).mappings().first())
        lines = tuple(map(game.parse, row.missed))
        for line in lines:
            game.position_after(line)
    except (ValidationError, BadInput):
        return Progress()
    return Progress(**row.model_dump())._replace(missed=lines)


def save_progress(session: Session, game: Game, progress: Progress) -> None:
    """A record that another window set meanwhile stands."""
    values = progress._asdict() | {
        "best": max(progress.best, load_progress(session, game).best),
        "missed": [name_of(*moves) for moves in progress.missed],
        "daily": progress.daily and progress.daily.isoformat(),
    }
    session.execute(insert(PuzzleRow).prefix_with("OR REPLACE"), values | {"game_type": game.key})
