"""The record of a game."""

from dataclasses import replace

import pytest

from tests.helpers import PEOPLE, TICTACTOE, played, position
from ttt_tui.errors import BadInput, IllegalMove
from ttt_tui.match import Match
from ttt_tui.rules import Side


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
