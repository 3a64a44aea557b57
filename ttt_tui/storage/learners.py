"""The learners' memories, which several processes may be adding to at once."""

from typing import Annotated, NamedTuple

from msgspec import Meta, ValidationError, convert
from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from ttt_tui.errors import TttError
from ttt_tui.learning.matchbox import Bag, Memory
from ttt_tui.learning.move_table import states
from ttt_tui.storage.database import Database
from ttt_tui.storage.tables import BagRow, LearnerRow

Bags = dict[str, list[Annotated[int, Meta(ge=0)]]]


class Stored(NamedTuple):
    """A memory as the file held it at one moment. What is learnt afterwards goes into a copy."""

    memory: Memory
    resets: int


def load(session: Session, name: str) -> Stored:
    learner = session.get(LearnerRow, name) or LearnerRow(resets=0, games=0)
    query = select(BagRow.pattern, BagRow.beads).where(BagRow.learner == name)
    try:
        bags = convert(dict(session.execute(query).all()), Bags)
    except (ValidationError, ValueError) as error:
        raise TttError("learner_damaged", name=name) from error
    if any(len(bags.get(each.key, each.twins)) != len(each.twins) for each in states()):
        raise TttError("learner_damaged", name=name)
    return Stored(Memory(name, bags, learner.games), learner.resets)


def save(session: Session, learnt: Memory, since: Stored | None) -> Stored:
    """Add what was learnt since a load, or since a blank start, and return the whole."""
    now = load(session, learnt.name)
    if since and since.resets != now.resets:
        return now
    before, merged = since.memory if since else Memory(learnt.name), now.memory
    changed = {}
    for key, bag in learnt.bags.items():
        if bag != (old := before.look(key, len(bag))):
            changed[key] = _merge(bag, old, merged.look(key, len(bag)), learnt.bans)
    merged.bags |= changed
    merged.games += learnt.games - before.games
    session.merge(LearnerRow(name=merged.name, resets=now.resets, games=merged.games))
    if changed:
        rows = [{"learner": merged.name, "pattern": key, "beads": changed[key]} for key in changed]
        session.flush()
        session.connection().execute(insert(BagRow).prefix_with("OR REPLACE"), rows)
    return now


def reset(session: Session, name: str) -> Stored:
    learner = session.get(LearnerRow, name)
    resets = learner.resets + 1 if learner else 1
    session.execute(delete(BagRow).where(BagRow.learner == name))
    session.merge(LearnerRow(name=name, resets=resets, games=0))
    return Stored(Memory(name), resets)


def _merge(mine: Bag, old: Bag, theirs: Bag, bans: bool) -> Bag:
    """Counts add, never below zero, and a ban from either side stands."""
    return [
        0 if bans and not (my and their) else max(0, their + my - was)
        for my, was, their in zip(mine, old, theirs, strict=False)
    ]


class Notebook:
    """Keeps a working copy of a memory, blank at first, in step with the file."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self._since: Stored | None = None

    def sync(self, database: Database, *, reset_first: bool = False) -> None:
        """Store what has been learnt here, and take in what has been learnt elsewhere.

        If that fails nothing changes, and the next call stores it all.
        """
        name, since = self.memory.name, self._since
        news = self.memory.games > (since.memory.games if since else 0)
        with database.writing() if news or reset_first else database.reading() as session:
            if reset_first:
                stored = reset(session, name)
            else:
                stored = save(session, self.memory, since) if news else load(session, name)
        self._since, fresh = stored, stored.memory.copy()
        self.memory.bags, self.memory.games = fresh.bags, fresh.games
