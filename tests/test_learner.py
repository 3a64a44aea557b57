"""The matchbox learners: what they learn, what is stored, and what people see."""

import sqlite3
import sys
from contextlib import closing, suppress
from functools import cache
from random import Random
from threading import Event

import pytest

from tests.helpers import (
    PATIENCE,
    PEOPLE,
    TTT,
    app_at,
    board_app,
    every_position,
    match_of,
    plain_best,
    plain_options,
    played,
    position,
    press,
    running,
    screen_text,
    sql,
    ttt,
    ttt_json,
    unfinished_positions,
    until,
)
from tests.terminal import Terminal
from ttt_tui.errors import IllegalMove
from ttt_tui.files import data_path
from ttt_tui.games import TICTACTOE
from ttt_tui.games.symmetry import ORIENTATIONS, pattern_of
from ttt_tui.learning.grading import examine
from ttt_tui.learning.matchbox import FIRST_BEADS, Memory
from ttt_tui.learning.training import Trainer
from ttt_tui.match import Match, Player
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Side, name_of
from ttt_tui.storage.database import Database
from ttt_tui.storage.learners import Notebook


def against(name):
    return PEOPLE[0], Player("Computer", "O", name)


def can_lose(memory, side):
    """Walk the real boards, following every move that the learner might make."""

    @cache
    def walk(now):
        if now.outcome:
            return now.outcome.winner is side.other
        beads = memory.beads(now)
        mine = [move for move in beads if beads[move]] if now.turn is side else []
        return any(walk(now.after(move)) for move in mine or beads)

    return walk(TICTACTOE.start)


def assert_no_safe_move_is_banned(memory):
    for now in unfinished_positions():
        for move, count in memory.beads(now).items():
            assert count or plain_options(now)[move][0] < 0


def stored(name="learner"):
    notebook = Notebook(Memory(name))
    sync(notebook)
    return notebook


def sync(notebook, **options):
    with closing(Database(data_path("history.db"))) as database:
        notebook.sync(database, **options)


def test_positions_up_to_symmetry():
    assert len({pattern_of(each).key for each in every_position()}) == 765
    assert len({pattern_of(each).key for each in unfinished_positions()}) == 627


def test_a_kind_of_move_is_the_same_move_in_every_orientation():
    leads_to = {}
    for now in unfinished_positions():
        key, kinds = pattern_of(now)
        assert sorted(move for moves in kinds for move in moves) == sorted(now.legal_moves())
        children = [{pattern_of(now.after(move)).key for move in moves} for moves in kinds]
        assert all(len(each) == 1 for each in children)
        assert leads_to.setdefault(key, children) == children


@pytest.mark.parametrize("seed", range(4))
def test_the_default_training_makes_the_learner_unbeatable(seed):
    assert all(can_lose(Memory("learner"), side) for side in Side)
    assert ttt_json("train", "--seed", seed)["unbeatable"]
    memory = stored().memory
    assert memory.games == 50_000
    assert not any(can_lose(memory, side) for side in Side)
    assert_no_safe_move_is_banned(memory)


def test_no_safe_move_is_banned_in_games_with_undo_or_a_given_start():
    memory, rng = Memory("learner"), Random(1)
    for _ in range(3000):
        start = every_position()[rng.choice(unfinished_positions())]
        players = against("learner")[:: rng.choice([1, -1])]
        referee = LocalReferee(
            Match.begin(TICTACTOE, players, start[: rng.randrange(6)]), rng, {"O": memory.choose}
        )
        referee.subscribe(memory.study)
        for _ in range(6):
            match = referee.play_computers()
            with suppress(IllegalMove):
                if match.outcome or rng.random() < 0.2:
                    referee.undo()
                else:
                    referee.play(rng.choice(match.position.legal_moves()))
    assert sum(bag.count(0) for bag in memory.bags.values()) > 200
    assert_no_safe_move_is_banned(memory)


@pytest.mark.parametrize(
    ("name", "moves", "changes"),
    [
        ("menace", "142596", [3, 3, 3]),
        ("menace", "159287364", [1, 1, 1, 1]),
        ("menace", "14253", [-1, -1]),
        ("learner", "142596", [3, 3, 3]),
        ("learner", "14253", [0, -FIRST_BEADS]),
    ],
)
def test_a_lesson_follows_the_rule_in_all_eight_orientations(name, moves, changes):
    memory = Memory(name)
    assert list(memory.study(played(moves, players=against(name))).values()) == changes
    for cells in ORIENTATIONS:
        turned = played(name_of(*(cells[move] for move in TICTACTOE.parse(moves))))
        counts = [
            memory.beads(turned.positions[n])[turned.moves[n]] for n in range(1, len(moves), 2)
        ]
        assert counts == [FIRST_BEADS + change for change in changes]


def test_an_empty_bag_gives_a_legal_move_and_no_count_goes_below_zero():
    memory, now = Memory("menace"), position("142")
    for reply in "56789" * 6:
        memory.study(played(f"142{reply}3", players=against("menace")))
    memory.bags[pattern_of(now).key][pattern_of(now).kind_of(2)] = 0
    assert set(memory.beads(now).values()) == {0}
    assert memory.choose(now, Random(0), Event()) in now.legal_moves()


def test_a_bead_for_each_move_on_the_board_is_graded_as_random_play():
    memory = Memory("menace")
    for now in unfinished_positions():
        key, kinds = pattern_of(now)
        memory.bags[key] = list(map(len, kinds))
    # Random play wins 737/1260 as first and 121/420 as second.
    assert examine(memory).wins == pytest.approx((737 / 1260 + 121 / 420) / 2)


def test_two_processes_both_count_and_a_ban_stands():
    one, two = stored(), stored()
    one.memory.study(played("14253", players=against("learner")))
    two.memory.study(played("142596", players=against("learner")))
    two.memory.study(played("142596", players=against("learner")))
    for notebook in (one, two, two):
        sync(notebook)
    merged = stored().memory
    assert (merged.games, merged.beads(position("142"))[4]) == (3, 0)
    assert merged.beads(position("1"))[3] == FIRST_BEADS + 6


def test_counts_add_but_never_below_zero():
    notebooks = stored("menace"), stored("menace")
    for notebook in notebooks:
        for _ in range(3):
            notebook.memory.study(played("14253", players=against("menace")))
        sync(notebook)
    assert stored("menace").memory.beads(position("1"))[3] == 0


def test_lessons_from_before_a_reset_are_dropped():
    early = stored()
    Trainer(early.memory, Random(0)).play(100)
    assert ttt_json("train", "--reset", "--games", 7)["total_games"] == 7
    sync(early)
    assert early.memory.games == stored().memory.games == 7


def test_move_and_arena_only_read_unless_told_to_learn(home):
    ttt("move", "--difficulty", "learner", "5")
    ttt("arena", "learner", "menace")
    assert list(home.iterdir()) == []
    ttt("arena", "learner", "learner", "--learn", "--games", 30)
    ttt("arena", "learner", "easy")
    assert (stored().memory.games, stored("menace").memory.games) == (30, 0)
    assert ttt("move", "--game", "connect4", "--difficulty", "learner").returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs POSIX")
def test_ctrl_c_keeps_what_was_learnt():
    with Terminal([*TTT, "train", "--games", "2000000"]) as terminal:
        terminal.wait_for(r" [1-9]\d?%", PATIENCE)
        terminal.press("ctrl+c")
        assert terminal.exit_code(PATIENCE) == 130
    assert 0 < stored().memory.games < 2_000_000


@pytest.mark.parametrize("learning", [True, False])
async def test_it_learns_once_from_a_match_on_screen_unless_frozen(learning):
    async with running(board_app("12", difficulty="learner", learning=learning)) as pilot:
        await press(pilot, "b")
        assert "●" * FIRST_BEADS in screen_text(pilot)
        while not (match := match_of(pilot)).outcome:
            await press(pilot, name_of(min(plain_best(match.position))))
        await press(pilot, "s", "escape", "?", "escape")
        assert ("banned" if learning else "frozen") in screen_text(pilot)
    memory = stored().memory
    assert memory.games == learning
    assert memory.beads(match.positions[-3])[match.moves[-2]] == (0 if learning else FIRST_BEADS)


async def test_the_training_screen_trains_compares_browses_and_resets():
    async with running(app_at()) as pilot:
        await press(pilot, "n", "w", "w", "right")
        await pilot.press("space")
        await until(pilot, "It cannot lose")
        await press(pilot, "space", "b", "5", "1", "9")
        assert "banned" in screen_text(pilot)
        await press(pilot, "escape", "w")
        await pilot.press("d")
        await until(pilot, "forget everything")
        await press(pilot, "y")
        assert "learner: 0" in screen_text(pilot)
    assert stored().memory.games == 0
    assert stored("menace").memory.games > 1000


async def test_a_lesson_learnt_while_the_file_is_locked_is_stored_on_leaving(home, monkeypatch):
    monkeypatch.setattr("ttt_tui.storage.archive.PATIENCE", 0)
    async with running(board_app("1425", difficulty="menace")) as pilot:
        await pilot.app.archive.exists()
        with closing(sqlite3.connect(home / "history.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            await press(pilot, "3", "escape")
        assert pilot.app.problems
    assert stored("menace").memory.games == 1


@pytest.mark.parametrize("beads", ["[1, 2]", "[1, -2, 3]", "oops"])
def test_a_damaged_memory_is_named_and_can_be_reset(beads):
    ttt("train", "--games", 1)
    sql(f"INSERT OR REPLACE INTO bags VALUES ('learner', '.........', '{beads}')")
    assert "--reset" in ttt("train").stderr
    assert ttt("train", "--reset", "--games", 1).returncode == 0
