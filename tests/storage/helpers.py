"""A used home folder, and quick ways to read it."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

import pytest
from typer.main import get_command

from tests.helpers import ROOT, TICTACTOE, played, sql
from ttt_tui.cli.commands import app
from ttt_tui.errors import TttError
from ttt_tui.files import data_path
from ttt_tui.match import Player
from ttt_tui.progress.standing import puzzle_progress
from ttt_tui.storage.archive import Archive
from ttt_tui.storage.database import Database
from ttt_tui.storage.history import find, list_games
from ttt_tui.storage.puzzles import save_event
from ttt_tui.storage.records import Filter
from ttt_tui.text import explain

WON, LOST, DRAWN = "14253", "142596", "159287364"
ANN = Player("Ann", "X")
COMMAND = get_command(app)
RELEASED = ROOT / "tests" / "fixtures" / "released-home"
"""Made by playing, training, hosting and serving with the first release."""


def against(opponent, moves, **details):
    return replace(played(moves, players=(ANN, Player("Computer", "O", opponent))), **details)


def use_released_home(home):
    shutil.copytree(RELEASED, home, dirs_exist_ok=True)


def run(*arguments):
    """Run a command in this process. Its errors are raised, and `capfd` has its output."""
    return COMMAND.main([str(each) for each in arguments], standalone_mode=False)


def printed(capfd, *arguments):
    capfd.readouterr()
    run(*arguments)
    return capfd.readouterr().out


def refusal(*arguments):
    """The sentence that a command gives in place of a result."""
    with pytest.raises(TttError) as raised:
        run(*arguments)
    return explain(raised.value)


@contextmanager
def reading(file="history.db"):
    with closing(Database(data_path(file))) as database, database.reading() as session:
        yield session


@contextmanager
def new_archive(failures=None, on_recovery=lambda: None):
    """Unless a list is given for them, any failure on the archive's thread fails the test."""
    unexpected = []
    on_failure = (unexpected if failures is None else failures).append
    with closing(Archive(on_failure, on_recovery)) as archive:
        yield archive
    assert unexpected == []


@contextmanager
def locked(file="history.db"):
    """Hold the write lock, as another program might."""
    with closing(sqlite3.connect(data_path(file))) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def every_match(session):
    """The newest first."""
    return [find(session, game.id) for game in list(list_games(session, Filter(), None))]


def games_in_a_copy(path):
    """The games in a copy of the one file, without any log that lies beside it."""
    copy = shutil.copy(path, path.parent.parent / "copy.db")
    with closing(sqlite3.connect(copy)) as connection:
        query = "SELECT position FROM games ORDER BY created_at"
        return [position for (position,) in connection.execute(query)]


def copy_the_games(doublings):
    """Double the rows of `games` again and again. The copies have no rows in `moves`."""
    others = ", ".join(column for _, column, *_ in sql("PRAGMA table_info(games)")[1:])
    sql(*[f"INSERT INTO games SELECT hex(randomblob(16)), {others} FROM games"] * doublings)


def save_puzzle_event(archive, event):
    archive.save(partial(save_event, event=event))


async def progress_in(archive, game=TICTACTOE):
    return await archive.read(partial(puzzle_progress, game=game))
