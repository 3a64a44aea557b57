"""No finished game changes or vanishes, whatever the player and a lock do."""

import asyncio
from contextlib import ExitStack, suppress
from functools import partial
from random import Random
from types import SimpleNamespace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.helpers import app_at, match_of, played, press, running, sql, store
from tests.storage.helpers import every_match, locked, reading
from ttt_tui.config.settings import Settings
from ttt_tui.errors import TttError
from ttt_tui.storage.archive import Archive
from ttt_tui.storage.history import delete_game, last_unfinished
from ttt_tui.tui.scores import Scores
from ttt_tui.tui.screens.play.local_match import LocalMatch
from ttt_tui.tui.turns import Turns


class Evening(RuleBasedStateMachine):
    """Does with the real archive what the screens do, and remembers each game that ended."""

    def __init__(self):
        super().__init__()
        sql("DELETE FROM moves", "DELETE FROM games")
        self.archive, self.lock, self.finished = Archive(lambda _: None), ExitStack(), {}
        self.open(played(""))

    def open(self, match):
        app = SimpleNamespace(
            archive=self.archive, settings=Settings(), rng=Random(0), bots={}, scores=Scores()
        )
        app.turns = Turns(self.archive.thread, is_afresh=True)
        self.local_match = LocalMatch(app, match)
        self.referee = self.local_match.referee
        self.referee.subscribe(self.note)

    def note(self, match):
        if match.outcome:
            assert self.finished.setdefault(match.id, match.moves) == match.moves

    def read(self, query):
        return asyncio.run(self.archive.read(query))

    @rule(cells=st.lists(st.integers(0, 8), min_size=1, max_size=9, unique=True))
    def move(self, cells):
        for cell in cells:
            with suppress(TttError):
                self.referee.play(cell)

    @rule()
    def undo(self):
        with suppress(TttError):
            self.referee.undo()

    @rule()
    def start_again(self):
        self.open(self.local_match.leave_for_next())

    @rule()
    def leave_and_continue(self):
        match = self.read(last_unfinished)
        assert not match or match.id not in self.finished
        self.open(match or played(""))

    @rule(index=st.integers(0, 3))
    def delete(self, index):
        for match in self.read(every_match)[index:][:1]:
            with suppress(TttError):
                asyncio.run(self.archive.erase(partial(delete_game, game_id=str(match.id))))
                self.finished.pop(match.id, None)

    @rule(is_locked=st.booleans())
    def lock_or_free(self, is_locked):
        self.lock.close()
        if is_locked:
            self.lock.enter_context(locked())

    @invariant()
    def every_read_has_every_finished_game(self):
        self.check(self.read(every_match))

    def check(self, matches):
        assert {each.id: each.moves for each in matches if each.outcome} == self.finished

    def teardown(self):
        self.lock.close()
        assert self.archive.close() is None
        with reading() as session:
            self.check(every_match(session))


def test_moves_undo_continue_deletion_and_a_lock(monkeypatch):
    monkeypatch.setattr("ttt_tui.storage.archive.PATIENCE", 0)
    monkeypatch.setattr("ttt_tui.storage.archive.RETRY_AFTER", 999)  # Only the seed decides.
    store()
    run_state_machine_as_test(Evening, settings=settings(max_examples=25, stateful_step_count=20))


async def test_continue_does_not_offer_a_game_whose_end_is_waiting_to_be_saved(monkeypatch):
    monkeypatch.setattr("ttt_tui.storage.archive.PATIENCE", 0)
    async with running(app_at(mode="pvp")) as pilot:
        await press(pilot, "p", "1", "4")
        await pilot.app.archive.exists()
        with locked():
            await press(pilot, "2", "5", "3")
            assert match_of(pilot).outcome
            await press(pilot, "escape", "c", "9")
    assert sql("SELECT position, winner FROM games") == [("14253", "X")]
