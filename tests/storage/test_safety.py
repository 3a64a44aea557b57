"""Locks, full and read-only disks, network folders and backups."""

import asyncio
import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from functools import partial
from threading import Event
from types import SimpleNamespace

import pytest
from sqlalchemy import event, text

from tests.helpers import PATIENCE, TTT, played, sql, store
from tests.storage.helpers import (
    games_in_a_copy,
    locked,
    new_archive,
    reading,
    refusal,
    run,
    use_released_home,
)
from ttt_tui.errors import TttError
from ttt_tui.files import read_toml, update_toml
from ttt_tui.storage import connections, history
from ttt_tui.storage.database import Database
from ttt_tui.storage.recording import add_finished

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and limits")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("ttt_tui.storage.archive.PATIENCE", 0)


def test_the_one_file_holds_everything_though_another_program_has_it_open(home):
    store()
    with closing(sqlite3.connect(home / "history.db")) as other:
        other.execute("SELECT * FROM games").fetchall()
        with new_archive() as archive:
            archive.save_match(played("14253"))
        assert games_in_a_copy(home / "history.db") == ["14253"]


async def test_a_deletion_that_did_not_happen_raises_and_is_not_done_later():
    store(match := played("14253"))
    with new_archive() as archive, locked(), pytest.raises(TttError, match="locked"):
        await archive.erase(partial(history.delete_game, game_id=str(match.id)))
    assert sql("SELECT count(*) FROM games") == [(1,)]


async def test_a_query_stops_when_its_reader_is_cancelled():
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
    started = Event()

    def query(session):
        started.set()
        session.scalar(text(endless))

    with new_archive() as archive:
        reader = asyncio.create_task(archive.read(query))
        await asyncio.to_thread(started.wait, PATIENCE)
        reader.cancel()
        assert await asyncio.wait_for(archive.read(history.count), PATIENCE) == 0


async def test_a_read_only_file_is_read_and_is_written_once_it_can_be(home, monkeypatch):
    use_released_home(home)
    before, failures, recovered = sorted(home.iterdir()), [], Event()
    with new_archive(failures, recovered.set) as archive:
        with monkeypatch.context() as patch:
            # Root may write whatever the mode says.
            patch.setattr("os.access", lambda _, wanted: wanted != os.W_OK)
            archive.save_match(played("5"))
            assert await archive.read(history.count) == 13
        assert sorted(home.iterdir()) == before
        archive.save_match(played("51"))
        assert await archive.read(history.count) == 14
    assert [failure.reason for failure in failures] == ["database_read_only"]
    assert recovered.is_set()


def test_a_full_disk_is_named_and_nothing_changes(home):
    store(played("14253"))
    with closing(Database(home / "history.db")) as database:
        # SQLite gives the same error for this limit as for the disk, which only root could fill.
        limit = "PRAGMA max_page_count = 1"
        event.listen(database.engine, "connect", lambda raw, _: raw.execute(limit))
        with pytest.raises(TttError, match="database_full"), database.writing() as session:
            add_finished(session, [played("14253") for _ in range(200)])
    assert sql("SELECT count(*) FROM games") == [(1,)]


@posix_only
@pytest.mark.parametrize("migrated", [True, False])
def test_reading_needs_no_room_on_the_disk(home, migrated):
    use_released_home(home)
    if migrated:
        store()
    command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *TTT, "history", "--json"]
    done = subprocess.run(command, capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (0, b"", 12)


@posix_only
@pytest.mark.parametrize(
    ("kind", "options", "journal"),
    [("ext4", "rw", "wal"), ("nfs4", "rw", "delete")],
)
def test_commits_are_durable_and_a_network_folder_has_no_log(
    home, monkeypatch, kind, options, journal
):
    use_released_home(home)
    disks = [
        SimpleNamespace(mountpoint=home.anchor, fstype="ext4", opts="rw"),
        SimpleNamespace(mountpoint=str(home.resolve()), fstype=kind, opts=options),
    ]
    monkeypatch.setattr("psutil.disk_partitions", lambda _: disks)
    store(played("5"))
    with reading() as session:
        names = "journal_mode", "synchronous", "fullfsync"
        assert [session.scalar(text(f"PRAGMA {name}")) for name in names] == [journal, 3, 1]


async def test_a_backup_is_whole_while_a_game_is_being_played(home, tmp_path):
    backup = tmp_path / "backups" / "games.db"
    backup.parent.mkdir()
    with new_archive() as archive:
        archive.save_match(played("14253"))
        await archive.exists()
        with locked() as writer:
            writer.execute("DELETE FROM games")
            run("backup", backup)
    assert list(backup.parent.iterdir()) == [backup]
    assert games_in_a_copy(backup) == ["14253"]


def test_a_backup_replaces_nothing_that_matters(home, tmp_path):
    with pytest.raises(TttError, match="file_unreadable"):
        run("backup", backup := tmp_path / "games.db")
    store(played("14253"))
    run("backup", backup)
    good, database = backup.read_bytes(), home / "history.db"
    with pytest.raises(TttError, match="output_exists"):
        run("backup", backup)
    for own in ("history.db", "history.db-wal", "server.db"):
        with pytest.raises(TttError, match="output_is_database"):
            run("backup", home / own, "--force")
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(TttError, match="database_damaged"):
        run("backup", backup, "--force")
    database.write_bytes(b"")
    with pytest.raises(TttError, match="database_foreign"):
        run("backup", backup, "--force")
    assert backup.read_bytes() == good


def test_a_backup_needs_no_room_on_the_disk_that_it_copies_from(home, tmp_path, monkeypatch):
    def connect(path, *arguments):
        if path.parent == home:  # SQLite cannot make the index of the write-ahead log.
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
            raise error
        return connections.connect(path, *arguments)

    store(played("14253"))
    monkeypatch.setattr("ttt_tui.storage.backup.connect", connect)
    run("backup", backup := tmp_path / "games.db")
    assert sql("SELECT position FROM games", file=backup) == [("14253",)]


@pytest.mark.parametrize("old", [b"", b"no database" * 99])
def test_a_backup_may_replace_a_file_that_is_no_backup(tmp_path, old):
    store()
    (backup := tmp_path / "games.db").write_bytes(old)
    run("backup", backup, "--force")
    assert sql("SELECT position FROM games", file=backup) == []


@pytest.mark.parametrize("command", [["backup"], ["export", "--output"]])
def test_a_database_that_is_in_use_is_not_replaced(home, command):
    store(played("5"))
    with closing(Database(file := home / "club.db")) as served:
        with served.writing() as session:
            add_finished(session, [played("14253")])
        with pytest.raises(TttError, match="output_is_database"):
            run(*command, file, "--force")
    assert games_in_a_copy(file) == ["14253"]


@posix_only
def test_a_read_only_file_is_left_alone_and_any_other_keeps_its_mode(home):
    (file := home / "settings.toml").write_text("a = 1\n")
    file.chmod(0o444)
    with pytest.raises(TttError, match="Permission denied"):
        update_toml(file, {"a": 2})
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("a = 1\n", 0o444)
    file.chmod(0o640)
    update_toml(file, {"a": 2})
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("a = 2\n", 0o640)
    update_toml(file, {"a": 3}, private=True)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@posix_only
def test_odd_arguments_get_a_sentence(tmp_path):
    (loop := tmp_path / "loop").symlink_to(loop)
    for command, cause in [
        (["export", "--output", loop], "symbolic links"),
        (["history", "--database", loop], "symbolic links"),
        (["stats", "--database", tmp_path], "not a regular file"),
        (["export", "--database", tmp_path / "missing"], "No such file"),
    ]:
        assert cause in refusal(*command)
    assert "No stored game" in refusal("replay", os.fsdecode(b"\xff"))


def test_settings_that_cannot_be_saved_are_never_read_in_silence(home):
    (file := home / "settings.toml").write_text('\ufeff\ufeffmode = "pvp"', "utf-8")
    for use in read_toml, partial(update_toml, changes={"mode": "cvc"}):
        with pytest.raises(TttError, match="file_syntax"):
            use(file)
