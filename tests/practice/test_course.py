"""The course: every exercise is proven, and every claim that a lesson's text makes is checked."""

import json
import re
from functools import cache, partial
from itertools import takewhile
from threading import Event

import pytest

from tests.coach.plain import every_game
from tests.helpers import CONNECT4, TICTACTOE, position, ttt
from tests.storage.helpers import new_archive
from ttt_tui.analysis.analyser import Proven, analyse
from ttt_tui.coach.ideas import ideas_in, ideas_of, small_boards
from ttt_tui.coach.variations import match_from_moves
from ttt_tui.games import GAMES
from ttt_tui.practice.course import course_of, ideas_in_order, lesson_named
from ttt_tui.practice.lesson_run import LessonRun
from ttt_tui.practice.puzzle_words import describe_refutation
from ttt_tui.rules import Side, name_of
from ttt_tui.storage.lessons import save_finished
from ttt_tui.threats import is_cornered, loses_at_once, winning_moves

ULTIMATE = GAMES["ultimate"]
LESSONS = {f"{key}-{each.key}": each for key, game in GAMES.items() for each in course_of(game)}
ON_IDEAS = {name: lesson for name, lesson in LESSONS.items() if lesson.idea}
ON_PLAY = {name: lesson for name, lesson in LESSONS.items() if lesson.key != "rules"}
every_idea_lesson = pytest.mark.parametrize("lesson", ON_PLAY.values(), ids=ON_PLAY)
GAP, AS_GOOD = 0.15, 0.05


@every_game
def test_each_lesson_is_on_ideas_that_its_game_has(game):
    lessons = course_of(game)
    assert len(lessons) >= {"tictactoe": 4, "connect4": 9, "ultimate": 7}[game.key]
    assert all(len(lesson.exercises) >= 4 for lesson in lessons)
    assert sorted(ideas_in_order(game)) == sorted(ideas_of(game))


@every_idea_lesson
def test_exactly_the_right_moves_are_accepted_and_the_idea_is_there(lesson):
    game = lesson.game
    for exercise in lesson.exercises:
        analysis = analyse(game, game.position_after(exercise.moves), playouts=1_000_000)
        best = analysis.best[0]
        right = [each for each in analysis.options if each.move in exercise.accepted]
        wrong = [each for each in analysis.options if each not in right]
        assert (len(right), bool(wrong)) == (len(exercise.accepted), True)
        for each in right:  # So near the end, an even estimate can hide a loss.
            if isinstance(best, Proven) and not isinstance(each, Proven):
                answers = analyse(game, analysis.position.after(each.move), playouts=6_000_000)
                assert answers.best[0].chance <= 1 - best.chance
        if exercise.goal == "win":
            assert (best.result, right) == ("win", list(analysis.best))
        else:  # Exact values lie a half apart, so for them this says "the same result".
            least = min(each.chance for each in right)
            assert best.chance - AS_GOOD <= least >= max(each.chance for each in wrong) + GAP
        findings = ideas_in(game, analysis, Event(), distant=True)
        assert not lesson.idea or lesson.idea in (each.idea for each in findings), name_of(
            *exercise.moves
        )


@every_idea_lesson
def test_each_exercise_answers_a_wrong_move_and_can_be_finished(lesson):
    game = lesson.game
    for step, exercise in enumerate(lesson.exercises, 1):
        if exercise.follows:
            continue
        attempt = LessonRun(lesson, ("X", "O"), step).begun(Event()).attempt
        start = attempt.analysis.position
        assert attempt.puzzle.idea == lesson.idea
        wrong = next(move for move in start.legal_moves() if move not in exercise.accepted)
        assert attempt.answered(game, wrong).moves == exercise.moves
        refused = attempt.answered(game, wrong).continued(game, Event())
        refutation = refused.refutation
        game.position_after((*exercise.moves, *refutation.line))
        words = describe_refutation(match_from_moves(game, ()), refused, refutation)
        assert refutation.line[0] == wrong
        assert refused.state == "slower" or words.count(".") >= 2
        while attempt.state != "solved":
            attempt = attempt.answered(game, clearest_right_move(attempt))
            if attempt.state == "defending":
                attempt = attempt.continued(game, Event())
        if exercise.goal != "good" and not exercise.turns:
            may_draw = attempt.puzzle.analysis.best[0].chance == 0.5
            assert game.position_after(attempt.moves).outcome.winner is (
                None if may_draw else start.turn
            )
            assert len(attempt.played) <= 16


def clearest_right_move(attempt):
    return next(each.move for each in attempt.analysis.best if each.move in attempt.right_moves)


def test_each_strategic_lesson_ends_against_the_engine():
    for name, lesson in ON_IDEAS.items():
        if lesson.idea not in {"block", "under_threat", "open_two"}:
            assert lesson.exercises[-1].goal in {"win", "play_out"}, name


def test_the_rules_are_six_moves_of_one_game_each_with_exactly_the_moves_that_its_task_names():
    def takes(now, move):
        return small_boards.wins_board(now, Side.FIRST, move)

    tasks = [
        lambda now, move: True,
        lambda now, move: small_boards.sent_to(now, move) == 2,
        takes,
        lambda now, move: name_of(move).endswith("5") and not small_boards.sent_to(now, move),
        lambda now, move: takes(now, move) and not now.after(move).outcome,
        lambda now, move: now.wins(Side.FIRST, move),
    ]
    lesson = course_of(ULTIMATE)[0]
    for (moves, _, accepted, *_), task in zip(lesson.exercises, tasks, strict=True):
        now = ULTIMATE.position_after(moves)
        assert sorted(move for move in now.legal_moves() if task(now, move)) == list(accepted)
        assert lesson.example[len(moves)] in accepted
        assert lesson.example[: len(moves)] == moves


def example(game, name):
    """The example's position, and the moves that fill its marked cells."""
    lesson = lesson_named(game, name)
    return game.position_after(lesson.example), sorted(map(game.move_at, lesson.marked))


def moves_that_keep_the_result(game, now):
    options = analyse(game, now).options
    return [each.move for each in options if each.chance == max(each.chance for each in options)]


@pytest.mark.parametrize("game", [TICTACTOE, CONNECT4], ids=["tictactoe", "connect4"])
def test_what_the_first_lessons_say_of_their_examples(game):
    now, marked = example(game, "win")
    assert (now.turn, sorted(winning_moves(now, Side.FIRST))) == (Side.FIRST, marked)
    now, marked = example(game, "block")
    threats = sorted(winning_moves(now, Side.SECOND))
    assert threats == marked == moves_that_keep_the_result(game, now)
    now, marked = example(game, "double-threat")
    threats = sorted(winning_moves(now, Side.FIRST))
    assert (threats, len(marked), is_cornered(now)) == (marked, 2, True)


def test_what_the_later_lessons_of_tictactoe_say():
    for name in "first-reply", "forcing-defence":
        now, marked = example(TICTACTOE, name)
        assert (now.turn, moves_that_keep_the_result(TICTACTOE, now)) == (Side.SECOND, marked)


def test_what_the_later_lessons_of_connect4_say():
    now, marked = example(CONNECT4, "under-threat")
    assert [move for move in now.legal_moves() if loses_at_once(now, move)] == marked
    for name in "open-two", "stacked-threats":
        now, marked = example(CONNECT4, name)
        assert (now.turn, len(marked), is_cornered(now)) == (Side.SECOND, 2, True)
    now, marked = example(CONNECT4, "forcing-chain")
    *forcing, last = reversed(marked)
    for move in forcing:
        (block,) = winning_moves(now.after(move), Side.SECOND)
        now = now.after(move).after(block)
    now = now.after(last)
    assert len(winning_moves(now, Side.SECOND)) == 2
    assert {now.cells[cell] for cell in lesson_named(CONNECT4, "forcing-chain").marked} == {1}
    assert moves_that_keep_the_result(CONNECT4, position("", CONNECT4)) == [3]
    for name, loser in ("odd-even", Side.SECOND), ("spare-moves", Side.FIRST):
        now, _ = example(CONNECT4, name)
        assert (now.turn, analyse(CONNECT4, now).best[0].result) == (loser, "loss")


def test_answering_in_the_same_column_wins_whatever_the_first_player_does():
    @cache
    def wins_by_following(now):
        turns = [now.after(move) for move in now.legal_moves()]
        answered = [each.after(move) for each, move in zip(turns, now.legal_moves(), strict=True)]
        assert all(CONNECT4.shape.row_of(now.cell_for(move)) % 2 for move in now.legal_moves())
        return not any(each.outcome for each in turns) and all(
            each.outcome.winner is Side.SECOND if each.outcome else wins_by_following(each)
            for each in answered
        )

    lesson = lesson_named(CONNECT4, "odd-even")
    for step in 1, 2:
        run = LessonRun(lesson, ("X", "O"), step).begun(Event())
        attempt, moves = run.attempt, run.exercise.moves
        assert wins_by_following(CONNECT4.position_after((*moves, moves[-1])))
        while attempt.state != "solved":
            attempt = attempt.answered(CONNECT4, attempt.moves[-1])
            attempt = attempt.continued(CONNECT4, Event()) if attempt.is_busy else attempt
        assert "even row" in run._replace(attempt=attempt).describe_success(attempt)
    assert not re.search(r"\b[XO]\b", LessonRun(lesson, ("X", "O")).text)


def test_what_the_lesson_on_the_opening_says():
    first_moves = [each.result for each in analyse(CONNECT4, CONNECT4.start).options]
    assert first_moves == ["loss", "loss", "draw", "win", "draw", "loss", "loss"]
    assert [each.move for each in analyse(CONNECT4, position("4", CONNECT4)).best] == [3]
    now, marked = example(CONNECT4, "opening")
    for move in marked:
        assert len(moves_that_keep_the_result(CONNECT4, now.after(move))) == 2


def test_a_right_answer_names_the_move_before_it_says_what_follows():
    for step in 3, 4, 5:
        run = LessonRun(lesson_named(CONNECT4, "odd-even"), ("X", "O"), step).begun(Event())
        attempt = run.attempt.answered(CONNECT4, run.attempt.right_moves[0])
        assert not run._replace(attempt=attempt).describe_success(attempt).startswith("After")


def test_counting_spare_moves_as_the_lesson_says_finds_the_answer_to_each_exercise():
    def is_spare(now, move):
        threats = now.threats(Side.FIRST) | now.threats(Side.SECOND)
        return threats.isdisjoint({now.cell_for(move), now.cell_for(move) - CONNECT4.columns})

    def spare_cells(now):
        threats, count = now.threats(Side.FIRST) | now.threats(Side.SECOND), 0
        for move in now.legal_moves():
            column = range(now.cell_for(move), -1, -CONNECT4.columns)
            count += len([*takewhile(lambda c: c - CONNECT4.columns not in threats, column)])
        return count

    for exercise in lesson_named(CONNECT4, "spare-moves").exercises:
        now = CONNECT4.position_after(exercise.moves)
        spare = [move for move in now.legal_moves() if is_spare(now, move)]
        assert tuple(m for m in spare if spare_cells(now.after(m)) % 2 == 0) == exercise.accepted


def test_what_the_lessons_of_ultimate_say():
    now, marked = example(ULTIMATE, "sends-to-win")
    assert (now.turn, sorted(map(ULTIMATE.move_at, now.threats(Side.SECOND)))) == (0, marked)
    now, (prize, gift) = example(ULTIMATE, "gives-board")
    assert small_boards.prizes(now.after(gift)) == [prize]
    now, marked = example(ULTIMATE, "free-choice")
    assert sorted(m for m in now.legal_moves() if small_boards.sent_to(now, m) is None) == marked
    now, (move,) = example(ULTIMATE, "takes-board")
    assert small_boards.boards_needed(now.after(move), Side.FIRST) == [7]
    now, marked = example(ULTIMATE, "no-safe-cell")
    assert (now.turn, sorted(now.legal_moves()), is_cornered(now)) == (Side.FIRST, marked, True)
    now, marked = example(ULTIMATE, "sacrifice")
    (given,) = small_boards.prizes(now)
    assert sorted([given, *small_boards.prizes(now.after(given))]) == marked
    now, (gift, reply) = example(ULTIMATE, "centre-board")
    assert reply in now.after(gift).legal_moves()


def test_the_course_as_json_shows_what_is_finished():
    def listed(*arguments):
        done = ttt("learn", *arguments, "--game", "connect4", "--json")
        return [json.loads(line) for line in done.stdout.splitlines()]

    with new_archive() as archive:
        for _ in range(2):
            archive.save(partial(save_finished, game=CONNECT4, lesson="block"))
        archive.save(partial(save_finished, game=TICTACTOE, lesson="win"))
    lessons = listed()
    assert [each["lesson"] for each in lessons if each["done"]] == ["block"]
    assert lessons[5] | {"exercises": lessons[5]["exercises"][:1]} == {
        "lesson": "stacked-threats",
        "title": "Stacked threats",
        "idea": "stacked_threats",
        "done": False,
        "exercises": [{"moves": "122174142353", "accepted": ["3"], "goal": "win"}],
    }
    assert listed(" Stacked_Threats ") == [lessons[5]]
    assert lesson_named(CONNECT4, "6").key == "stacked-threats"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("learn odd-even", "tictactoe has no lesson called 'odd-even'. Choose from win, block"),
        ("puzzle --idea odd_even", "tictactoe has no idea called 'odd_even'. Choose from win"),
        ("puzzle --idea win --daily", "cannot be chosen by --idea"),
    ],
)
def test_a_name_that_the_game_does_not_have_is_refused(command, words):
    done = ttt(*command.split())
    assert (done.returncode, words in done.stderr) == (2, True)
