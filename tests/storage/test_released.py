"""All that the first release stored opens whole."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from tests.helpers import CONNECT4, TICTACTOE, sql
from tests.storage.helpers import (
    RELEASED,
    every_match,
    new_archive,
    reading,
    run,
    use_released_home,
)
from ttt_tui.config.settings import load_settings
from ttt_tui.online.client.seats import load_seats
from ttt_tui.progress.standing import standing
from ttt_tui.rules import name_of
from ttt_tui.storage import history
from ttt_tui.storage.history import last_unfinished
from ttt_tui.storage.records import Filter
from ttt_tui.storage.tables import REVISION, Base
from ttt_tui.text import catalogue, say

PRINTED = RELEASED.with_name("released-output")
"""What that release printed for that folder."""
DATABASES = ["history.db", "hosted.db", "server.db"]


@pytest.fixture(autouse=True)
def released(home):
    use_released_home(home)


def test_the_migrations_and_the_models_agree():
    config = Config()
    config.set_main_option("script_location", "ttt_tui.storage:migrations")
    assert ScriptDirectory.from_config(config).get_heads() == [REVISION]
    for file in ("history.db", "new.db"):
        with reading(file) as session:
            context = MigrationContext.configure(session.connection())
            assert compare_metadata(context, Base.metadata) == []


@pytest.mark.parametrize("file", DATABASES)
def test_every_row_is_kept(file):
    queries = [
        f"SELECT {', '.join(row[1] for row in sql(f'PRAGMA table_info({table})', file=file))}"
        f" FROM {table}"
        for table in ("games", "moves", "learners", "bags", "rooms")
    ]
    before = [sql(query, file=file) for query in queries]
    with reading(file) as session:
        matches = every_match(session)
        listed = list(history.list_games(session, Filter(), None))
    assert len(matches) == len(before[0]) > 0
    assert [game.ply for game in listed] == [len(match.moves) for match in matches]
    assert sql("SELECT version_num FROM alembic_version", file=file) == [(REVISION,)]
    # An invitation that was withdrawn is no longer a win for nobody.
    before[0] = [
        (*row[:4], None, None, *row[6:]) if (row[5], row[-1]) == ("resigned", "") else row
        for row in before[0]
    ]
    assert [sql(query, file=file) for query in queries] == before
    assert sql("SELECT count(*) FROM rooms WHERE called_off", file=file) == [(file == "server.db",)]


def test_the_commands_print_what_they_did(capfd):
    run("export")
    assert capfd.readouterr().out == (PRINTED / "export.csv").read_text("utf-8")
    run("stats", "--json")
    stats = json.loads(capfd.readouterr().out)
    assert all(each.pop("rating") > 0 < each.pop("rating_margin") for each in stats.values())
    assert stats == json.loads((PRINTED / "stats.json").read_bytes())
    run("history", "--json")
    then = map(json.loads, (PRINTED / "history.jsonl").read_bytes().splitlines())
    now = map(json.loads, capfd.readouterr().out.splitlines())
    assert list(now) == [game | {"ply": len(game["moves"]), "forfeit": None} for game in then]


@pytest.mark.parametrize(("learner", "games"), [("learner", 3000), ("menace", 300)])
def test_the_learners_go_on_from_where_they_were(learner, games):
    run("train", learner, "--games", 10, "--json")
    assert sql(f"SELECT games FROM learners WHERE name = '{learner}'") == [(games + 10,)]


def test_settings_messages_and_seats_are_read():
    settings, problems = load_settings()
    assert (settings.game, settings.names, problems) == ("connect4", ("Zoë", "Bob"), [])
    assert catalogue().problems == []
    assert say("result.defeat", winner="Zoë", loser="Bob") == "Zoë bat Bob."
    assert [seat.mark for seat in load_seats()] == ["O", "X"]


async def test_old_games_are_continued_and_rated():
    with new_archive() as archive:
        assert name_of(*(await archive.read(last_unfinished)).moves) == "2355"
        noughts, discs = (
            await archive.read(partial(standing, game=TICTACTOE)),
            await archive.read(partial(standing, game=CONNECT4)),
        )
    assert (noughts.games, noughts.beaten) == (5, {"easy", "normal", "hard"})
    assert (discs.games, discs.beaten) == (2, {"normal"})
    assert noughts.rating > TICTACTOE.ladder[0].rating


def test_files_that_are_migrated_at_once_are_all_whole(home):
    def open_it(file):
        with reading(file) as session:
            return history.count(session)

    files = DATABASES + [f"new-{n}.db" for n in range(5)]
    with ThreadPoolExecutor(len(files)) as threads:
        assert list(threads.map(open_it, files)) == [12, 1, 3, 0, 0, 0, 0, 0]
    for file in files:
        with closing(sqlite3.connect(home / file)) as connection:
            tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            assert {name for (name,) in tables} == {*Base.metadata.tables, "alembic_version"}


def test_another_programs_file_is_read_and_left_as_it_is(home, capfd):
    before = {file.name: file.read_bytes() for file in home.iterdir()}
    run("history", "--json", "--database", home / "server.db")
    games = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    assert [(game["moves"], game["ply"]) for game in games] == [("43", 2), ("", 0), ("14253", 5)]
    run("stats", "--json", "--database", home / "server.db")
    assert json.loads(capfd.readouterr().out)["tictactoe"]["lengths"] == {"5": 1}
    run("export", "--database", home / "server.db")
    assert len(capfd.readouterr().out.splitlines()) == 1 + 7
    assert {file.name: file.read_bytes() for file in home.iterdir()} == before
