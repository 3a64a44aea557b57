"""Puzzles, a run of them, and what is remembered."""

from datetime import date
from random import Random
from statistics import median
from threading import Event

import pytest

from tests.coach.plain import answer, every_game, forces, has_won
from tests.helpers import CONNECT4, TICTACTOE, ttt, ttt_json
from ttt_tui.coach.ideas import ideas_of
from ttt_tui.coach.review.judging import KeyMoves
from ttt_tui.games import GAMES
from ttt_tui.match import now
from ttt_tui.practice.attempts import Attempt
from ttt_tui.practice.puzzle_run import PuzzleRun
from ttt_tui.practice.puzzle_words import line_to_share
from ttt_tui.practice.puzzles import daily, find_puzzle, stock_of, stock_puzzle
from ttt_tui.progress.puzzles import DailyResult, PuzzleProgress, difficulty_of
from ttt_tui.progress.ratings import Standing
from ttt_tui.progress.recent_play import CostlyMistake, Performance, RecentPlay
from ttt_tui.rules import name_of
from ttt_tui.storage.records import PuzzleEvent

DAY = date(2027, 1, 2)


def new_run(game, seed=1, day=None, focus=None, level=None, **progress):
    run = PuzzleRun(game, Random(seed), lambda _: None, day, focus)
    run.progress = run.progress._replace(**progress)
    if level:
        run.pick_level(level)
    return run


def run_after(earlier, seed=2, day=None):
    return new_run(earlier.game, seed, day, **earlier.progress._asdict())


def totals(run):
    return run.progress.level, run.progress.streak, run.progress.best, run.progress.missed


def begin(run):
    """Set a new puzzle, whatever became of the last."""
    run.progress = run.progress._replace(dealt=None)
    run.begin(run.find(Event()))
    return run.attempt.puzzle


def solve(run):
    while run.attempt.state != "solved":
        answer(run, run.attempt.analysis.best[-1].move)
        if run.attempt.state == "defending":
            run.advance(run.attempt.continued(run.game, Event()))


def go_wrong(run):
    answer(run, min(run.attempt.analysis.options, key=lambda each: each.chance).move)


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("kind", ["win", "safe"])
@every_game
def test_generated_puzzles_are_what_they_say(game, kind, depth):
    puzzle = find_puzzle(game, kind, depth, Random(depth), Event())
    start, solutions = puzzle.analysis.position, {option.move for option in puzzle.analysis.best}
    assert (start, puzzle.goal, puzzle.level) == (game.position_after(puzzle.moves), kind, depth)
    after = {move: start.after(move) for move in start.legal_moves()}
    if kind == "win":
        assert solutions == {m for m in after if forces(after[m], start.turn, 2 * depth - 2)}
        assert depth == 1 or not forces(start, start.turn, 2 * depth - 3)
    else:
        safe = {m for m in after if not forces(after[m], start.turn.other, 2 * depth - 1)}
        assert (solutions, len(solutions)) == (safe, 1)


def test_a_depth_beyond_what_the_game_offers_still_gets_a_puzzle():
    assert find_puzzle(TICTACTOE, "win", 7, Random(0), Event()).level == 3


@every_game
def test_solving_raises_the_streak_and_the_level_and_wins_are_played_out(game):
    run = new_run(game)
    for _ in range(5):
        puzzle = begin(run)
        solve(run)
        end = game.position_after(run.attempt.moves)
        assert has_won(end, puzzle.analysis.position.turn) == (puzzle.goal == "win")
    assert totals(run)[1:] == (5, 5, ())
    assert run.progress.level >= 3


def test_a_miss_ends_the_streak_once_and_comes_back_until_it_is_solved():
    run = new_run(CONNECT4, level=2, streak=4, best=4)
    missed = begin(run)
    go_wrong(run)
    go_wrong(run)
    solve(run)
    assert totals(run) == (1, 0, 4, (name_of(*missed.moves),))
    later = run_after(run)
    for _ in range(5):
        puzzle = begin(later)
        solve(later)
    assert (puzzle.moves, puzzle.source, later.progress.missed) == (missed.moves, "missed", ())


@pytest.mark.parametrize("true_level", [1, 3, 5, 7])
def test_five_puzzles_bring_the_level_near_the_players_own(true_level):
    rng, strength, errors = Random(true_level), difficulty_of(true_level) + 100, []
    for _ in range(200):
        progress = PuzzleProgress(7).at_level(3)
        for _ in range(5):
            difficulty = difficulty_of(progress.level)
            is_solved = rng.random() < 1 / (1 + 10 ** ((difficulty - strength) / 400))
            result = ("solved", "", 0) if is_solved else ("wrong", "", 1)
            progress = progress.after(PuzzleEvent("", now(), *result, difficulty=difficulty))
        errors.append(abs(progress.level - true_level))
    assert median(errors) <= 1


@every_game
def test_beating_level_5_raises_the_puzzles_once_and_leaves_a_picked_level_alone(game):
    run, standing = new_run(game), Standing(beaten=frozenset({game.ladder[4].opponent}))
    run.place(standing)
    assert begin(run).level == 3
    run.pick_level(1)
    run.place(standing)
    assert run.progress.level == 1


def test_a_missed_idea_comes_back_until_it_has_been_solved_twice():
    run = new_run(CONNECT4, focus="stacked_threats")
    begin(run)
    run.concede()
    later, again = run_after(run), []
    for _ in range(9):
        puzzle = begin(later)
        again += [puzzle.idea] * (puzzle.source == "again")
        solve(later)
    assert again == ["stacked_threats"] * 2


@every_game
def test_every_idea_has_puzzles_in_which_it_is_the_point(game):
    for idea in ideas_of(game):
        run = new_run(game, focus=idea, level=2)
        first, second = begin(run), begin(run)
        assert (first.idea, second.idea, first.moves == second.moves) == (idea, idea, False)
        assert 0 < len(run.attempt.right_moves) < len(second.analysis.options)


def test_in_the_whole_stock_of_tictactoe_the_accepted_moves_are_those_of_plain_minimax():
    for name, entry in stock_of(TICTACTOE).items():
        puzzle = stock_puzzle(TICTACTOE, name, Event())
        start = puzzle.analysis.position
        after = {move: start.after(move) for move in start.legal_moves()}
        if puzzle.goal == "win":
            right = {m for m in after if forces(after[m], start.turn, 2 * puzzle.level - 2)}
        else:
            wins = {m for m in after if forces(after[m], start.turn, 9)}
            right = wins or {m for m in after if not forces(after[m], start.turn.other, 9)}
        assert (set(Attempt.at(puzzle).right_moves), puzzle.idea) == (right, entry.idea)


@pytest.mark.parametrize(("solved", "days"), [("", 0), ("9", 1), ("78", 2), ("5789", 3), ("67", 0)])
def test_a_run_of_days_lasts_until_a_whole_day_is_missed(solved, days):
    results = {date(2027, 1, int(day)): DailyResult(0, True) for day in solved}
    assert PuzzleProgress(3, daily_results=results).run_of_days(date(2027, 1, 9)) == days


def test_the_third_puzzle_practises_the_commonest_mistake():
    slips = (CostlyMistake((0, 4, 1), "block"), CostlyMistake((4, 1), "win"))
    sources = set()
    for seed in range(6):
        run = new_run(TICTACTOE, seed)
        run.recent_play = RecentPlay(
            tuple(Performance(KeyMoves(), slip) for slip in (*slips, slips[0]))
        )
        *_, third = (begin(run) for _ in range(3))
        assert third.idea == "block"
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


@pytest.mark.parametrize(
    ("game", "day", "moves"),
    [(TICTACTOE, 23, "6872"), (CONNECT4, 5, "575632327676336145356224777")],
)
def test_the_daily_puzzle_does_not_rest_on_the_order_in_which_moves_are_searched(game, day, moves):
    assert name_of(*daily(game, date(2027, 1, day), Event()).moves) == moves


def test_the_daily_puzzle_keeps_its_wrong_tries_and_leaves_the_streak_alone():
    run = new_run(TICTACTOE, day=DAY, streak=3)
    puzzle = begin(run)
    go_wrong(run)
    begin(other := run_after(run, day=date(2027, 1, 1)))
    solve(other)
    assert line_to_share(other).endswith(" · ✓")
    begin(again := run_after(other, day=DAY))
    assert not line_to_share(again)
    solve(again)
    assert (again.progress.streak, again.progress.daily_results[DAY]) == (3, (1, True))
    begin(again := run_after(again, day=DAY))
    assert has_won(TICTACTOE.position_after(again.attempt.moves), puzzle.analysis.position.turn)
    shared = line_to_share(again)
    assert shared == f"ttt daily 2027-01-02 · Tic-tac-toe · Win in {puzzle.level} · ✗✓"


def test_changing_the_level_gives_another_puzzle_only_if_there_is_no_streak_to_keep():
    run = new_run(CONNECT4, level=2)
    for is_held in False, True:
        left = begin(run)
        run.pick_level(run.progress.level + 1)
        run.begin(run.find(Event()))
        assert (run.attempt.moves == left.moves) == is_held
        solve(run)


def test_the_daily_puzzle_as_json():
    printed = ttt_json("puzzle", "--daily", "--date", "2027-01-02")
    analysis = ttt_json("analyze", printed["moves"])
    assert printed["moves"] == name_of(*daily(TICTACTOE, DAY, Event()).moves)
    assert (printed["best"], printed["plies"]) == (analysis["best"], analysis["plies"])
    assert "YYYY-MM-DD" in ttt("puzzle", "--daily", "--json", "--date", "2027-02-30").stderr
    assert "--daily" in ttt("puzzle", "--json").stderr
