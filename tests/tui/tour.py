"""A way to every screen, for the tests that hold for all of them."""

from contextlib import asynccontextmanager
from typing import NamedTuple

import pytest

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    app_at,
    played,
    press,
    running,
    settle,
    store,
    until,
)
from ttt_tui.analysis.ultimate import STAND_IN_PLIES
from ttt_tui.opponents.bots.forfeits import Forfeit
from ttt_tui.tui.input_rules import REPEAT_SECONDS


class Stop(NamedTuple):
    """The keys that lead from the menu to a screen, with these settings."""

    screen: str
    keys: str
    settings: dict = {}


class FailingBot:
    def __call__(self, position, rng, stop):
        raise Forfeit("1", "5", "?", "1 / 0\n" * 9)

    def follow(self, match):
        pass


TWO = {"mode": "pvp"}
FOUR, NINE = {"game": "connect4"}, {"game": "ultimate"}
TOUR = {
    "menu": Stop("MenuScreen", ""),
    "menu-rules": Stop("MenuScreen", "up up", NINE),
    "levels": Stop("MenuScreen", "v", FOUR),
    "settings": Stop("SettingsScreen", "s", NINE),
    "help": Stop("HelpScreen", "?"),
    "palette": Stop("PatchedCommandPalette", "ctrl+p"),
    "board": Stop("GameScreen", "p", FOUR | {"difficulty": "depth-5"}),
    "board-ultimate": Stop("GameScreen", "p s", NINE),
    "hint": Stop("GameScreen", "p 1 2 5 i w", TWO),
    "ending": Stop("GameScreen", "p 1 2 4", {"difficulty": "hard"}),
    "beads": Stop("GameScreen", "p 5 b", {"difficulty": "menace"}),
    "coach": Stop("Dialog", "p 5 c"),
    "pick": Stop("Dialog", "w space p"),
    "even": Stop("GameScreen", "m", FOUR),
    "forfeit": Stop("Dialog", "p 5", {"difficulty": "bot:1"}),
    "watch": Stop("WatchScreen", "w space"),
    "line": Stop("LineScreen", "p 1 2 o", TWO),
    "review": Stop("ReviewScreen", "p 1 4 2 5 9 6 v", TWO),
    "comment": Stop("ReviewScreen", "p 1 4 2 5 9 6 v n", TWO),
    "drill": Stop("DrillScreen", "p 1 4 2 5 9 6 v t", TWO),
    "course": Stop("CourseScreen", "x", FOUR),
    "offer": Stop("LessonScreen", "p", NINE),
    "exercise": Stop("LessonScreen", "p enter 5 5 enter 1", NINE),
    "puzzles": Stop("PuzzleScreen", "z"),
    "ideas": Stop("Dialog", "z t"),
    "daily": Stop("PuzzleScreen", "d"),
    "analysis": Stop("AnalysisScreen", "a 5 1"),
    "position": Stop("Dialog", "a f"),
    "opponent": Stop("Dialog", "a p"),
    "explorer": Stop("ExplorerScreen", "e"),
    "stepping": Stop("ExplorerScreen", "e n n c"),
    "training": Stop("TrainingScreen", "n"),
    "bags": Stop("BagsScreen", "n b"),
    "history": Stop("HistoryScreen", "y"),
    "question": Stop("Dialog", "y d"),
    "replay": Stop("ReplayScreen", "y enter right"),
    "statistics": Stop("StatsScreen", "t"),
    "online": Stop("OnlineScreen", "o"),
    "join": Stop("AddressScreen", "o n"),
    "hosting": Stop("OnlineGameScreen", "o o"),
}


@asynccontextmanager
async def visiting(name, size=(80, 24)):
    stop = TOUR[name]
    games = [played(moves, players=AGAINST_COMPUTER) for moves in ("14253", "142596", "159287364")]
    store(*games, played("4455667", CONNECT4, AGAINST_COMPUTER))
    with pytest.MonkeyPatch.context() as patch:  # Other tests run without these two.
        patch.setattr("ttt_tui.tui.input_rules.REPEAT_SECONDS", REPEAT_SECONDS)
        patch.setattr("ttt_tui.analysis.ultimate.STAND_IN_PLIES", STAND_IN_PLIES)
        async with running(app_at(bots={"bot:1": FailingBot()}, **stop.settings), size) as pilot:
            await press(pilot, *stop.keys.split())
            await until(pilot, lambda: type(pilot.app.screen).__name__ == stop.screen)
            await settle(pilot)
            yield pilot
