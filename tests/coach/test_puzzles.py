"""Puzzles, a run of them, and what is remembered."""

from contextlib import closing
from datetime import date
from random import Random
from threading import Event
from typing import get_args

import pytest

from tests.coach.plain import every_game, forces, has_won
from tests.helpers import AGAINST_COMPUTER, CONNECT4, TICTACTOE, played, sql, store, ttt, ttt_json
from tests.storage.helpers import new_archive
from ttt_tui.coach.form import Form, Performance, Slip
from ttt_tui.coach.puzzle_run import Progress, PuzzleRun
from ttt_tui.coach.puzzle_words import line_to_share
from ttt_tui.coach.puzzles import daily, find_puzzle, practice
from ttt_tui.coach.verdicts import Mistake, Verdict
from ttt_tui.files import data_path
from ttt_tui.games import GAMES
from ttt_tui.rules import name_of
from ttt_tui.storage.database import Database
from ttt_tui.storage.puzzles import load_progress, save_progress
from ttt_tui.storage.reviews import recent_form

DAY = date(2027, 1, 2)


def begin(run):
    run.begin(puzzle := run.find(Event()))
    return puzzle


def solve(run):
    while run.attempt.state != "solved":
        run.answer(run.attempt.analysis.best[-1].move)
        if run.attempt.state == "defending":
            run.advance(run.attempt.defended(run.game, Event()))


def go_wrong(run):
    run.answer(min(run.attempt.analysis.options, key=lambda each: each.chance).move)


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("kind", ["win", "safe"])
@every_game
def test_generated_puzzles_are_what_they_say(game, kind, depth):
    puzzle = find_puzzle(game, kind, depth, Random(depth), Event())
    now, solutions = puzzle.analysis.position, {option.move for option in puzzle.analysis.best}
    assert (now, puzzle.kind, puzzle.depth) == (game.position_after(puzzle.moves), kind, depth)
    after = {move: now.after(move) for move in now.legal_moves()}
    if kind == "win":
        assert solutions == {m for m in after if forces(after[m], now.turn, 2 * depth - 2)}
        assert depth == 1 or not forces(now, now.turn, 2 * depth - 3)
    else:
        safe = {m for m in after if not forces(after[m], now.turn.other, 2 * depth - 1)}
        assert (solutions, len(solutions)) == (safe, 1)


def test_a_depth_beyond_what_the_game_offers_still_gets_a_puzzle():
    assert find_puzzle(TICTACTOE, "win", 7, Random(0), Event()).depth == 3


@every_game
def test_solving_raises_the_streak_and_the_level_and_wins_are_played_out(game):
    run = PuzzleRun(game, Progress(), Random(1))
    for _ in range(5):
        puzzle = begin(run)
        solve(run)
        end = game.position_after(run.attempt.moves)
        assert has_won(end, puzzle.analysis.position.turn) == (puzzle.kind == "win")
    assert run.progress == Progress(level=3, streak=5, best=5)


def test_a_miss_ends_the_streak_once_and_comes_back_until_it_is_solved():
    run = PuzzleRun(CONNECT4, Progress(level=2, streak=4, best=4), Random(1))
    missed = begin(run)
    go_wrong(run)
    go_wrong(run)
    solve(run)
    assert run.progress == Progress(level=2, streak=0, best=4, missed=(missed.moves,))
    later = PuzzleRun(CONNECT4, run.progress, Random(2))
    for _ in range(5):
        puzzle = begin(later)
        solve(later)
    assert (puzzle.moves, puzzle.source, later.progress.missed) == (missed.moves, "missed", ())


def test_a_second_miss_in_a_row_lowers_the_level_and_any_level_can_be_picked():
    run = PuzzleRun(TICTACTOE, Progress(level=99, streak=1), Random(1))
    for level in (3, 2, 1, 1):
        begin(run)
        run.concede()
        assert run.progress.level == level
    run.pick_level(2)
    assert begin(run).source == "missed"
    assert begin(run).depth == 2


@pytest.mark.parametrize("kind", get_args(Mistake))
def test_every_kind_of_mistake_can_be_practised(kind):
    analysis = practice(CONNECT4, kind, Random(0), Event()).analysis
    oversights = [Verdict(analysis, option.move).oversight for option in analysis.options]
    assert kind in {each.kind for each in oversights if each}


def test_the_third_puzzle_practises_the_commonest_mistake():
    slips = (Slip((0, 4, 1), "missed_block"), Slip((4, 1), "missed_win"))
    sources = set()
    for seed in range(6):
        run = PuzzleRun(TICTACTOE, Progress(), Random(seed))
        run.form = Form((Performance(0.5, slips), Performance(0.5, slips[:1])))
        *_, third = (begin(run) for _ in range(3))
        assert third.practises("missed_block")
        sources.add(third.source)
    assert sources == {"own", "practice"}


@pytest.mark.parametrize(
    ("game", "ending"),
    [("tictactoe", "1459"), ("connect4", "461661611375376627"), ("ultimate", "2399334466447")],
)
def test_the_daily_puzzle_is_the_same_on_every_machine(game, ending):
    puzzle = daily(GAMES[game], DAY, Event())
    assert name_of(*puzzle.moves).endswith(ending)
    assert daily(GAMES[game], date(2027, 1, 3), Event()).moves != puzzle.moves


def test_the_daily_puzzle_keeps_its_wrong_tries_and_leaves_the_streak_alone():
    run = PuzzleRun(TICTACTOE, Progress(streak=3), Random(), DAY)
    puzzle = begin(run)
    go_wrong(run)
    begin(other := PuzzleRun(TICTACTOE, run.progress, Random(), date(2027, 1, 1)))
    solve(other)
    assert line_to_share(other).endswith(" · ✓")
    begin(again := PuzzleRun(TICTACTOE, other.progress, Random(), DAY))
    assert not line_to_share(again)
    solve(again)
    assert again.progress == Progress(streak=3, daily=DAY, daily_slips=1, daily_solved=True)
    begin(again := PuzzleRun(TICTACTOE, again.progress, Random(), DAY))
    go_wrong(again)
    solve(again)
    shared = line_to_share(again)
    assert shared == f"ttt daily 2027-01-02 · Tic-tac-toe · Win in {puzzle.depth} · ✗✓"


def test_the_daily_puzzle_as_json():
    printed = ttt_json("puzzle", "--daily", "--date", "2027-01-02")
    analysis = ttt_json("analyze", printed["moves"])
    assert printed["moves"] == name_of(*daily(TICTACTOE, DAY, Event()).moves)
    assert (printed["best"], printed["plies"]) == (analysis["best"], analysis["plies"])
    assert "YYYY-MM-DD" in ttt("puzzle", "--daily", "--json", "--date", "2027-02-30").stderr
    assert "--daily" in ttt("puzzle", "--json").stderr


@pytest.mark.parametrize("damage", ["level = 'x'", "missed = '[\"55\"]'", "missed = '{'"])
def test_progress_is_kept_for_each_game_and_damage_is_a_fresh_start(damage):
    progress = Progress(3, 2, 7, ((4, 0),), DAY, 1)
    with closing(Database(data_path("history.db"))) as database:
        with database.writing() as session:
            save_progress(session, TICTACTOE, progress)
            save_progress(session, TICTACTOE, progress._replace(best=2))
            assert load_progress(session, TICTACTOE) == progress
            assert load_progress(session, CONNECT4) == Progress()
        sql(f"UPDATE puzzles SET {damage}")
        with database.reading() as session:
            assert load_progress(session, TICTACTOE) == Progress()


async def test_form_is_the_players_own_and_each_game_is_reviewed_once():
    mine = [played(moves, players=AGAINST_COMPUTER) for moves in ("152397", "52149")]
    store(*mine, played("52149"))
    with new_archive() as archive:
        *_, first = forms = [form async for form in recent_form(archive, TICTACTOE)]
        assert [len(form.games) for form in forms] == [0, 1, 2]
        assert [form async for form in recent_form(archive, TICTACTOE)] == [first]
        sql("UPDATE reviews SET mistakes = 'x'")
        assert [form async for form in recent_form(archive, TICTACTOE)] == forms
    assert first.accuracies[0] < first.accuracies[1] == 1
    assert first.slips == [Slip(mine[0].moves[:4], "missed_block")]
