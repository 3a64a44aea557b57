"""What the matchbox learners learn."""

from contextlib import suppress
from functools import cache
from random import Random
from threading import Event

import pytest

from tests.helpers import (
    TICTACTOE,
    every_position,
    played,
    position,
    ttt_json,
    unfinished_positions,
)
from tests.learning.helpers import against, opinions, stored, train
from tests.minimax import plain_options
from ttt_tui.errors import BadInput, IllegalMove
from ttt_tui.games.symmetry import ORIENTATIONS, pattern_of
from ttt_tui.learning.grading import exact_grade
from ttt_tui.learning.learner import new_learner
from ttt_tui.learning.matchboxes.bags import FIRST_BEADS
from ttt_tui.match import Match
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Side, name_of


def can_lose(learner, side):
    """Walk the real boards, following every move that the learner might make."""

    @cache
    def walk(now):
        if now.outcome:
            return now.outcome.winner is side.other
        beads = opinions(learner, now)
        mine = [move for move in beads if beads[move]] if now.turn is side else []
        return any(walk(now.after(move)) for move in mine or beads)

    return walk(TICTACTOE.start)


def assert_no_safe_move_is_banned(learner):
    for now in unfinished_positions():
        for move, count in opinions(learner, now).items():
            assert count or plain_options(now)[move][0] < 0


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


@pytest.mark.parametrize("seed", range(2))
def test_the_default_training_makes_the_learner_unbeatable(seed):
    assert all(can_lose(new_learner(TICTACTOE, "learner"), side) for side in Side)
    assert ttt_json("train", "--seed", seed)["unbeatable"]
    learner = stored().learner
    assert learner.games == 50_000
    assert not any(can_lose(learner, side) for side in Side)
    assert_no_safe_move_is_banned(learner)


def test_no_safe_move_is_banned_in_games_with_undo_or_a_given_start():
    learner, rng = new_learner(TICTACTOE, "learner"), Random(1)
    for _ in range(3000):
        start = every_position()[rng.choice(unfinished_positions())]
        players = against("learner")[:: rng.choice([1, -1])]
        referee = LocalReferee(
            Match.begin(TICTACTOE, players, start[: rng.randrange(6)]), rng, {"O": learner.choose}
        )
        referee.subscribe(learner.study)
        for _ in range(6):
            match = referee.play_computers()
            with suppress(IllegalMove):
                if match.outcome or rng.random() < 0.2:
                    referee.undo()
                else:
                    referee.play(rng.choice(match.position.legal_moves()))
    assert sum(bag.count(0) for bag in learner.bags.values()) > 200
    assert_no_safe_move_is_banned(learner)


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
    learner = new_learner(TICTACTOE, name)
    assert list(learner.study(played(moves, players=against(name))).values()) == changes
    for cells in ORIENTATIONS:
        turned = played(name_of(*(cells[move] for move in TICTACTOE.parse(moves))))
        counts = [
            opinions(learner, turned.positions[n])[turned.moves[n]] for n in range(1, len(moves), 2)
        ]
        assert counts == [FIRST_BEADS + change for change in changes]


def test_an_empty_bag_gives_a_legal_move_and_no_count_goes_below_zero():
    learner, now = new_learner(TICTACTOE, "menace"), position("142")
    for reply in "56789" * 6:
        learner.study(played(f"142{reply}3", players=against("menace")))
    learner.bags[pattern_of(now).key][pattern_of(now).kind_of(2)] = 0
    assert set(opinions(learner, now).values()) == {0}
    assert learner.choose(now, Random(0), Event()) in now.legal_moves()


def test_a_bead_for_each_move_on_the_board_is_graded_as_random_play():
    learner = new_learner(TICTACTOE, "menace")
    for now in unfinished_positions():
        key, kinds = pattern_of(now)
        learner.bags[key] = list(map(len, kinds))
    # Random play wins 737/1260 as first and 121/420 as second.
    assert exact_grade(learner.bags).wins == pytest.approx((737 / 1260 + 121 / 420) / 2)


def test_a_teacher_changes_how_it_learns_but_never_bans_a_safe_move():
    def taught(name, **teaching):
        return train(new_learner(TICTACTOE, name), 5000, **teaching)

    losses = [exact_grade(taught("menace", rate=rate).bags).losses for rate in (0, 0.25, 1, 4)]
    assert losses == sorted(set(losses), reverse=True)
    exploring = taught("learner", explore=0.5, rate=4)
    assert exploring.bags != taught("learner", rate=4).bags
    assert_no_safe_move_is_banned(exploring)


def test_a_game_gets_only_the_learner_that_its_entry_names():
    other = TICTACTOE._replace(key="other")
    assert type(new_learner(other, "menace")) is type(new_learner(TICTACTOE, "menace"))
    with pytest.raises(BadInput, match="no_learner"):
        new_learner(other._replace(learner_class=None), "menace")
