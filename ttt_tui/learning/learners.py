"""Finds the learners by name. This module is light to import."""

from ttt_tui.errors import BadInput
from ttt_tui.files import data_path
from ttt_tui.games import TICTACTOE
from ttt_tui.learning.learner import Learner
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.opponents.registry import Opponent, check_opponent, make_opponent
from ttt_tui.rules import Game
from ttt_tui.storage import FILE


def new_learner(game: Game, name: str) -> Learner:
    """One of a game's learners, knowing nothing."""
    if not game.learners:
        raise BadInput("no_learner", game=game.key)
    if (proper := name.strip().lower()) not in game.learners:
        raise BadInput("unknown_choice", value=proper, choices=", ".join(game.learners))
    if game is TICTACTOE:
        return Matchboxes(game, proper)
    from ttt_tui.learning.tuples.learner import TupleLearner

    return TupleLearner(game, proper)


def saved_opponent(game: Game, name: str) -> Opponent:
    """Any opponent. A learner plays as it was last saved, and learns nothing."""
    if (name := check_opponent(game, name)) not in game.learners:
        return make_opponent(game, name)
    if not data_path(FILE).exists():
        return new_learner(game, name).choose
    from ttt_tui.learning.stored import kept

    with kept(game, name) as stored:
        return stored.learner.choose
