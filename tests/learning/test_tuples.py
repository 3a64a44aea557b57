"""What the Connect 4 learner learns."""

from functools import cache
from random import Random
from statistics import fmean
from threading import Event

import pytest

from tests.helpers import CONNECT4, played, position
from tests.learning.helpers import against, opinions, train
from ttt_tui.learning.grading import Trial
from ttt_tui.learning.learner import new_learner
from ttt_tui.match import Match
from ttt_tui.rules import Side


def blank(game=CONNECT4):
    return new_learner(game, "learner")


@cache
def trained():
    return train(blank(), 60_000)


def trial(learner):
    return Trial(learner, Random(0), Event())


def score(learner, rival, games=40):
    """From random openings of four moves, with both sides."""
    rng = Random(1)
    play = trial(learner).points
    return fmean(play(Side(n % 2), rival, rng.choices(range(7), k=4)) for n in range(games))


def test_it_starts_knowing_nothing_and_learns_to_outscore_a_search():
    assert set(opinions(blank(), CONNECT4.start).values()) == {0.5}
    assert score(blank(), "depth-4") < 0.25
    assert score(trained(), "depth-4") > 0.6


def test_it_climbs_the_ladder_and_can_fall_down_it():
    assert trial(blank()).rung_below_hard(4) in {1, 2}
    assert trial(blank()).wins_against_hard(3) == 0
    short = train(blank(CONNECT4._replace(ladder=CONNECT4.ladder[:6])), 60_000)
    assert trial(short).rung_below_hard(0) == 4


def test_it_owes_nothing_to_the_solver_or_the_written_evaluation():
    bare = CONNECT4._replace(evaluate=None, solver=None, ladder=())
    assert train(blank(bare), 2000).memory() == train(blank(), 2000).memory()


def test_a_teacher_can_slow_it_down_or_keep_it_from_exploring():
    usual = score(train(blank(), 20_000), "depth-3")
    assert score(train(blank(), 20_000, rate=0.001), "depth-3") < usual - 0.1
    assert train(blank(), 500, rate=0).memory().weights == blank().memory().weights
    assert train(blank(), 500, explore=0).memory() != train(blank(), 500).memory()


def test_the_wildest_teaching_leaves_a_memory_that_can_be_stored():
    learner = train(blank(), 5000, explore=1, rate=100)
    learner.check(learner.memory())
    assert all(0 <= each <= 1 for each in opinions(learner, CONNECT4.start).values())


def test_mirror_images_are_alike_and_every_game_is_legal():
    learner, rng = train(blank(), 3000), Random(2)
    for _ in range(20):
        game = learner.practise(1, learner.usual_teaching, rng, Event())
        assert game.outcome
        for ply in range(len(game.moves)):
            image = CONNECT4.position_after(6 - move for move in game.moves[:ply])
            mirrored = {6 - move: each for move, each in opinions(learner, image).items()}
            assert opinions(learner, game.positions[ply]) == pytest.approx(mirrored, abs=1e-4)


@pytest.mark.parametrize(("moves", "replies"), [("121212", {0}), ("12121", {0}), ("33445", {1, 5})])
def test_the_rules_tell_it_to_win_and_to_block(moves, replies):
    now = position(moves, CONNECT4)
    assert {blank().choose(now, Random(seed), Event()) for seed in range(20)} == replies


def test_it_stops_losing_to_a_trap_that_a_person_has_shown_it():
    learner, loss = blank(), played("3344526", CONNECT4, against("learner"))
    changes = learner.study(loss)
    assert list(changes) == [1, 3, 5]
    assert changes[3] < 0
    for _ in range(10):
        learner.study(loss)
    assert learner.games == 11
    assert all(learner.choose(loss.positions[3], Random(n), Event()) != 3 for n in range(20))


def test_a_game_from_a_given_start_teaches_only_what_was_played():
    learner = blank()
    won = Match.begin(CONNECT4, against("learner"), CONNECT4.parse("121212")).play(Side.FIRST, 0)
    assert learner.study(won) == {}
    assert learner.memory().weights == blank().memory().weights
    loss = Match.begin(CONNECT4, against("learner"), CONNECT4.parse("334"))
    for move in CONNECT4.parse("4526"):
        loss = loss.play(loss.position.turn, move)
    assert learner.study(loss)[3] < 0


def test_it_stops_when_told_to():
    stop, learner = Event(), blank()
    stop.set()
    learner.practise(10**9, learner.usual_teaching, Random(0), stop)
    assert learner.games == 0
