"""A picture of each game in each state. Accept changes with `pytest --snapshot-update`."""

from functools import partial
from typing import NamedTuple

import pytest

from tests.games.known import CONNECT4_DRAW, ULTIMATE_DRAW, ULTIMATE_WIN
from tests.helpers import app_at, board_app, press, send_click, settle, spot
from ttt_tui.games import GAMES
from ttt_tui.rules import name_of

SMALL, USUAL, LARGE = (40, 12), (80, 24), (120, 40)


class Story(NamedTuple):
    """Four positions of one game."""

    middle: str
    late: str
    win: str
    draw: str


STORIES = {
    "tictactoe": Story("512", "1245", "12539", "159287364"),
    "connect4": Story("4453356", "1223343446", "12233434464", CONNECT4_DRAW),
    "ultimate": Story(ULTIMATE_WIN[:44], ULTIMATE_WIN[:-4], ULTIMATE_WIN, ULTIMATE_DRAW),
}


def scenes_of(game, story):
    board = partial(board_app, mode="pvp", game=game)
    middle = partial(board, story.middle)

    def ending(moves, *keys):
        *start, last = GAMES[game].parse(moves)
        return partial(board, name_of(*start)), [last, *keys], USUAL

    return {
        "menu": (partial(app_at, game=game), [], USUAL),
        "start": (partial(board_app, game=game), [], USUAL),
        "small": (middle, ["right"], SMALL),
        "usual": (middle, ["right"], USUAL),
        "large": (middle, ["right"], LARGE),
        "symbols": (partial(middle, symbols=("🐱", "@"), theme="paper"), [], USUAL),
        "hint": (partial(board, story.late), ["i"], USUAL),
        "analysis": (partial(board, story.late), ["a", "w"], USUAL),
        "review": ending(story.win, "v"),
        "win": ending(story.win),
        "draw": ending(story.draw),
    }


WANTED = {
    "tictactoe": ["menu", "start", "small", "analysis", "draw", "win"],
    "connect4": ["small", "large", "symbols", "hint", "win"],
    "ultimate": ["small", "usual", "review", "win"],
}
"""Each of these shows a state that no other does."""
SCENES = {
    f"{game}-{name}": scenes_of(game, STORIES[game])[name]
    for game in GAMES
    for name in WANTED[game]
}


@pytest.mark.parametrize("name", SCENES)
def test_scene(name, snap_compare):
    make_app, steps, size = SCENES[name]

    async def play(pilot):
        await settle(pilot)
        for step in steps:
            if isinstance(step, str):
                await press(pilot, step)
            else:
                send_click(pilot, *spot(pilot, step))
                await settle(pilot)
        if not pilot.app.settings.chosen_game.is_exact:  # Estimates vary a little by processor.
            pilot.app.screen.query("LeadGraph").set(visible=False)

    assert snap_compare(make_app(), terminal_size=size, run_before=play)
