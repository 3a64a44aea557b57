"""The promises under "Safety" in docs/programmers/database.md hold for all that the app stores.

test_leaving.py has the ways out, and test_damage.py the spoilt rows.
"""

import asyncio
import os
import shutil
import sys
from contextlib import contextmanager
from functools import partial
from threading import Event
from unittest.mock import Mock
from uuid import uuid4

import pytest
from sqlalchemy import text

from tests.helpers import PATIENCE, TICTACTOE, played, sql, store
from tests.storage.helpers import (
    WON,
    against,
    games_in_a_copy,
    locked,
    new_archive,
    run,
    save_puzzle_event,
)
from ttt_tui.errors import TttError
from ttt_tui.files import data_path
from ttt_tui.learning.opponent import LearningOpponent
from ttt_tui.learning.stored import StoredLearner
from ttt_tui.match import now
from ttt_tui.progress.reviewing import recent_play
from ttt_tui.progress.standing import standing
from ttt_tui.storage import connections, database
from ttt_tui.storage.history import count, delete_game
from ttt_tui.storage.lessons import save_finished
from ttt_tui.storage.records import PuzzleEvent

moves_an_open_file = pytest.mark.skipif(
    sys.platform == "win32", reason="only POSIX can move or delete an open file"
)


def save_a_game(archive):
    archive.save_match(played(WON))


def save_a_puzzle(archive):
    save_puzzle_event(archive, PuzzleEvent("tictactoe", now(), "solved", "1459"))


def finish_a_lesson(archive):
    archive.save(
        partial(save_finished, game=TICTACTOE, lesson=str(uuid4()))
    )  # Each lesson is stored only once.


def teach_a_learner(archive):
    stored = StoredLearner(TICTACTOE, "menace")
    stored.learner.study(against("menace", WON))
    archive.keep_trying(stored.save)


KINDS = {
    save_a_game: "SELECT count(*) FROM games",
    save_a_puzzle: "SELECT count(*) FROM puzzle_events",
    finish_a_lesson: "SELECT count(*) FROM lessons",
    teach_a_learner: "SELECT total(games) FROM learners",
}
every_kind = pytest.mark.parametrize("save", KINDS)


def how_many(save, file="history.db"):
    return sql(KINDS[save], file=file)[0][0]


@pytest.fixture(autouse=True)
def empty_history(monkeypatch, home):
    monkeypatch.setattr("ttt_tui.storage.archive.PATIENCE", 0)
    store()


@contextmanager
def damaged():
    file = data_path("history.db")
    good = file.read_bytes()
    file.write_bytes(spoilt := good[:-4096] + b"\xff" * 4096)
    yield
    assert file.read_bytes() == spoilt
    file.write_bytes(good)


@contextmanager
def newer():
    sql("UPDATE alembic_version SET version_num = version_num + 1")
    yield
    sql("UPDATE alembic_version SET version_num = version_num - 1")


@contextmanager
def full():
    """SQLite gives the same error for this limit as for a disk, which only root could fill."""

    def connect(*arguments):
        connection = connections.connect(*arguments)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    sql("CREATE TABLE ballast (data)")
    for table in ("games", "puzzle_events", "lessons", "learners"):  # Any new row needs a page.
        grow = "INSERT INTO ballast VALUES (zeroblob(99999))"
        sql(f"CREATE TRIGGER grow_{table} AFTER INSERT ON {table} BEGIN {grow}; END")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "connect", connect)
        yield


@contextmanager
def read_only():
    with pytest.MonkeyPatch.context() as patch:  # Root may write whatever the mode says.
        patch.setattr("os.access", lambda _, wanted: wanted != os.W_OK)
        yield


@every_kind
@pytest.mark.parametrize("obstacle", [locked, damaged, newer, full, read_only])
def test_a_save_that_fails_says_why_and_is_done_on_leaving(save, obstacle):
    failures = []
    with new_archive(failures) as archive:
        with obstacle():
            save(archive)
            lost = archive.close()
        assert [each.reason for each in (*failures, lost)] == [f"database_{obstacle.__name__}"] * 2
        assert (how_many(save), archive.close(), how_many(save)) == (0, None, 1)


@every_kind
async def test_a_save_that_fails_is_tried_again_by_itself(save, monkeypatch):
    monkeypatch.setattr("ttt_tui.storage.archive.RETRY_AFTER", 0.01)
    failures, recovered = [], Event()
    with new_archive(failures, recovered.set) as archive:
        with locked():
            save(archive)
            await archive.exists()
            assert not recovered.is_set()
        assert await asyncio.to_thread(recovered.wait, PATIENCE)
        assert how_many(save) == 1
    assert [failure.reason for failure in failures] == ["database_locked"]


@every_kind
async def test_what_waits_goes_into_a_new_file_once_a_damaged_one_is_moved_away(home, save):
    file = home / "history.db"
    file.write_bytes(b"not a database" * 100)
    with new_archive([]) as archive:
        save(archive)
        await archive.exists()
        file.rename(home / "damaged.db")
    assert how_many(save) == 1


@every_kind
@pytest.mark.parametrize(
    "put_back",
    [
        shutil.copyfile,
        *(pytest.param(each, marks=moves_an_open_file) for each in (None, os.replace)),
    ],
)
async def test_saves_go_on_when_the_file_is_moved_away_or_replaced(home, save, put_back):
    file = home / "history.db"
    empty = shutil.copy(file, home / "empty.db")
    with new_archive() as archive:
        for _ in range(2):
            save(archive)
        await archive.read(partial(standing, game=TICTACTOE))
        if put_back:
            put_back(empty, file)
        else:
            file.rename(home / "old.db")
            assert how_many(save, "old.db") == 2
        save(archive)
    assert (how_many(save), sql("PRAGMA integrity_check")) == (1, [("ok",)])


@moves_an_open_file
async def test_a_game_in_play_is_stored_whole_after_the_file_is_deleted(home):
    with new_archive() as archive:
        archive.save_match(match := played("14"))
        await archive.exists()
        (home / "history.db").unlink()
        archive.save_match(match.play(match.position.turn, 8), match)
    assert sql("SELECT position, (SELECT count(*) FROM moves) FROM games") == [("149", 3)]


@every_kind
async def test_each_save_is_committed_at_once_and_adds_to_the_other_windows(save):
    with new_archive() as one, new_archive() as two:
        for saves, archive in enumerate([one, two, one], 1):
            save(archive)
            await archive.exists()
            assert how_many(save) == saves


@every_kind
async def test_after_leaving_the_one_file_holds_it_though_another_window_is_open(home, save):
    with new_archive() as other:
        await other.read(partial(standing, game=TICTACTOE))
        with new_archive() as archive:
            save(archive)
        games_in_a_copy(home / "history.db")
    assert how_many(save, home.parent / "copy.db") == 1


@every_kind
async def test_nothing_is_written_to_a_file_that_a_newer_version_migrates_meanwhile(save):
    failures = []
    with new_archive(failures) as archive:
        save(archive)
        await archive.exists()
        with newer():
            save(archive)
            await archive.exists()
            assert ([each.reason for each in failures], how_many(save)) == (["database_newer"], 1)


@every_kind
def test_a_backup_has_it(tmp_path, save):
    with new_archive() as archive:
        save(archive)
    run("backup", backup := tmp_path / "backup.db")
    assert how_many(save, backup) == 1


def test_a_backup_with_games_is_replaced_by_any_history_but_one_with_none(tmp_path):
    store(played("14"))
    run("backup", backup := tmp_path / "backup.db")
    sql("DELETE FROM games")
    with pytest.raises(TttError, match="backup_would_lose"):
        run("backup", backup, "--force")
    store(*(played(WON) for _ in range(20)))
    run("backup", backup, "--force")
    assert how_many(save_a_game, backup) == 20


async def test_every_read_sees_what_is_waiting():
    with new_archive([]) as archive, locked():
        for save in (save_a_game, save_a_puzzle, finish_a_lesson):
            save(archive)
            assert await archive.read(lambda s, save=save: s.scalar(text(KINDS[save]))) == 1
            assert how_many(save) == 0


async def test_the_file_is_opened_and_its_drive_asked_about_only_once(monkeypatch):
    connections.journal_mode.cache_clear()
    monkeypatch.setattr(database, "connect", connect := Mock(wraps=connections.connect))
    monkeypatch.setattr("psutil.disk_partitions", drives := Mock(return_value=[]))
    with new_archive() as archive:
        for _ in range(5):
            save_a_game(archive)
            await archive.read(count)
        assert games_in_a_copy(data_path("history.db")) == [WON] * 5
    assert (connect.call_count, drives.call_count) == (1, sys.platform != "win32")


async def test_an_unsaved_review_is_no_loss():
    store(against("easy", WON))
    with new_archive([]) as archive, locked():
        async for _ in recent_play(archive, TICTACTOE):
            pass
        assert (archive.close(), sql("SELECT * FROM reviews")) == (None, [])


@pytest.mark.parametrize(("moves", "is_lost"), [("14", False), (WON, True)])
def test_a_learner_that_cannot_be_loaded_is_a_loss_only_if_it_has_learnt(moves, is_lost):
    with new_archive(failures := []) as archive, newer():
        LearningOpponent(TICTACTOE, "menace", archive, lambda: True).follow(
            against("menace", moves)
        )
        assert (bool(archive.close()), len(failures)) == (is_lost, 1)


async def test_a_review_waits_for_a_lock_too_unless_its_game_is_deleted():
    store(against("easy", WON), deleted := against("easy", "142596"))
    with new_archive([]) as archive:
        with locked() as other:
            async for _ in recent_play(archive, TICTACTOE):
                await archive.exists()
            other.execute("DELETE FROM games WHERE id = ?", [str(deleted.id)])
            other.commit()
        assert archive.close() is None
    assert sql("SELECT position FROM reviews") == [(WON,)]


async def test_a_deleted_game_is_not_brought_back_by_a_save_that_was_waiting():
    with new_archive([]) as archive:
        archive.save_match(match := played("14"))
        await archive.exists()
        with locked():
            archive.save_match(match.play(match.position.turn, 8), match)
            await archive.exists()
        await archive.erase(partial(delete_game, game_id=str(match.id)))
    assert how_many(save_a_game) == 0


def test_a_save_that_can_never_work_holds_up_no_other():
    failures = []
    with new_archive(failures) as archive:
        archive.keep_trying(lambda _: 1 / 0)
        save_a_game(archive)
        assert "ZeroDivisionError" in archive.close().details["cause"]
    assert (len(failures), how_many(save_a_game)) == (1, 1)
