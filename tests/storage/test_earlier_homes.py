"""A home that was used with an earlier version opens whole.

Each archive in fixtures/homes/ was made by playing, training, solving puzzles and hosting with that
version (commits 5629f11, d960ecd and c071ab6). Beside the home is what it printed for that.
Its messages.toml has every message of that version, "translated" by putting ¡ in front.
"""

import json
import shutil
import tomllib
from datetime import date
from functools import partial

import pytest

from tests.helpers import CONNECT4, ROOT, TICTACTOE, sql
from tests.storage.helpers import every_match, new_archive, printed, progress_in, reading
from ttt_tui.config.settings import load_settings
from ttt_tui.learning.stored import open_learner
from ttt_tui.online.client.seats import load_seats
from ttt_tui.rules import name_of
from ttt_tui.storage.history import last_unfinished
from ttt_tui.storage.lessons import finished_lessons
from ttt_tui.storage.served import load_room
from ttt_tui.text import built_in_path, catalogue, explain

every_version = pytest.mark.parametrize("version", ["0.1.0", "0.2.0", "0.3.0"])


def keys_in(path):
    tables = tomllib.loads(path.read_text("utf-8"))
    return {f"{table}.{key}" for table, messages in tables.items() for key in messages}


@pytest.fixture(autouse=True)
def unpacked(home, version):
    shutil.unpack_archive(ROOT / "tests" / "fixtures" / "homes" / f"{version}.zip", home.parent)


@every_version
async def test_games(home, capfd):
    assert printed(capfd, "export") == (home.parent / "export.csv").read_text("utf-8")
    then = map(json.loads, (home.parent / "history.jsonl").read_bytes().splitlines())
    now = map(json.loads, printed(capfd, "history", "--json").splitlines())
    for old, new in zip(then, now, strict=True):
        assert old.items() <= new.items()
    with reading() as session:
        assert len(every_match(session)) >= 6
    with new_archive() as archive:
        assert name_of(*(await archive.read(last_unfinished)).moves) == "51"


@every_version
def test_learners(version):
    learners = {(TICTACTOE, "menace"): 30, (TICTACTOE, "learner"): 40}
    learners |= {(CONNECT4, "learner"): 20} if version != "0.1.0" else {}
    bags = sql("SELECT * FROM bags")
    for (game, name), games in learners.items():
        with open_learner(game, name) as stored:
            memory = stored.learner.memory()
        assert memory.games == games
        assert memory.bags or any(memory.weights)
    assert sql("SELECT * FROM bags") == bags


@every_version
def test_settings():
    settings, problems = load_settings()
    assert (settings.names, settings.symbols, problems) == (("Zoë", "Bob"), ("★", "O"), [])


@every_version
def test_a_full_translation_is_used_for_every_message_that_still_exists(home):
    assert [explain(problem) for problem in catalogue().problems] == []
    translated, built_in = map(keys_in, (home / "messages.toml", built_in_path()))
    kept, messages = translated & built_in, catalogue().messages
    assert len(kept) > len(translated) / 2
    assert [key for key in kept if not messages[key][0].startswith("¡")] == []


@every_version
def test_seats():
    [seat] = load_seats()
    with reading("hosted.db") as session:
        room = load_room(session, str(seat.game_id))
    assert (seat.mark, room.match.players[room.match.side_of("X")].name) == ("X", "Zoë")


@pytest.mark.parametrize("version", ["0.2.0"])
async def test_puzzle_progress():
    sql("INSERT INTO puzzles VALUES ('connect4', 5, 0, 9, '[\"44\", \"12\"]', '2027-01-01', 3, 0)")
    with new_archive() as archive:
        found = [await progress_in(archive, game) for game in (TICTACTOE, CONNECT4)]
    assert [(p.level, p.streak, p.best, p.missed, p.daily_results) for p in found] == [
        (2, 1, 3, ("9478",), {date(2027, 1, 2): (1, True)}),
        (5, 0, 9, ("44", "12"), {date(2027, 1, 1): (3, False)}),
    ]


@pytest.mark.parametrize("version", ["0.2.0"])
@pytest.mark.parametrize("value", ["'{'", "x'ff'", "'[[1], null]'", "-1"])
async def test_a_spoilt_value_does_not_stop_the_migration_or_cost_the_rest(value):
    sql(f"UPDATE puzzles SET missed = {value}, level = {value}, daily = {value}")
    with new_archive() as archive:
        progress = await progress_in(archive, TICTACTOE)
    assert (progress.level, progress.streak, progress.best) == (1, 1, 3)


@pytest.mark.parametrize("version", ["0.3.0"])
async def test_puzzle_results_a_finished_lesson_and_statistics(home, capfd):
    events = sql("SELECT * FROM puzzle_events")
    assert len(sql("SELECT * FROM sqlite_master WHERE type = 'trigger'")) == 2
    with new_archive() as archive:
        progress = await progress_in(archive)
        assert await archive.read(partial(finished_lessons, game=TICTACTOE)) == {"win"}
    assert progress.missed == ("931578", "239187", "253")
    assert progress.daily_results == {date(2027, 1, 2): (1, False)}
    assert sql("SELECT * FROM puzzle_events") == events
    assert sql("SELECT * FROM sqlite_master WHERE type = 'trigger'") == []
    assert sql("SELECT * FROM games WHERE checksum IS NULL") == []
    then = json.loads((home.parent / "stats.json").read_bytes())
    now = json.loads(printed(capfd, "stats", "--json"))
    assert all(then[game].items() <= now[game].items() for game in then)
