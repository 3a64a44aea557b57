"""The ladders, and the rating of each opponent on them or off them."""

import json
import re

import pytest

from tests.helpers import ROOT, ttt
from ttt_tui.errors import BadInput
from ttt_tui.games import GAMES, TICTACTOE, ULTIMATE
from ttt_tui.opponents.ladders import ladder, rating_of, rung_at, rung_of
from ttt_tui.opponents.registry import opponent_names

MANUAL = (ROOT / "docs" / "levels.md").read_text("utf-8")
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_each_rung_is_found_by_its_number_and_by_its_opponent(game):
    rungs = ladder(game)
    assert [rung_at(game, level) for level in range(1, len(rungs) + 1)] == list(rungs)
    assert [rung_of(game, rung.opponent) for rung in rungs] == list(rungs)
    assert len({rung.name for rung in rungs}) == len(rungs)
    assert rung_of(game, "bot:hard") is rung_of(game, None) is None


@pytest.mark.parametrize("level", [-1, 0, 6])
def test_a_level_that_the_ladder_lacks_is_refused(level):
    with pytest.raises(BadInput, match="no_such_level"):
        rung_at(TICTACTOE, level)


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
    rungs = [json.loads(line) for line in lines]
    assert [(rung["opponent"], rung["rating"]) for rung in rungs] == [
        (rung.opponent, rung.rating) for rung in game.ladder
    ]
    for rung in rungs:
        assert "| {level} | {name} | `{opponent}` | {rating} |".format_map(rung) in MANUAL
    for rung in game.off_ladder:
        assert re.search(rf"`{rung.opponent}`\s{rung.rating}\b", MANUAL)
