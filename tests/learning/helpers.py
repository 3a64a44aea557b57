from contextlib import closing
from random import Random
from threading import Event

from tests.helpers import PEOPLE, TICTACTOE
from ttt_tui.files import data_path
from ttt_tui.learning.stored import StoredLearner
from ttt_tui.match import Player
from ttt_tui.storage.database import Database


def against(name):
    return PEOPLE[0], Player("Computer", "O", name)


def opinions(learner, position):
    return learner.opinions(position, Event())


def train(learner, games, seed=0, **teaching):
    learner.practise(games, learner.usual_teaching._replace(**teaching), Random(seed), Event())
    return learner


def stored(name="learner", game=TICTACTOE):
    return sync(StoredLearner(game, name))


def sync(copy):
    with closing(Database(data_path("history.db"))) as database:
        copy.sync(database)
    return copy


def reset(copy, patience=15):
    with closing(Database(data_path("history.db"), patience)) as database:
        copy.reset(database)
