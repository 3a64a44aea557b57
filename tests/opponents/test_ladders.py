"""The ladders, and the rating of each opponent on them or off them."""

import json
import re

import pytest

from tests.helpers import ROOT, ttt
from ttt_tui.errors import BadInput
from ttt_tui.games import GAMES, TICTACTOE, ULTIMATE
from ttt_tui.opponents.ladders import ladder, level_at, level_of, rating_of
from ttt_tui.opponents.registry import opponent_names

MANUAL = (ROOT / "docs/programmers/opponents.md").read_text("utf-8")
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_each_level_is_found_by_its_number_and_by_its_opponent(game):
    levels = ladder(game)
    assert [level_at(game, level) for level in range(1, len(levels) + 1)] == list(levels)
    assert [level_of(game, level.opponent) for level in levels] == list(levels)
    assert len({level.name for level in levels}) == len(levels)
    assert level_of(game, "bot:hard") is level_of(game, None) is None


@pytest.mark.parametrize("level", [-1, 0, 6])
def test_a_level_that_the_ladder_lacks_is_refused(level):
    with pytest.raises(BadInput, match="no_such_level"):
        level_at(TICTACTOE, level)


@every_game
def test_all_but_learners_and_bots_have_a_rating(game):
    names = [*opponent_names(game), "bot:hard"]
    assert [name for name in names if not rating_of(game, name)] == [*game.learners, "bot:hard"]


def test_more_playouts_never_rate_lower_nor_beyond_what_was_measured():
    efforts = sorted(digit * 10**power for digit in (1, 2, 5) for power in range(7))
    ratings = [rating_of(ULTIMATE, f"mcts-{playouts}") for playouts in efforts]
    assert ratings == sorted(ratings)
    assert len(set(ratings)) > len(ULTIMATE.ladder)
    assert ratings[-1] == rating_of(ULTIMATE, "hard")


@every_game
def test_the_command_and_the_manual_show_the_ladder_as_it_is(game):
    lines = ttt("levels", "--game", game.key, "--json").stdout.splitlines()
    levels = [json.loads(line) for line in lines]
    assert [(level["opponent"], level["rating"]) for level in levels] == [
        (level.opponent, level.rating) for level in game.ladder
    ]
    for level in levels:
        assert "| {level} | {name} | `{opponent}` | {rating} |".format_map(level) in MANUAL
    for level in game.off_ladder:
        assert re.search(rf"`{level.opponent}`\s{level.rating}\b", MANUAL)
