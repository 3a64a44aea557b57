"""Stored games, in real SQLite files."""

import asyncio
import csv
import io
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from uuid import UUID

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import event

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    PATIENCE,
    PEOPLE,
    ROOT,
    TTT,
    app_at,
    board_app,
    match_of,
    played,
    press,
    running,
    sql,
    store,
    ttt,
    ttt_json,
    until,
)
from ttt_tui.errors import IllegalMove, TttError
from ttt_tui.match import Player
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Side
from ttt_tui.storage import history
from ttt_tui.storage.archive import Archive
from ttt_tui.storage.database import Database
from ttt_tui.storage.recording import add_finished
from ttt_tui.storage.tables import REVISION, Base
from ttt_tui.text import explain

FIXTURES = sorted((ROOT / "tests" / "fixtures").glob("history-*.db"))


def kept(archive, match):
    referee = LocalReferee(match)
    archive.track(match)
    referee.subscribe(archive.keep)
    return referee


def play(referee, moves):
    for move in referee.match.game.parse(moves):
        referee.play(move)


@contextmanager
def new_archive(failures=None):
    """Unless a list is given for them, any failure on the archive's thread fails the test."""
    unexpected = []
    with closing(Archive((unexpected if failures is None else failures).append)) as archive:
        yield archive
    assert unexpected == []


def test_a_game_is_stored_as_documented():
    players = Player("Computer", "O", "hard"), Player("Ann", "X")
    with new_archive() as archive:
        archive.keep(played("14253", players=players))
    columns = "game_type, winner, ending, first, x_name, x_opponent, o_name, o_opponent, position"
    assert sql(f"SELECT {columns}, start_ply, assisted FROM games") == [
        ("tictactoe", "O", "line", "O", "Ann", None, "Computer", "hard", "14253", 0, 0)
    ]
    assert sql("SELECT ply, player, row, col FROM moves WHERE ply < 4 ORDER BY id") == [
        (1, "O", 0, 0),
        (2, "X", 1, 0),
        (3, "O", 0, 1),
    ]


@pytest.mark.parametrize("side", Side)
async def test_a_match_comes_back_as_it_went_in(side):
    match = played("4435", CONNECT4, (PEOPLE[1], Player("Zoë", "X", remote=True))).resign(side)
    with new_archive() as archive:
        archive.keep(match)
        assert await archive.read(lambda s: history.find(s, str(match.id)[:5].upper())) == match


def test_undo_deletes_rows_but_a_finished_game_never_changes():
    with new_archive() as archive:
        referee = kept(archive, played(""))
        play(referee, "5")
        referee.undo()
        referee.rematch()
        play(referee, "14253")
        referee.undo()
        referee.undo()
        play(referee, "9")
    assert sql("SELECT position, winner, assisted FROM games ORDER BY created_at") == [
        ("14253", "X", 0),
        ("1429", None, 1),
    ]
    assert sql("SELECT count(*) FROM moves") == [(9,)]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(-2, 8)), max_size=25))
def test_two_that_continue_one_game_both_keep_theirs(home, steps):
    async def story():
        with new_archive() as one, new_archive() as two:
            one.keep(start := played("5"))
            await one.exists()
            archives, referees = (one, two), (kept(one, start), kept(two, start))
            for who, move in steps:
                try:
                    if move < 0:
                        referees[who].undo()
                    else:
                        referees[who].play(move)
                except IllegalMove:
                    continue
                games = await archives[who].read(lambda s: history.latest(s, history.Filter(), 99))
                assert referees[who].match.moves in [(), *(game.moves for game in games)]
                rows = sql(
                    "SELECT row * 3 + col FROM moves JOIN games g ON g.id = game_id "
                    "ORDER BY created_at DESC, g.id DESC, ply"
                )
                assert [cell for (cell,) in rows] == [move for game in games for move in game.moves]
        sql("DELETE FROM moves", "DELETE FROM games")

    asyncio.run(story())


def test_four_writers_share_a_file_from_its_first_use():
    command = [*TTT, "arena", "easy", "easy", "--games", "300", "--record"]
    writers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [writer.wait(PATIENCE) for writer in writers] == [0] * 4
    [(games, plies)] = sql("SELECT count(*), sum(length(position)) FROM games")
    assert (games, sql("SELECT count(*) FROM moves")) == (1200, [(plies,)])


def garble(path):
    path.write_bytes(b"not a database" * 100)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:9000])


def overwrite_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:-4096] + b"\xff" * 4096)


def from_the_future(path):
    sql("UPDATE alembic_version SET version_num = '999'")


def of_another_program(path):
    sql("DROP TABLE alembic_version")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (garble, "database_damaged"),
        (cut_short, "database_damaged"),
        (overwrite_a_page, "database_damaged"),
        (from_the_future, "database_newer"),
        (of_another_program, "database_foreign"),
    ],
)
async def test_a_bad_file_is_named_and_left_alone_and_the_game_goes_on(home, spoil, reason):
    store(played("14253"))
    spoil(path := home / "history.db")
    before = path.read_bytes()
    async with running(board_app(mode="pvp"), (250, 24)) as pilot:
        await pilot.press(*"14253")
        await until(pilot, "Games are not being saved")
        assert match_of(pilot).outcome
    done = ttt("arena", "easy", "easy", "--record")
    assert (done.returncode, done.stderr) == (1, f"error: {explain(TttError(reason, file=path))}\n")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("pragma", "reason"),
    [("query_only = 1", "database_read_only"), ("max_page_count = 1", "database_full")],
)
def test_a_full_or_read_only_disk_is_named_and_nothing_changes(home, pragma, reason):
    # SQLite gives the same errors for these limits as for the disks, which only root could make.
    store(played("14253"))
    with closing(Database(home / "history.db")) as database:
        event.listen(database.engine, "connect", lambda raw, _: raw.execute(f"PRAGMA {pragma}"))
        with pytest.raises(TttError, match=reason), database.writing() as session:
            add_finished(session, [played("14253") for _ in range(200)])
    assert sql("SELECT count(*) FROM games") == [(1,)]


async def test_moves_made_while_the_file_is_locked_are_stored_once_it_is_free(home, monkeypatch):
    monkeypatch.setattr("ttt_tui.storage.archive.PATIENCE", 0)
    store()
    failures = []
    with new_archive(failures) as archive:
        with closing(sqlite3.connect(home / "history.db")) as other:
            other.execute("BEGIN EXCLUSIVE")
            archive.keep(played("14253"))
            await archive.exists()
        assert [failure.reason for failure in failures] == ["database_locked"]
    assert sql("SELECT position FROM games") == [("14253",)]


def test_the_migrations_and_the_models_agree(home):
    config = Config()
    config.set_main_option("script_location", "ttt_tui.storage:migrations")
    assert ScriptDirectory.from_config(config).get_heads() == [REVISION]
    with closing(Database(home / "history.db")) as database, database.reading() as session:
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, Base.metadata) == []


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
def test_a_file_from_each_released_version_opens_whole(home, fixture):
    shutil.copy(fixture, home / "history.db")
    tables = [name for (name,) in sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    before = {name: sql(f"SELECT * FROM {name}") for name in tables if name != "alembic_version"}
    columns = {name: [row[1] for row in sql(f"PRAGMA table_info({name})")] for name in before}
    with closing(Database(home / "history.db")) as database, database.writing() as session:
        matches = history.latest(session, history.Filter(), 1000)
    assert sum(len(match.moves) for match in matches) == len(before["moves"]) > 0
    assert sql("SELECT version_num FROM alembic_version") == [(REVISION,)]
    for name, rows in before.items():
        assert sql(f"SELECT {', '.join(columns[name])} FROM {name}") == rows


def test_history_lists_newest_first():
    store(played("14253"), played("44", CONNECT4))
    games = [json.loads(line) for line in ttt("history", "--json").stdout.splitlines()]
    assert [(g["game"], g["moves"], g["first"], g["winner"]) for g in games] == [
        ("connect4", "44", "X", None),
        ("tictactoe", "14253", "X", "X"),
    ]
    assert ttt_json("history", "--limit", 1) == games[0]
    assert games[1]["id"][:8] in ttt("history").stdout


def test_export_keeps_a_formula_as_text_and_replaces_only_when_forced(home, tmp_path):
    store(played("43", CONNECT4, (Player("=1+1", "X"), Player('Zoë, "B"', "O"))))
    rows = list(csv.DictReader(io.StringIO(ttt("export").stdout)))
    assert [(r["ply"], r["player"], r["row"], r["col"]) for r in rows] == [
        ("1", "X", "5", "3"),
        ("2", "O", "5", "2"),
    ]
    assert (rows[0]["x_name"], rows[0]["o_name"]) == ("'=1+1", 'Zoë, "B"')
    (file := tmp_path / "moves").write_text("precious")
    assert ttt("export", "--output", file).returncode == 2
    assert file.read_text() == "precious"
    assert ttt("export", "--output", file, "--force", "--format", "JSONL").returncode == 0
    assert json.loads(file.read_text("utf-8").splitlines()[0])["x_name"] == "=1+1"
    assert ttt("export", "--output", home / "history.db", "--force").returncode == 2
    assert "cannot be written" in ttt("export", "--output", tmp_path / "no" / "folder").stderr


@pytest.mark.parametrize("command", ["export", "history --json", "history --limit 5000", "stats"])
def test_a_closed_pipe_ends_quietly(command):
    store(*(played("14253") for _ in range(1000)))
    with subprocess.Popen([*TTT, *command.split()], stdout=-1, stderr=-1) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_record_counts_only_the_persons_own_games_from_the_start():
    win, draw, loss = (
        played(moves, players=AGAINST_COMPUTER) for moves in ("14253", "159287364", "142596")
    )
    helped = replace(played("14253", players=AGAINST_COMPUTER), assisted=True)
    from_a_position = replace(played("14253", players=AGAINST_COMPUTER), start_ply=2)
    store(win, draw, loss, helped, from_a_position, played("52134"), played("14253"))
    ttt("arena", "hard", "hard", "--games", 2, "--record")
    stats = ttt_json("stats")["tictactoe"]
    assert stats["record"] == [
        {"opponent": "hard", "assisted": False, "wins": 1, "draws": 1, "losses": 1},
        {"opponent": "hard", "assisted": True, "wins": 1, "draws": 0, "losses": 0},
    ]
    assert stats["streaks"] == {"current_wins": 0, "longest_wins": 1, "longest_unbeaten": 2}
    assert stats["first_player"] == {"wins": 3, "draws": 3, "losses": 1}
    assert stats["lengths"] == {"5": 3, "6": 1, "9": 3}
    assert "hard, with help" in ttt("stats").stdout


def test_replay_needs_a_prefix_that_fits_one_game():
    store(*(replace(played("5"), id=UUID(int=n)) for n in (1, 2)))
    assert "Several games" in ttt("replay", "0").stderr
    assert "No stored game" in ttt("replay", "%").stderr


def test_a_file_that_cannot_be_written_can_still_be_read(home, monkeypatch):
    store(played("14253"))
    monkeypatch.setattr(
        "os.access", lambda *_: False
    )  # Root may write anything, whatever its mode.
    with closing(Database(home / "history.db")) as database:
        with database.reading() as session:
            assert len(history.latest(session, history.Filter(), 9)) == 1
        with pytest.raises(TttError, match="read_only"), database.writing() as session:
            add_finished(session, [played("5")])
        assert [file.name for file in home.iterdir()] == ["history.db"]


@pytest.mark.parametrize(
    "edit",
    [
        "created_at = '2026-01-01 10:00:00'",
        "created_at = 5",
        "o_opponent = 'Hard2'",
        "game_type = 'chess'",
        "x_name = x'ff'",
        "start_ply = 99",
        "winner = 'me'",
    ],
)
async def test_rows_edited_by_hand_break_nothing(edit):
    store(played("14253"), played("5"), played("51"))
    sql(f"UPDATE games SET {edit} WHERE position != '5'")
    async with running(app_at()) as pilot:
        await press(pilot, "y", "down", "down", "escape", "t", "escape", "c")
        assert match_of(pilot).moves[0] == 4
    assert [ttt(*line).returncode for line in (["stats"], ["history"], ["history", "--json"])] == [
        0
    ] * 3


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_an_arena_that_is_told_to_stop_keeps_every_game_that_it_counted():
    store()
    command = [
        *TTT,
        "arena",
        "menace",
        "easy",
        "--learn",
        "--record",
        "--games",
        "9999999",
        "--json",
    ]
    with subprocess.Popen(command, stdout=-1) as arena:
        while sql("SELECT count(*) FROM games") == [(0,)]:
            assert arena.poll() is None
        arena.terminate()
        games = json.loads(arena.stdout.read())["games"]
    assert sql("SELECT count(*) FROM games") == sql("SELECT games FROM learners") == [(games,)]
