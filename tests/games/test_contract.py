"""The contract that every game keeps, and the known counts of each."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.minimax import random_game
from tests.misere import MISERE
from ttt_tui.games import GAMES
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
