"""Whatever has happened to a database, reading it gives a result or a sentence."""

import json
import re
import sqlite3
from contextlib import suppress
from functools import partial
from itertools import product
from random import Random

import pytest

from tests.helpers import AGAINST_COMPUTER, TICTACTOE, played, sql, store
from tests.storage.helpers import new_archive, reading, run, save_puzzle_event, use_released_home
from ttt_tui.errors import TttError
from ttt_tui.match import now
from ttt_tui.progress import standing as progress
from ttt_tui.storage import history
from ttt_tui.storage.records import Filter, PuzzleEvent
from ttt_tui.storage.tables import Base
from ttt_tui.summary import local_time, result_of
from ttt_tui.text import explain

LEARNER_PLAYS = ["arena", "menace", "easy", "--games", 1]
WRONG_VALUES = [
    "'x'", "''", "x'ff00'", "CAST(x'ff' AS TEXT)", "-1", "9e999", "1.5", "9223372036854775807",
    "NULL", "'9999-12-31T23:59:59-12:00'", "'0001-01-01'", "'[1, \"a\"]'", "'[/]' || char(27)",
    "'5555'",
]  # fmt: skip


@pytest.fixture
def used(home):
    """The bytes of a small file with something in each table that the commands read."""
    use_released_home(home)
    run("train", "menace", "--games", 1, "--json")
    with new_archive() as archive:
        save_puzzle_event(archive, PuzzleEvent("tictactoe", now(), "wrong", "1459", 1))
    sql(
        "PRAGMA foreign_keys = ON",
        "DELETE FROM games WHERE game_type = 'connect4'",  # They would need the solver.
        "DELETE FROM bags WHERE rowid NOT IN (SELECT min(rowid) FROM bags GROUP BY learner)",
    )
    sql("VACUUM")
    return (home / "history.db").read_bytes()


def query(ask, *arguments):
    with reading() as session:
        ask(session, *arguments)


def read_every_way(home, game_id):
    """Returns the sentences that were given in place of results."""
    export = ["export", "--force", "--output", home / "out"]
    commands = [
        ["history"], ["history", "--json"], ["stats"], ["stats", "--json"], export,
        [*export, "--format", "jsonl", "--analyse"], ["review", game_id],
        ["backup", "--force", home / "out"], LEARNER_PLAYS,
    ]  # fmt: skip
    readers = [partial(run, *command) for command in commands] + [
        partial(query, history.last_unfinished),
        partial(query, progress.profile, TICTACTOE),
        partial(query, progress.puzzle_progress, TICTACTOE),
    ]
    return refusals(*readers)


def refusals(*readers):
    sentences = []
    for read in readers:
        try:
            read()
        except TttError as error:
            sentences.append(explain(error))
    return sentences


def spoil(table, column, value, where):
    with suppress(sqlite3.IntegrityError):
        sql("PRAGMA synchronous = OFF", f"UPDATE {table} SET {column} = {value} WHERE {where}")


def restore(home, data):
    for file in home.glob("history.db*"):
        file.unlink()
    (home / "history.db").write_bytes(data)


@pytest.mark.parametrize(("table", "key"), [("games", "id"), ("moves", "game_id")])
def test_every_wrong_value_in_every_column_of_a_game(home, capfd, table, key):
    edits = list(product(Base.metadata.tables[table].columns.keys(), WRONG_VALUES))
    matches = [played("14253", players=AGAINST_COMPUTER) for _ in range(len(edits) + 1)]
    store(*matches)
    for (column, value), match in zip(edits, matches, strict=False):
        first_row = f"SELECT min(rowid) FROM {table} WHERE {key} = '{match.id}'"
        spoil(table, column, value, f"rowid = ({first_row})")
    sentences = read_every_way(home, matches[-1].id)
    with reading() as session:
        games = list(history.list_games(session, Filter(), None))
        for game in games:  # The list and the game itself give one answer.
            refused = refusals(partial(history.find, session, game.id))
            assert bool(refused) == game.damaged, game
            sentences += refused
    assert all(local_time(game) and result_of(game) for game in games)
    assert all(re.search("(?i)damaged|No stored game|Several games", each) for each in sentences)
    assert sentences
    assert str(matches[-1].id) in capfd.readouterr().out


@pytest.mark.parametrize("table", ["learners", "bags", "grades", "puzzle_events"])
def test_wrong_values_in_the_other_tables(home, used, table):
    rng = Random(1)
    for column in Base.metadata.tables[table].columns:
        for value in ("'x'", *rng.sample(WRONG_VALUES, 2)):
            restore(home, used)
            spoil(table, column.name, value, "true")
            if table == "puzzle_events":
                sentences = refusals(partial(query, progress.puzzle_progress, TICTACTOE))
            else:
                sentences = refusals(partial(run, *LEARNER_PLAYS))
            assert all("damaged" in sentence for sentence in sentences)


def test_wrong_bytes_anywhere(home, used):
    rng, [(game_id,)] = Random(2), sql("SELECT min(id) FROM games")
    in_use = [at for at, byte in enumerate(used) if byte]
    refused = 0
    for _ in range(16):
        data = bytearray(used)
        for at in rng.sample(in_use, rng.choice([1, 3, 30])):
            data[at] = rng.choice([0, 0xFF, rng.randrange(256)])
        restore(home, data)
        refused += bool(read_every_way(home, game_id))
    assert refused > 3


def test_a_bad_byte_in_the_schema_is_damage(home, used):
    restore(home, used.replace(b"CREATE TABLE moves", b"CREATE T\xe9BLE moves"))
    sentences = read_every_way(home, "0")
    assert set(sentences) == {explain(TttError("database_damaged", file=home / "history.db"))}


@pytest.mark.parametrize(
    "edit",
    [
        "created_at = '9999-12-31T23:59:59-12:00'",
        "position = x'3135'",
        "position = '55555'",
        "position = '555555', move_count = 6",
        "winner = 'me'",
        "winner = 'O'",
    ],
)
def test_a_damaged_game_is_named_and_the_others_are_given(home, capfd, edit):
    store(played("14253"), played("142596"))
    sql(f"UPDATE games SET {edit} WHERE position = '14253'")
    run("history")
    assert capfd.readouterr().out.count("Damaged") == 1
    printed = []
    for command in (
        ["history", "--json"],
        ["stats", "--json"],
        ["export"],
        ["export", "--analyse"],
    ):
        with pytest.raises(TttError, match="games_left_out"):
            run(*command)
        printed.append(capfd.readouterr().out)
    assert json.loads(printed[0])["moves"] == "142596"
    assert json.loads(printed[1])["tictactoe"]["lengths"] == {"6": 1}
    assert [len(each.splitlines()) for each in printed[2:]] == [1 + 6, 1 + 6]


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
    ("harm", "reason"),
    [
        (garble, "database_damaged"),
        (cut_short, "database_damaged"),
        (overwrite_a_page, "database_damaged"),
        (from_the_future, "database_newer"),
        (of_another_program, "database_foreign"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(home, harm, reason):
    store(played("14253"))
    harm(path := home / "history.db")
    before, failures = path.read_bytes(), []
    with new_archive(failures) as archive:
        archive.save_match(played("5"))
    assert [failure.reason for failure in failures] == [reason]
    with pytest.raises(TttError, match=reason):
        run("arena", "easy", "easy", "--record")
    assert path.read_bytes() == before
