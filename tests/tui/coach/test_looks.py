"""Pictures of the coach's screens. Accept changes with `pytest --snapshot-update`.

Estimates vary by processor, so no picture may show one, or a proof that playouts had to find.
"""

from functools import partial

import pytest

from tests.helpers import AGAINST_COMPUTER, CONNECT4, played, press, screen_app, settle
from ttt_tui.tui.screens.coach.analysis import AnalysisScreen
from ttt_tui.tui.screens.coach.explorer import ExplorerScreen
from ttt_tui.tui.screens.coach.puzzles import PuzzleScreen
from ttt_tui.tui.screens.coach.replay import ReplayScreen
from ttt_tui.tui.screens.coach.review import ReviewScreen

LOSS = played("14137576", CONNECT4, AGAINST_COMPUTER)
USUAL, SMALL = (80, 24), (40, 12)
SCENES = {
    "replay": (partial(ReplayScreen, played("52149")), "3i", USUAL, {}),
    "review": (partial(ReviewScreen, LOSS), "", USUAL, {}),
    "review-small": (partial(ReviewScreen, LOSS), "", SMALL, {}),
    "drill": (partial(ReviewScreen, played("52149")), "t4a", USUAL, {}),
    "analysis": (partial(AnalysisScreen, LOSS, 5), "2w", USUAL, {}),
    "puzzle": (PuzzleScreen, "+", USUAL, {"game": "connect4"}),
    "explorer": (partial(ExplorerScreen, played("519")), "nnmc", USUAL, {}),
}


@pytest.mark.parametrize("scene", SCENES)
def test_looks(snap_compare, scene):
    make_screen, keys, size, settings = SCENES[scene]

    async def arrive(pilot):
        await settle(pilot)
        await press(pilot, *keys)

    assert snap_compare(screen_app(make_screen, **settings), terminal_size=size, run_before=arrive)
