"""Stored games, in real SQLite files."""

import asyncio
import csv
import io
import json
import subprocess
import sys
from dataclasses import replace
from uuid import UUID

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    PATIENCE,
    PEOPLE,
    TTT,
    board_app,
    match_of,
    played,
    running,
    sql,
    store,
    ttt,
    ttt_json,
    until,
)
from tests.storage.helpers import new_archive
from ttt_tui.errors import IllegalMove, TttError
from ttt_tui.match import Player
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Side
from ttt_tui.storage import history
from ttt_tui.text import explain


def kept(archive, match):
    referee = LocalReferee(match)
    archive.track(match)
    referee.subscribe(archive.keep)
    return referee


def play(referee, moves):
    for move in referee.match.game.parse(moves):
        referee.play(move)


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


def test_an_analysed_export_judges_every_move():
    store(played("5"), played("12593"))
    rows = list(csv.DictReader(io.StringIO(ttt("export", "--analyse").stdout)))
    assert [(row["ply"], row["move"], row["result"]) for row in rows] == [
        ("1", "5", "draw"),
        *zip("12345", "12593", ["draw", "loss", "win", "loss", "draw"], strict=True),
    ]
    assert (rows[2]["label"], rows[2]["best"]) == ("losing_move", "5")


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
