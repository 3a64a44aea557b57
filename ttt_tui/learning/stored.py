"""Keeps a learner in step with the database, which other processes may be adding to."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from threading import Lock

from pydantic import TypeAdapter, ValidationError
from sqlalchemy.orm import Session

from ttt_tui.files import data_path
from ttt_tui.games import DEFAULT_GAME
from ttt_tui.learning.grading import Curve, ExactGrade, Grade, PlayedGrade
from ttt_tui.learning.learner import DamagedMemory, new_learner
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.rules import Game
from ttt_tui.storage import FILE, learners
from ttt_tui.storage.database import Database
from ttt_tui.storage.records import Memory
from ttt_tui.text import say


class StoredLearner:
    """A working copy of a stored learner, with its grades. It is blank until `sync`."""

    def __init__(self, game: Game, name: str) -> None:
        self.learner = new_learner(game, name)
        self.lock = Lock()
        """Hold it to teach the learner, so that no save on another thread sees that half done."""
        self.curve: Curve = {}
        self.dropped = 0
        """Games learnt here that a reset elsewhere has wiped out."""
        self.joined = 0
        """Games learnt elsewhere that were merged with those learnt here."""
        self._is_default = game.key == DEFAULT_GAME
        self._key = self.learner.name if self._is_default else f"{game.key}/{self.learner.name}"
        is_exact = isinstance(self.learner, Matchboxes)
        self._grades = TypeAdapter[Grade](ExactGrade if is_exact else PlayedGrade)
        self._base: learners.SavedLearner | None = None
        self._new_grades: Curve = {}

    def add_grade(self, grade: Grade) -> None:
        """Record how good the learner is now."""
        with self.lock:
            self._new_grades[self.learner.games] = grade
            self.curve = self.curve | self._new_grades  # A chart may be reading the old one.

    def sync(self, database: Database) -> None:
        """Store what has been learnt here, and take in what has been learnt elsewhere.

        If that fails nothing changes, and the next call stores it all.
        """
        base = self._base.memory if self._base else Memory()
        here = self.learner.games - base.games
        has_unsaved = self._has_unsaved
        with database.writing() if has_unsaved else database.reading() as session:
            saved = self._load(session)
            memory = saved.memory
            was_reset = self._base is not None and self._base.resets != saved.resets
            if has_unsaved and not was_reset:
                memory = self.learner.merged(base, memory) if here else memory
                learners.save(session, self._key, memory, over=saved)
                grades = {games: asdict(grade) for games, grade in self._new_grades.items()}
                learners.save_grades(session, self._key, grades)
            curve = self._load_curve(session)
        if was_reset:
            self.dropped += here
        elif here:
            self.joined += max(saved.memory.games - base.games, 0)  # An older file has fewer.
        self._adopt(saved._replace(memory=memory), curve)

    def save(self, database: Database) -> None:
        """Do as `sync` does, but only if there is something to store."""
        with self.lock:
            if self._has_unsaved:
                self.sync(database)

    def load(self, session: Session) -> None:
        """Take in what is stored, unless that would drop something that is not yet saved."""
        saved = self._load(session)
        with self.lock:
            if not self._has_unsaved:
                self._adopt(saved, self._load_curve(session))

    def take_news(self) -> list[str]:
        """Return sentences on what other processes did to it since this was last called."""
        name, news = self.learner.name, []
        if self.dropped:
            news.append(say("training.reset_meanwhile", name=name))
        if self.joined:
            news.append(say("training.joined", name=name, games=f"{self.joined:,}"))
        self.dropped = self.joined = 0
        return news

    def reset(self, database: Database) -> None:
        """Forget everything, here and in the file. If that fails, nothing is forgotten."""
        with database.writing() as session:
            learners.reset(session, self._key)
            saved = self._load(session)
        with self.lock:
            self._adopt(saved, {})

    @property
    def _has_unsaved(self) -> bool:
        saved = self._base.memory.games if self._base else 0
        return self.learner.games != saved or bool(self._new_grades)

    def _adopt(self, saved: learners.SavedLearner, curve: Curve) -> None:
        self.learner.load_memory(saved.memory)
        self._base, self.curve, self._new_grades = saved, curve, {}

    def _load(self, session: Session) -> learners.SavedLearner:
        try:
            saved = learners.load(session, self._key)
            self.learner.check(saved.memory)
        except ValueError as error:
            reason = "learner_damaged" if self._is_default else "game_learner_damaged"
            name, game = self.learner.name, self.learner.game.key
            raise DamagedMemory(reason, name=name, game=game) from error
        return saved

    def _load_curve(self, session: Session) -> Curve:
        curve = {}
        for games, text in sorted(learners.load_grades(session, self._key).items()):
            with suppress(ValidationError):  # A point of a chart is not worth a reset.
                curve[games] = self._grades.validate_json(text)
        return curve


@contextmanager
def open_learner(game: Game, name: str) -> Iterator[StoredLearner]:
    """Yield a learner as it was last saved, and save what it has learnt when the block ends."""
    stored = StoredLearner(game, name)
    with closing(Database(data_path(FILE))) as database:
        stored.sync(database)
        try:
            yield stored
        finally:
            stored.save(database)
