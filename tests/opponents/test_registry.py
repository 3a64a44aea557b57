"""The names of the opponents."""

import pytest

from tests.helpers import (
    CONNECT4,
)
from ttt_tui.errors import BadInput
from ttt_tui.games import ULTIMATE
from ttt_tui.opponents.registry import check_opponent, check_recorded, make_opponent


@pytest.mark.parametrize(
    ("game", "name", "reason"),
    [
        (ULTIMATE, "mcts-0", "playouts_range"),
        (ULTIMATE, "mcts-10000001", "playouts_range"),
        (ULTIMATE, "mcts-N", "unknown_opponent"),
        (ULTIMATE, "mcts-" + "9" * 5000, "unknown_opponent"),
        (ULTIMATE, "depth-8", "unknown_opponent"),
        (ULTIMATE, "learner", "unknown_opponent"),
        (CONNECT4, "mcts-100", "unknown_opponent"),
        (CONNECT4, "bot:mine", "unknown_opponent"),
    ],
    ids=lambda value: str(getattr(value, "key", value))[:16],
)
def test_an_opponent_that_a_game_lacks_is_never_made(game, name, reason):
    with pytest.raises(BadInput, match=reason):
        make_opponent(game, name)


def test_names_are_put_in_their_proper_spelling_but_a_bot_keeps_its_own():
    assert check_opponent(ULTIMATE, " MCTS-0250 ") == "mcts-250"
    assert check_recorded(CONNECT4, "bot:Mine") == "bot:Mine"
