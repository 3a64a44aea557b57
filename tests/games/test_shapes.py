import pickle

import pytest

from ttt_tui.games import CONNECT4, GAMES, TICTACTOE, ULTIMATE
from ttt_tui.games.guesses import no_guess
from ttt_tui.rules import Game, name_of
from ttt_tui.shapes import CellGrid, ColumnGrid


@pytest.mark.parametrize(
    ("kind", "rows", "columns"),
    [(CellGrid, 4, 4), (CellGrid, 2, 5), (ColumnGrid, 6, 10), (CellGrid, 0, 3), (ColumnGrid, 0, 7)],
)
def test_no_game_has_moves_that_digits_cannot_name(kind, rows, columns):
    with pytest.raises(ValueError, match="from 1 to 9 moves"):
        Game("large", TICTACTOE.start, kind(rows, columns), no_guess)


@pytest.mark.parametrize("shape", [ColumnGrid(8, 9), *(game.shape for game in GAMES.values())])
def test_a_shape_reads_back_the_names_of_all_its_moves(shape):
    assert shape.parse(name_of(*shape.moves)) == tuple(shape.moves)
    assert {shape.move_at(cell) for cell in range(shape.size)} == set(shape.moves)
    assert pickle.loads(pickle.dumps(shape)) == shape


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_positions_fit_its_shape(game):
    assert len(game.start.cells) == game.shape.size
    assert set(game.start.legal_moves()) == set(game.shape.moves)


def test_only_falling_pieces_rest_on_another_cell():
    assert [CONNECT4.shape.row_of(cell) for cell in (0, 34, 35)] == [6, 2, 1]
    assert TICTACTOE.shape.row_of(0) is ULTIMATE.shape.row_of(0) is None
