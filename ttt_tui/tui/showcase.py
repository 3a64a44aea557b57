"""A sample game, to show what a game and its symbols look like."""

from functools import cache
from random import Random

from ttt_tui.match import Match, Player
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Game


@cache
def showcase(game: Game) -> Match:
    """The same game each time: `normal` beats `easy`."""
    players = Player("", "X", "normal"), Player("", "O", "easy")
    return LocalReferee(Match.begin(game, players), Random(3)).play_computers()
