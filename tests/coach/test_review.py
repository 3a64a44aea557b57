"""Labels, lessons and accuracy, checked against the board."""

from dataclasses import replace
from random import Random
from threading import Event
from typing import get_args

import pytest

from tests.coach.plain import (
    casual_game,
    every_game,
    forces,
    makes_two_threats,
    search_less,
    wins_at_once,
)
from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    TICTACTOE,
    played,
    sql,
    store,
    ttt,
    ttt_json,
    unfinished_positions,
)
from tests.minimax import plain_best, plain_options
from tests.storage.helpers import new_archive
from ttt_tui.analysis.analyser import analyse
from ttt_tui.analysis.values import Analysis, Estimated
from ttt_tui.coach.review.comments import Commentary
from ttt_tui.coach.review.judging import (
    CONFIRMING_LOOK,
    FIRST_LOOK,
    KeyMoves,
    look_deeper,
    review_match,
)
from ttt_tui.coach.review.moments import find_best_move
from ttt_tui.coach.review.reports import Mistake, annotate, review_report
from ttt_tui.coach.review.story import tell_story
from ttt_tui.coach.review.verdicts import Verdict
from ttt_tui.coach.review.words import (
    describe_key_moves,
    describe_mistake,
    describe_praise,
)
from ttt_tui.coach.variations import match_from_moves
from ttt_tui.games import GAMES
from ttt_tui.lineup import computers
from ttt_tui.match import Match
from ttt_tui.progress.recent_play import CostlyMistake
from ttt_tui.progress.reviewing import recent_play
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import SIDES, Side, name_of

ULTIMATE = GAMES["ultimate"]


def lesson_of(match):
    return tell_story(review_match(match), Event()).lesson


def test_labels_on_every_position():
    for now in unfinished_positions():
        options, analysis = plain_options(now), analyse(TICTACTOE, now)
        possible = max(sign for sign, _ in options.values())
        for move, (sign, _) in options.items():
            expected = {
                (1, 1): "slower_win",
                (1, 0): "missed_win",
                (1, -1): "losing_move",
                (0, -1): "losing_move",
                (-1, -1): "fine",
            }.get((possible, sign))
            label = Verdict(analysis, move).label
            assert label == ("best" if move in plain_best(now) else expected)


def is_borne_out(before, move, best, mistake):
    side, after, after_best = before.turn, before.after(move), before.after(best)

    def missed(plies):
        return forces(after_best, side, plies) and not forces(after, side, plies)

    def allowed(plies):
        return forces(after, side.other, plies) and not forces(after_best, side.other, plies)

    def has_fork(position):
        return any(makes_two_threats(position, each) for each in position.legal_moves())

    checks = {
        "missed_win": lambda: missed(0),
        "missed_fork": lambda: missed(2) and has_fork(before),
        "missed_combination": lambda: missed(2) or missed(4),
        "missed_block": lambda: allowed(1) and set(wins_at_once(after)) & set(before.legal_moves()),
        "gave_win": lambda: allowed(1),
        "allowed_fork": lambda: allowed(3) and has_fork(after),
        "allowed_combination": lambda: allowed(3) or allowed(5),
    }
    return checks[mistake]()


@every_game
def test_in_casual_games_no_quick_loss_is_fine_and_every_kind_of_mistake_is_true(game, monkeypatch):
    search_less(monkeypatch)  # Short proofs need no playouts.
    kinds, quick_losses = set(), 0
    for seed in range(100):
        moves = casual_game(game, seed)
        for before, move, said in zip(
            game.positions(moves), moves, annotate(game, moves), strict=False
        ):
            after = before.after(move)
            loses_in = next((n for n in (1, 2) if forces(after, after.turn, 2 * n - 1)), 0)
            lost_in = said.best_result == "loss" and said.best_plies and said.best_plies // 2
            if loses_in and (not lost_in or lost_in >= loses_in + 3):
                assert said.label in {"quick_loss", "losing_move"}, name_of(*moves)
                quick_losses += 1
            else:
                assert said.label != "quick_loss"
            if said.mistake:
                [best] = game.parse(said.best.split()[0])
                assert is_borne_out(before, move, best, said.mistake), (name_of(*moves), said)
                kinds.add(said.mistake)
    assert quick_losses > 25
    assert kinds == set(get_args(Mistake)) if game is CONNECT4 else len(kinds) >= 5


def test_the_lesson_is_a_plain_mistake_and_not_the_deep_one_that_decided():
    # X's first move loses in 20. Its third lets O make three in a row with both ends open.
    review = review_match(match := played("14137576", CONNECT4, AGAINST_COMPUTER))
    lesson = tell_story(review, Event()).lesson
    assert (lesson.ply, lesson.verdict.label, lesson.finding.idea) == (5, "quick_loss", "open_two")
    assert review.decisive_ply < 5
    assert describe_mistake(match, lesson).startswith("Column 7 allowed a quick win. That let")


def test_a_quick_win_that_was_missed_is_the_lesson_of_a_loss_with_no_turning_point():
    review = review_match(played("27445313556363", CONNECT4))
    assert (review.judged[5].label, review.judged[5].is_plain_mistake) == ("slower_win", True)
    lesson = tell_story(review, Event()).lesson
    assert (lesson.ply, lesson.verdict.label) == (5, "slower_win")


def test_after_a_win_the_best_move_is_one_that_few_others_matched():
    best = find_best_move(review_match(match := played("7935124")), Side.FIRST, Event())
    assert (best.ply, best.finding.idea) == (5, "double_threat")
    assert "corner, the only good move" in describe_praise(match, best)


@pytest.mark.parametrize(
    ("players", "lesson"), [(AGAINST_COMPUTER, 5), (AGAINST_COMPUTER[::-1], 2)], ids=["X", "O"]
)
def test_the_lesson_is_the_players_own(players, lesson):
    assert lesson_of(played("52134", players=players)).ply == lesson


@pytest.mark.parametrize("cause", ["It took too long.", None], ids=["with-cause", "stored-earlier"])
def test_a_forfeit_is_not_blamed_on_a_move(cause):
    match = played("5213", players=computers("bot:ann.py", "hard")).resign(Side.FIRST, cause)
    review = review_match(match)
    assert (review.decisive_ply, tell_story(review, Event()).lesson) == (None, None)
    assert tell_story(review, Event()).parts[0].text == "Perfect won by forfeit."


def self_play(game, opponent, seed):
    match = Match.begin(game, computers(opponent, opponent))
    return review_match(LocalReferee(match, Random(seed)).play_computers())


@pytest.mark.parametrize(
    ("game", "ladder", "games"),
    [
        (TICTACTOE, ["easy", "normal", "hard"], 20),
        (CONNECT4, ["easy", "normal", "depth-5", "hard"], 3),
    ],
    ids=["tictactoe", "connect4"],
)
def test_accuracy_rises_with_strength_to_100_for_perfect_play(game, ladder, games):
    def accuracy(opponent):
        reviews = [self_play(game, opponent, seed) for seed in range(games)]
        found, total = zip(
            *(each.key_moves(side) for each in reviews for side in SIDES), strict=True
        )
        return sum(found) / sum(total)

    accuracies = list(map(accuracy, ladder))
    assert accuracies == sorted(set(accuracies))
    assert accuracies[0] < 0.6 < accuracies[-1] == 1


def test_only_moves_that_could_change_the_result_count():
    # X could not go wrong at move 1. After O's edge, nothing that O did mattered.
    review = review_match(played("52149"))
    assert [review.key_moves(side) for side in SIDES] == [KeyMoves(2, 2), KeyMoves(0, 1)]
    assert describe_key_moves(KeyMoves(6, 9)) == "6 of 9 key moves"


def test_a_suspicion_is_searched_deeper_before_it_becomes_a_label():
    def judged(moves):
        *before, move = ULTIMATE.parse(moves)
        first = Verdict(analyse(ULTIMATE, ULTIMATE.position_after(before), None, FIRST_LOOK), move)
        return first, look_deeper(ULTIMATE, first)

    first, last = judged("5551155779911995544114477558877116677773377229966446")
    assert (first.label, last.is_costly) == ("blunder", False)
    first, last = judged("511335555443333775")
    assert last.is_costly
    assert last.analysis.playouts >= CONFIRMING_LOOK


@pytest.mark.parametrize(
    ("chance", "label"), [(0.59, "best"), (0.53, "fine"), (0.45, "doubtful"), (0.3, "blunder")]
)
def test_an_estimate_is_judged_by_the_chance_thrown_away(chance, label):
    options = (Estimated(0, 0.6, 900), Estimated(1, chance, 100))
    verdict = Verdict(Analysis(TICTACTOE.start, options), 1)
    assert (verdict.label, verdict.is_plain_mistake) == (label, False)


def test_the_lesson_comes_before_the_other_sides_suspects_which_get_no_label_meanwhile(monkeypatch):
    search_less(monkeypatch)
    match = match_from_moves(ULTIMATE, casual_game(ULTIMATE, 1))
    early, whole = Commentary.begin(match, Event(), lambda share: None), review_match(match)
    assert {whole.judged[ply].side for ply in early.review.suspects} == {match.outcome.winner}
    assert early.review.suspects.isdisjoint(early.review.judged)
    assert early.story.lesson == tell_story(whole, Event()).lesson
    assert early.completed(Event()).review == whole


def test_a_review_of_estimates_says_so_and_states_no_result():
    early = review_match(match_from_moves(game := GAMES["ultimate"], game.parse("55 51 15")))
    assert "estimate" in ttt("review", "--game", "ultimate", "--moves", "55").stdout
    assert review_report(early)["estimated"]
    for entry in review_report(early)["review"]:
        assert (entry["result"], entry["best_result"]) == (None, None)
        assert 0.2 < entry["chance"] < 0.8


def test_review_of_a_stored_game_and_of_moves():
    store(match := played("5214397"))
    review = ttt_json("review", str(match.id)[:6])
    assert review == ttt_json("review", "--moves", "5 2 1 4 3 9 7")
    labels = [each["label"] for each in review["review"]]
    assert labels == ["best", "losing_move", "best", "fine", "slower_win", "best", "best"]
    assert (review["decisive_ply"], review["lesson_ply"]) == (2, 2)
    assert review["accuracy"] == {"first": 1, "second": 0}
    assert review["key_moves"]["second"] == {"found": 0, "total": 1}
    table = ttt("review", "--moves", "5214397").stdout
    assert "O: 0 of 1 key moves" in table
    assert "\nThe game turned at move 2, when O chose the top edge. That let X" in table


@pytest.mark.parametrize("arguments", [[], ["x", "--moves", "5"], ["--moves", "55"]])
def test_a_review_refuses_bad_usage(arguments):
    assert ttt("review", *arguments).returncode == 2


def test_moves_that_were_given_are_not_judged():
    review = review_report(review_match(replace(played("52149"), start_ply=2)))
    assert ([each["ply"] for each in review["review"]], review["decisive_ply"]) == ([3, 4, 5], None)
    assert review_report(review_match(played("5")))["accuracy"] == {"first": None, "second": None}


def test_the_lead_changes_hands_with_the_result_and_grows_as_the_win_nears():
    start, after_5, *won = review_match(played("52149")).leads
    assert (start, after_5, won[-1]) == (0, 0, 1)
    assert 0 < won[0] < won[2]
    assert review_match(played("14", CONNECT4)).leads[1] < 0


def test_with_two_wins_on_offer_the_mistake_is_to_hand_one_over_and_not_a_missed_block(monkeypatch):
    search_less(monkeypatch)
    game = GAMES["ultimate"]
    moves = game.parse("1444488229999888811552255333311227744995511884433885622668614176652145")
    assert annotate(game, moves)[-2].mistake == "gave_win"


async def test_recent_play_is_the_players_own_unhelped_games_and_each_is_reviewed_once():
    lost, won, hinted = (
        played(each, players=AGAINST_COMPUTER) for each in ("152397", "52149", "52149")
    )
    store(lost, won, replace(hinted, assisted=True), played("52149"))
    with new_archive() as archive:
        *_, whole = steps = [each async for each in recent_play(archive, TICTACTOE)]
        assert [len(each.games) for each in steps] == [0, 1, 2]
        assert [each async for each in recent_play(archive, TICTACTOE)] == [whole]
        for change in ("findings = 'x'", "version = 1"):
            sql(f"UPDATE reviews SET {change}")
            assert [each async for each in recent_play(archive, TICTACTOE)] == steps
            await archive.read(lambda session: None)  # It waits for what is being saved.
    assert whole.accuracies[0] < whole.accuracies[1] == 1
    assert (whole.mistakes, whole.costliest) == (
        [CostlyMistake(lost.moves[:4], "block")],
        [("block", 1)],
    )


@pytest.mark.parametrize(
    ("match", "ply"),
    [
        (played("97362").resign(Side.FIRST), None),  # The last move left a draw.
        (replace(played("52149"), start_ply=2), None),
        (played("52").resign(Side.SECOND), 2),
    ],
)
def test_a_move_decided_a_game_only_if_the_game_ended_as_that_move_left_it(match, ply):
    assert review_match(match).decisive_ply == ply


def test_an_estimated_slip_by_the_winner_did_not_decide_the_game():
    review = review_match(played("52149"))
    first = review.verdicts[0]
    options = tuple(
        Estimated(move, 0.6 if move == first.move else 0.9, 9) for move in range(TICTACTOE.size)
    )
    slip = first._replace(analysis=Analysis(TICTACTOE.start, options))
    review = review._replace(verdicts=(slip,))
    assert review.decisive_ply is None


def test_the_best_move_has_its_idea_though_a_hint_would_give_another_as_good():
    best = find_best_move(
        review_match(played("413546375655752233674", CONNECT4)), Side.FIRST, Event()
    )
    assert (best.ply, best.finding.idea) == (19, "double_threat")
