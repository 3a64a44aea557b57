"""The search and the analyser, against a plain minimax."""

from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import (
    CONNECT4,
    TICTACTOE,
    every_position,
)
from tests.minimax import plain_options, random_game
from tests.misere import MISERE
from ttt_tui.analysis.analyser import analyse, best_moves
from ttt_tui.analysis.search import QuickSearch, Search
from ttt_tui.errors import Stopped
from ttt_tui.games import ULTIMATE


@pytest.mark.parametrize("game", [TICTACTOE, MISERE], ids=lambda game: game.key)
def test_the_analyser_agrees_with_plain_minimax_everywhere(game):
    signs = {"win": 1, "draw": 0, "loss": -1}
    for now in every_position(game):
        options = analyse(game, now).options
        assert {o.move: (signs[o.result], o.plies) for o in options} == plain_options(now)


@pytest.mark.parametrize("game", [CONNECT4, ULTIMATE, MISERE], ids=lambda game: game.key)
@settings(max_examples=40)
@given(rng=st.randoms(use_true_random=False), depth=st.integers(1, 4))
def test_pruning_and_remembering_change_no_score(game, rng, depth):
    now = rng.choice(game.positions(random_game(game, rng))[-16:-1])
    expected = Search(game, Event(), prune=False).score(now, depth)
    assert Search(game, Event()).score(now, depth) == expected
    assert QuickSearch(game, Event()).score(now, depth) == expected


def test_a_search_can_be_stopped():
    stop = Event()
    stop.set()
    with pytest.raises(Stopped):
        best_moves(CONNECT4, CONNECT4.start, stop, depth=9)
