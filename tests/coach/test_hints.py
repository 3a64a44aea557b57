"""Hints in two steps, threats and best lines, checked against the board."""

import re
from threading import Event

import pytest

from tests.coach.plain import casual_game, every_game
from tests.helpers import CONNECT4, TICTACTOE, ttt_json, unfinished_positions
from tests.minimax import plain_best, plain_options
from ttt_tui.analysis.analyser import analyse
from ttt_tui.analysis.values import Estimated, Proven
from ttt_tui.coach.hints import describe_first_step, describe_second_step, find_hint, title_of
from ttt_tui.coach.ideas.small_boards import boards_needed, prizes
from ttt_tui.coach.lines import GUESSED_PLIES, best_line
from ttt_tui.coach.variations import match_from_moves
from ttt_tui.coach.words import abbreviate_value, describe_move, describe_threats, describe_value
from ttt_tui.games import GAMES
from ttt_tui.rules import SIDES, Side

ULTIMATE = GAMES["ultimate"]
BARE_DIGIT = re.compile(
    r"(?<!column )(?<!row )(?<!cell )(?<!board )(?<!boards )(?<!and )\b\d+\b(?!%| moves)"
)


def hint_at(game, moves):
    match = match_from_moves(game, game.parse(moves) if isinstance(moves, str) else moves)
    return match, find_hint(game, analyse(game, match.position, playouts=2000), Event())


def test_the_hint_on_every_position_is_a_best_move_and_its_words_are_true():
    match, seen = match_from_moves(TICTACTOE, ()), set()
    for now in unfinished_positions():
        hint, options = find_hint(TICTACTOE, analyse(TICTACTOE, now), Event()), plain_options(now)
        (sign, plies), said = options[hint.option.move], describe_second_step(match, hint)
        assert hint.option.move in plain_best(now)
        claims = {
            "wins now": (sign, plies) == (1, 1),
            f"wins in {(plies + 1) // 2} moves": sign == 1,
            "the only move that holds": sign == 0 and len(plain_best(now)) == 1,
            "Nothing forces a win": sign == 0,
            "take longest": sign == -1 and len(plain_best(now)) < len(options),
            "as good as any": sign == -1 and len(plain_best(now)) == len(options),
        }
        [claim] = [each for each in claims if each in said]
        assert claims[claim], said
        seen.add(claim)
    assert len(seen) == 7


def test_the_first_step_names_the_idea_and_lights_its_line_and_the_second_gives_the_move():
    match, hint = hint_at(CONNECT4, "1413")
    assert title_of(hint) == "Two with open ends"
    assert "The danger" in describe_first_step(match, hint)
    assert hint.area(CONNECT4) == {36, 37, 38, 39, 40}
    assert "O has three on the floor with both ends open" in describe_second_step(match, hint)


@pytest.mark.parametrize(
    ("game", "moves", "words"),
    [
        (TICTACTOE, "52143", "Here X threatens both the bottom-left corner and the bottom-right"),
        (TICTACTOE, "521", "the bottom-right corner makes it take longest. It blocks X's threat."),
        (TICTACTOE, "951", "Only the right threat by O could prevent that."),
        (CONNECT4, "44434457", "in the cell above, O has a new threat in column 6, row 4"),
        (CONNECT4, "444344575", "After it, O has a new threat in column 6, row 4"),
    ],
)
def test_a_hint_says_why(game, moves, words):
    assert words in describe_second_step(*hint_at(game, moves))


def test_without_an_idea_the_first_step_says_what_is_at_stake_and_what_to_look_for():
    said = describe_first_step(*hint_at(TICTACTOE, ""))
    assert said == "No move here is much worse than another. A best move is in the lit area."


def test_a_hint_warns_of_sending_them_to_win_a_board_only_if_a_move_would_and_its_own_does_not():
    moves, warnings = casual_game(ULTIMATE, 3), 0
    named = "31133662244665533229977555588557766668811663399667711887788664"
    for start in [*(moves[:ply] for ply in range(0, len(moves), 2)), named]:
        match, hint = hint_at(ULTIMATE, start)
        if "does not send" in describe_first_step(match, hint._replace(finding=None)):
            gifts = [m for m in match.position.legal_moves() if prizes(match.position.after(m))]
            assert gifts
            assert hint.option.move not in gifts
            warnings += 1
    assert warnings


def test_a_board_that_they_could_still_win_at_once_is_not_called_guarded():
    _, hint = hint_at(ULTIMATE, "2664422996633994444116655553366223311117733443388446")
    assert title_of(hint) != "Guarding a board"


def test_the_move_called_best_never_has_a_lower_chance_than_another():
    moves = casual_game(ULTIMATE, 5)
    for ply in range(0, len(moves), 3):
        _, hint = hint_at(ULTIMATE, moves[:ply])
        estimates = [each.chance for each in hint.analysis.options if isinstance(each, Estimated)]
        assert hint.option.chance >= max(estimates, default=0)


def test_a_threat_that_is_not_on_the_board_yet_is_said_to_come_later():
    later = 0
    for seed in range(12):
        moves = casual_game(CONNECT4, seed)
        for ply in range(14, len(moves), 2):
            match, hint = hint_at(CONNECT4, moves[:ply])
            said = describe_second_step(match, hint)
            if "threat" in said and not any(describe_threats(match, side) for side in SIDES):
                assert re.search("After it|With an answer|Soon after", said)
                later += 1
    assert later >= 3


@every_game
def test_hints_keep_the_move_for_the_second_step_and_are_facts_only_if_proven(game, monkeypatch):
    monkeypatch.setattr("ttt_tui.coach.ideas.detection.REPLY_PLAYOUTS", 300)
    moves = casual_game(game, 3)
    for ply in range(len(moves) - 1, -1, -3):
        match, hint = hint_at(game, moves[:ply])
        first, second = describe_first_step(match, hint), describe_second_step(match, hint)
        assert not re.search(r"\d", first)
        assert len(hint.area(game)) >= 3
        assert describe_move(game, hint.option.move) in second.lower()
        assert not BARE_DIGIT.search(second.lower()), second
        is_guess = "about" in second or "looks" in second
        assert is_guess == isinstance(hint.analysis.value, Estimated)
        if game is ULTIMATE and not (after := match.position.after(hint.option.move)).outcome:
            boards = {move // 10 for move in after.legal_moves()}
            assert ("free choice" if len(boards) > 1 else f"to board {min(boards)}") in second


def test_analyze_gives_the_hint_and_in_ultimate_the_visits():
    exact = ttt_json("analyze", "--game", "connect4", "12121")
    assert (exact["idea"], "column 1" in exact["why"].lower()) == ("block", True)
    assert "visits" not in exact["options"][0]
    over = ttt_json("analyze", "14253")
    assert (over["idea"], over["why"]) == (None, None)
    estimated = ttt_json("analyze", "--game", "ultimate", "--playouts", "3000", "55")
    assert sum(option["visits"] for option in estimated["options"]) == 3000


def test_a_line_of_guesses_is_short_and_is_not_called_proven():
    line = best_line(ULTIMATE, ULTIMATE.start, Event())
    assert (len(line.moves), line.proven) == (GUESSED_PLIES, False)


def test_threats_tell_odd_rows_from_even_only_where_pieces_fall():
    stacked = match_from_moves(CONNECT4, CONNECT4.parse("223344"))
    assert [describe_threats(stacked, side) for side in SIDES] == [
        "X: column 1, row 1 (odd); column 5, row 1 (odd)",
        "O: column 1, row 2 (even); column 5, row 2 (even)",
    ]
    match = match_from_moves(TICTACTOE, (0, 4, 1))
    assert [describe_threats(match, side) for side in SIDES] == ["X: the top-right corner", ""]


@pytest.mark.parametrize(
    ("option", "long", "short"),
    [
        (Proven(0, "win", 5), "Win in 3", "W3"),
        (Proven(0, "draw", 8), "Draw", "D"),
        (Proven(0, "loss", None), "Loss", "L"),
        (Estimated(0, 0.617, 9), "About 62%", "62%"),
        (Estimated(0, 1.0, 9), "About 99%", "99%"),
    ],
)
def test_values_in_words(option, long, short):
    assert (describe_value(option), abbreviate_value(option)) == (long, short)


def test_a_board_that_a_side_can_no_longer_win_is_not_one_that_it_needs():
    # X holds boards 5 and 9, but O has blocked every line of board 1.
    match, hint = hint_at(ULTIMATE, "57799115511113322559933119955227755554444999922335166118")
    assert "X needs only board 1" not in describe_second_step(match, hint)
    assert boards_needed(match.position, Side.FIRST) == [1, 7]


def test_a_rule_of_thumb_lights_the_moves_surroundings_and_a_worse_move_is_called_so():
    match, hint = hint_at(TICTACTOE, "5")
    assert describe_first_step(match, hint).endswith("A best move is in the lit area.")
    assert hint.area(TICTACTOE) == {0, 1, 2}
    assert "Suppose the top edge were played instead. With an" in describe_second_step(match, hint)
