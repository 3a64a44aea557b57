"""Reads and writes the learners' memories and grades."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple
from zlib import crc32

from pydantic import Field, TypeAdapter
from sqlalchemy import Integer, LargeBinary, cast, delete, insert, select
from sqlalchemy.orm import Session

from ttt_tui.storage.records import Memory
from ttt_tui.storage.tables import BagRow, GradeRow, LearnerRow, WeightsRow

Count = Annotated[int, Field(strict=True, ge=0, le=10**15)]
COUNTS = TypeAdapter(tuple[Count, Count])
BAGS = TypeAdapter(dict[str, list[Count]])


class SavedLearner(NamedTuple):
    """A learner's memory as it stands in the file."""

    memory: Memory
    resets: int
    """How often it was reset. By this a process can tell that its own copy is from before one."""


def load(session: Session, key: str) -> SavedLearner:
    """Return a learner's stored memory. Raise `ValueError` if its rows are damaged."""
    row = session.get(LearnerRow, key) or LearnerRow(games=0, resets=0)
    games, resets = COUNTS.validate_python((row.games, row.resets))
    bags = session.execute(select(BagRow.pattern, BagRow.beads).where(BagRow.learner == key))
    memory = Memory(games, BAGS.validate_python(dict(bags.all())), _weights(session, key))
    return SavedLearner(memory, resets)


def save(session: Session, key: str, memory: Memory, over: SavedLearner) -> None:
    """Write what differs from `over`, the stored memory as loaded in this transaction."""
    session.merge(LearnerRow(name=key, resets=over.resets, games=memory.games))
    session.flush()
    bags = [
        {"learner": key, "pattern": pattern, "beads": beads}
        for pattern, beads in memory.bags.items()
        if beads != over.memory.bags.get(pattern)
    ]
    if bags:
        session.connection().execute(insert(BagRow).prefix_with("OR REPLACE"), bags)
    if memory.weights != over.memory.weights:
        session.merge(WeightsRow(learner=key, checksum=crc32(memory.weights), data=memory.weights))


def reset(session: Session, key: str) -> None:
    """Empty a memory, however damaged it is."""
    for table in BagRow, WeightsRow, GradeRow:
        session.execute(delete(table).where(table.learner == key))
    resets = session.scalar(select(cast(LearnerRow.resets, Integer)).where(LearnerRow.name == key))
    session.execute(delete(LearnerRow).where(LearnerRow.name == key))
    session.add(LearnerRow(name=key, resets=max(resets or 0, 0) % 10**9 + 1, games=0))


def load_grades(session: Session, key: str) -> dict[int, bytes]:
    """Return the JSON of each grade, keyed by the number of games played at the time."""
    columns = cast(GradeRow.games, Integer), cast(GradeRow.scores, LargeBinary)
    return dict(session.execute(select(*columns).where(GradeRow.learner == key)).all())


def save_grades(session: Session, key: str, grades: Mapping[int, dict[str, float]]) -> None:
    """Store grades, keyed by the number of games played at the time."""
    for games, scores in grades.items():
        session.merge(GradeRow(learner=key, games=games, scores=scores))


def _weights(session: Session, key: str) -> bytes:
    row = session.get(WeightsRow, key)
    if row and not (isinstance(row.data, bytes) and crc32(row.data) == row.checksum):
        raise ValueError("The weights do not match their checksum.")
    return row.data if row else b""
