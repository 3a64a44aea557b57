"""A quick check of each compiled engine, which is also run on the oldest supported numba."""

from ttt_tui.analysis.analyser import Proven, analyse
from ttt_tui.games import CONNECT4, ULTIMATE

WON_GAME = "1444488229999888811552255333311227744995511884433885622668614176652145"


def test_connect4_is_won_in_the_centre_alone():
    options = analyse(CONNECT4, CONNECT4.start).options
    assert " ".join(each.result for each in options) == "loss loss draw win draw loss loss"
    assert options[3].plies == 41


def test_ultimate_is_best_begun_in_the_very_centre():
    [best] = analyse(ULTIMATE, ULTIMATE.start, playouts=300_000).best
    assert (best.move,) == ULTIMATE.parse("55")
    assert 0.5 < best.chance < 0.8


def test_ultimate_proves_a_win():
    *moves, last = ULTIMATE.parse(WON_GAME)
    assert Proven(last, "win", 1) in analyse(ULTIMATE, ULTIMATE.position_after(moves)).best
