"""The contract that every game keeps, and the known counts of each."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import CONNECT4, PEOPLE, TICTACTOE, every_position, played, position
from tests.minimax import random_game
from tests.misere import MISERE
from ttt_tui.errors import BadInput, IllegalMove, MalformedMove
from ttt_tui.games import GAMES
from ttt_tui.match import Match
from ttt_tui.opponents.registry import check_opponent
from ttt_tui.rules import Side, name_of

COUNTS_BY_DEPTH = {
    "tictactoe": [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78],
    "connect4": [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275],
    "ultimate": [1, 81, 720, 6336],
    "misere": [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78],
}
every_game = pytest.mark.parametrize("game", [*GAMES.values(), MISERE], ids=lambda game: game.key)


@every_game
def test_counts_of_positions_by_depth(game):
    level, counts = {game.start}, [1]
    for _ in COUNTS_BY_DEPTH[game.key][1:]:
        level = {each.after(move) for each in level for move in each.legal_moves()}
        counts.append(len(level))
    assert counts == COUNTS_BY_DEPTH[game.key]


@every_game
@given(rng=st.randoms(use_true_random=False))
def test_a_move_fills_one_cell_and_leaves_the_old_position_alone(game, rng):
    now = game.start
    while not now.outcome:
        move, cells = rng.choice(now.legal_moves()), now.cells
        after, cell = now.after(move), now.cell_for(move)
        assert now.cells == cells
        assert cells[cell] is None
        assert game.move_at(cell) == move
        assert after.cells == (*cells[:cell], now.turn, *cells[cell + 1 :])
        assert (after.ply, after.turn) == (now.ply + 1, now.turn.other)
        assert len({after, now.after(move)}) == 1
        assert now.wins(now.turn, move) == bool(after.outcome and after.outcome.winner is now.turn)
        assert abs(game.evaluate(now)) < 500
        now = after
    assert now.legal_moves() == ()
    assert all(now.cells[cell] is now.turn.other for cell in now.outcome.cells)
    assert bool(now.outcome.cells) == (now.outcome.winner is not None)
    assert now.outcome.cells or not (game.draws_when_full and None in now.cells)


@every_game
@given(rng=st.randoms(use_true_random=False))
def test_threats_are_the_empty_cells_that_would_win(game, rng):
    for now in game.positions(random_game(game, rng))[:-1]:
        for side in Side:
            threats = now.threats(side)
            assert all(now.cells[cell] is None for cell in threats)
            for move in now.legal_moves():
                assert (now.cell_for(move) in threats) == now.wins(side, move)


@every_game
@given(rng=st.randoms(use_true_random=False))
def test_a_game_reads_back_from_its_name(game, rng):
    moves = random_game(game, rng)
    assert game.parse(name_of(*moves)) == game.parse(", ".join(map(name_of, moves))) == moves


@every_game
def test_a_ladder_rises_through_the_games_own_opponents_from_easy_to_hard(game):
    opponents, ratings, _ = zip(*game.ladder, strict=True)
    assert [check_opponent(game, name) for name in opponents] == list(opponents)
    assert (opponents[0], opponents[-1]) == ("easy", "hard")
    assert list(ratings) == sorted(set(ratings))


@given(rng=st.randoms(use_true_random=False))
def test_connect4_marks_exactly_the_cells_of_every_four(rng):
    lines = [
        [(row + n * down) * 7 + column + n * right for n in range(4)]
        for row in range(6)
        for column in range(7)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + 3 * down < 6 and 0 <= column + 3 * right < 7
    ]
    now = CONNECT4.start
    while not now.outcome:
        mover, now = now.turn, now.after(rng.choice(now.legal_moves()))
        cells = now.cells
        fours = {c for line in lines if all(cells[c] is mover for c in line) for c in line}
        assert fours == (now.outcome.cells if now.outcome else set())


def test_reachable_tictactoe_positions():
    assert len(every_position()) == 5478
    assert sum(not each.outcome for each in every_position()) == 4520


def test_complete_tictactoe_games():
    @cache
    def endings(now):
        if now.outcome:
            return Counter([now.outcome.winner])
        return sum((endings(now.after(move)) for move in now.legal_moves()), Counter())

    assert endings(TICTACTOE.start) == {Side.FIRST: 131_184, Side.SECOND: 77_904, None: 46_080}


def test_a_win_on_the_last_cell_is_no_draw():
    assert position("124365897").outcome.winner is Side.FIRST


@pytest.mark.parametrize(
    ("game", "text", "kind", "reason", "number"),
    [
        (TICTACTOE, "0", MalformedMove, "no_such_move", 1),
        (TICTACTOE, "10", MalformedMove, "no_such_move", 2),
        (TICTACTOE, "x", MalformedMove, "no_such_move", 1),
        (TICTACTOE, "5²", MalformedMove, "no_such_move", 2),
        (TICTACTOE, "55", IllegalMove, "cell_taken", 2),
        (TICTACTOE, "142536", IllegalMove, "game_over", 6),
        (CONNECT4, "8", MalformedMove, "no_such_move", 1),
        (CONNECT4, "4444444", IllegalMove, "column_full", 7),
    ],
)
def test_a_bad_move_is_refused_with_its_number_and_cause(game, text, kind, reason, number):
    with pytest.raises(kind) as caught:
        position(text, game)
    assert (caught.value.reason, caught.value.details["number"]) == (reason, number)


def test_a_match_refuses_the_wrong_side_and_moves_after_a_resignation():
    match = played("5")
    with pytest.raises(IllegalMove, match="not_your_turn"):
        match.play(Side.FIRST, 0)
    resigned = match.resign(Side.SECOND)
    assert resigned.winner.name == "Ann"
    with pytest.raises(IllegalMove, match="match_over"):
        resigned.play(Side.SECOND, 0)


def test_a_match_works_out_each_position_once_and_never_keeps_a_stale_one():
    match = played("51")
    longer = match.play(Side.FIRST, 8)
    assert longer.positions[2] is match.position
    assert longer.at(2).with_assistance().position is match.position
    assert replace(longer, moves=(0, 1, 2)).position == position("123")


def test_a_match_cannot_begin_in_a_finished_position():
    with pytest.raises(BadInput, match="finished_position"):
        Match.begin(TICTACTOE, PEOPLE, TICTACTOE.parse("14253"))
