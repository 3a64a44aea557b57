"""Games are written as they are played, by any number of processes."""

import asyncio
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import (
    CONNECT4,
    PATIENCE,
    PEOPLE,
    TTT,
    played,
    sql,
    store,
    wait_until,
)
from tests.storage.helpers import every_match, new_archive
from ttt_tui.errors import IllegalMove
from ttt_tui.match import Player
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Side
from ttt_tui.storage import history


def kept(archive, match):
    referee = LocalReferee(match)
    states = [match]
    referee.subscribe(lambda match: archive.save_match(match, states[-1]))
    referee.subscribe(states.append)
    return referee


def play(referee, moves):
    for move in referee.match.game.parse(moves):
        referee.play(move)


def test_a_game_is_stored_as_documented():
    players = Player("Computer", "O", "hard"), Player("Ann", "X")
    with new_archive() as archive:
        archive.save_match(played("14253", players=players))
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
        archive.save_match(match)
        assert await archive.read(lambda s: history.find(s, str(match.id)[:5].upper())) == match


def test_undo_deletes_rows_but_a_finished_game_never_changes():
    with new_archive() as archive:
        referee = kept(archive, played(""))
        play(referee, "5")
        referee.undo()
        referee = kept(archive, played(""))
        play(referee, "14253")
        referee.undo()
        referee.undo()
        play(referee, "9")
    assert sql("SELECT position, winner, assisted FROM games ORDER BY created_at") == [
        ("14253", "X", 0),
        ("1429", None, 1),
    ]
    assert sql("SELECT count(*) FROM moves") == [(9,)]


@settings(max_examples=12)
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(-2, 8)), max_size=25))
def test_two_that_continue_one_game_both_keep_theirs(home, steps):
    async def story():
        with new_archive() as one, new_archive() as two:
            one.save_match(start := played("5"))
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
                games = await archives[who].read(every_match)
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
        wait_until(lambda: sql("SELECT count(*) FROM games") != [(0,)])
        arena.terminate()
        games = json.loads(arena.stdout.read())["games"]
    assert sql("SELECT count(*) FROM games") == sql("SELECT games FROM learners") == [(games,)]
