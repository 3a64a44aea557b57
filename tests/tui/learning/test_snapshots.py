"""Pictures of the learning screens. Accept changes with `pytest --snapshot-update`."""

from random import Random
from threading import Event

import pytest

from tests.helpers import CONNECT4, TICTACTOE, press, screen_app, settle
from tests.learning.helpers import stored, sync
from ttt_tui.learning.grading import PlayedGrade
from ttt_tui.learning.training import Training
from ttt_tui.tui.screens.learning.training import TrainingScreen


def trained_matchboxes():
    for name in TICTACTOE.learners:
        training = Training(stored(name), Random(1))
        for games in (0, 30, 300, 700, 2000):
            training.play(games, Event())
            training.grade(Event())
        sync(training.stored)
    return screen_app(TrainingScreen)


def graded_connect4():
    """The grades are set, as sums of floats differ a little from one processor to another."""
    copy = stored(game=CONNECT4)
    for games, wins, rung in [(0, 0, 1), (100, 0, 4), (10**4, 0.1, 6), (10**6, 0.9, 8)]:
        copy.learner.games = games
        copy.add_grade(PlayedGrade(wins, rung))
    sync(copy)
    return screen_app(TrainingScreen, game="connect4", theme="paper")


SCENES = {
    "both": (trained_matchboxes, (80, 24), "ww"),
    "step": (trained_matchboxes, (80, 24), "n"),
    "bags": (trained_matchboxes, (80, 24), "b519"),
    "connect4": (graded_connect4, (100, 30), ""),
}


@pytest.mark.parametrize("scene", SCENES)
def test_looks(snap_compare, scene):
    make_app, size, keys = SCENES[scene]

    async def arrive(pilot):
        await settle(pilot)
        await press(pilot, *keys)

    assert snap_compare(make_app(), terminal_size=size, run_before=arrive)
