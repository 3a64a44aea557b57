"""No puzzle result is lost, whatever two windows, a lock and a restart do."""

from collections import Counter
from contextlib import ExitStack
from datetime import date
from random import Random
from threading import Event

import pytest

from tests.coach.plain import answer
from tests.helpers import CONNECT4, TICTACTOE, sql, store
from tests.storage.helpers import locked, new_archive, progress_in, save_puzzle_event
from ttt_tui.match import now
from ttt_tui.practice.puzzle_run import PuzzleRun
from ttt_tui.storage.archive import Archive
from ttt_tui.storage.records import PuzzleEvent, stamp

DAYS = [date(2027, 1, day) for day in (1, 2, 3)]


class Window:
    """Does what the puzzle screen does, and lists each event that it was asked to store."""

    def __init__(self, rng):
        self.rng, self.events = rng, []
        self.archive = Archive(lambda _: None)

    def save(self, event):
        self.events.append(event)
        save_puzzle_event(self.archive, event)

    async def open_puzzles(self):
        self.run = PuzzleRun(TICTACTOE, self.rng, self.save, self.rng.choice([None, *DAYS]))
        await self.next_puzzle()

    async def next_puzzle(self):
        self.run.attempt = None
        self.run.progress = await progress_in(self.archive, TICTACTOE)
        for event in self.events:  # It knows its own solves, even those that wait for a lock.
            if event.daily and event.kind == "solved":
                assert self.run.progress.daily_results[event.daily].solved
        self.run.begin(self.run.find(Event()))

    async def solve(self):
        while (attempt := self.run.attempt).state != "solved":
            if attempt.awaits_player:
                answer(self.run, attempt.analysis.best[0].move)
            else:
                self.run.advance(attempt.continued(TICTACTOE, Event()))
        await self.next_puzzle()

    async def go_wrong(self):
        answer(self.run, min(self.run.attempt.analysis.options, key=lambda each: each.chance).move)

    async def skip(self):
        self.run.concede()
        await self.next_puzzle()

    async def pick_level(self):
        self.run.pick_level(self.rng.randint(1, 2))
        await self.next_puzzle()

    async def restart(self):
        assert self.archive.close() is None
        self.archive = Archive(lambda _: None)
        await self.open_puzzles()


def streaks_in(rows):
    """The current and the best streak, counted afresh from the stored rows."""
    firsts = {("solved", 0): "+", ("wrong", 1): " ", ("conceded", 1): " "}
    runs = "".join(firsts.get((kind, tries), "") for _, kind, tries, day in rows if not day)
    return len(runs.split(" ")[-1]), max(map(len, runs.split(" ")))


@pytest.mark.parametrize("seed", range(6))
async def test_two_windows_lose_nothing_through_locks_and_restarts(seed, monkeypatch):
    monkeypatch.setattr("ttt_tui.storage.archive.PATIENCE", 0)
    monkeypatch.setattr("ttt_tui.storage.archive.RETRY_AFTER", 999)  # Only the seed decides.
    store()
    rng = Random(seed)
    windows = Window(rng), Window(rng)
    for window in windows:
        await window.open_puzzles()
    steps = [*[Window.solve] * 3, Window.go_wrong, Window.skip, Window.pick_level]
    with ExitStack() as lock:
        for _ in range(60):
            window, step = rng.choice(windows), rng.choice([*steps, Window.open_puzzles])
            if rng.random() < 0.3:
                lock.close()
                if rng.random() < 0.5:
                    lock.enter_context(locked())
                elif rng.random() < 0.5:
                    step = Window.restart
            await step(window)
            await window.archive.exists()
    assert [window.archive.close() for window in windows] == [None, None]

    rows = sql("SELECT created_at, kind, wrong_tries, daily FROM puzzle_events ORDER BY id")
    given = [
        [(stamp(e.created_at), e.kind, e.wrong_tries, e.daily and str(e.daily)) for e in events]
        for events in (window.events for window in windows)
    ]
    assert Counter(rows) == Counter(given[0] + given[1])
    assert [[row for row in rows if row in own] for own in given] == given
    with new_archive() as archive:
        progress = await progress_in(archive, TICTACTOE)
    assert (progress.streak, progress.best) == streaks_in(rows)
    solved = {str(day) for day, result in progress.daily_results.items() if result.solved}
    assert solved == {day for _, kind, _, day in rows if day and kind == "solved"}


async def test_each_window_takes_in_the_others_events_once_and_each_game_has_its_own():
    with new_archive() as one, new_archive() as two:
        for streak, (writer, reader) in enumerate([(one, two), (two, one), (one, one)], 1):
            save_puzzle_event(writer, PuzzleEvent("tictactoe", now(), "solved", "1459"))
            await writer.exists()
            assert (await progress_in(reader, TICTACTOE)).streak == streak
        assert (await progress_in(one, CONNECT4)).streak == 0


@pytest.mark.parametrize("damage", ["kind = 'x'", "wrong_tries = 'x'", "daily = x'ff'"])
async def test_a_spoilt_row_costs_only_itself(damage):
    with new_archive() as archive:
        for _ in range(3):
            save_puzzle_event(archive, PuzzleEvent("tictactoe", now(), "solved", "1459"))
        await archive.exists()
        sql(f"UPDATE puzzle_events SET {damage} WHERE id = 2")
        assert (await progress_in(archive, TICTACTOE)).streak == 2


@pytest.mark.parametrize("position", ["55", "x", "14253"])
def test_a_missed_puzzle_that_was_edited_into_nonsense_is_passed_over(position):
    run = PuzzleRun(TICTACTOE, Random(0), lambda _: None)
    run.progress = run.progress._replace(missed=(position, "1459"))
    for _ in range(5):
        run.progress = run.progress._replace(dealt=None)
        run.begin(run.find(Event()))
    assert (run.attempt.puzzle.source, run.attempt.moves) == ("missed", (0, 3, 4, 8))


async def test_events_are_read_afresh_when_another_file_has_taken_the_place_of_the_first():
    with new_archive() as archive:
        for count in 3, 1:
            for _ in range(count):
                save_puzzle_event(archive, PuzzleEvent("tictactoe", now(), "solved", "1459"))
            assert (await progress_in(archive, TICTACTOE)).streak == count
            sql("DELETE FROM puzzle_events")
