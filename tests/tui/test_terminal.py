"""The real program in a real pseudo-terminal."""

import sys

import pytest

from tests.helpers import PATIENCE, TTT, sql, store
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs POSIX")


def test_a_game_by_keys_and_mouse(home):
    with Terminal([*TTT, "--mode", "PVP"], env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("Player 1 to move", PATIENCE)
        terminal.wait_for("┏", PATIENCE)
        terminal.click(*terminal.find("7"))
        terminal.wait_for("Player 2 to move", PATIENCE)
        terminal.resize(120, 40)
        terminal.press("up", "enter", "8", "5", "u", "1", "9")
        terminal.wait_for("X7 O4 X8 O1 X9", PATIENCE)
        terminal.wait_for("★", PATIENCE)
        terminal.press("ctrl+c")
        assert terminal.exit_code(PATIENCE) == 0
    assert not (home / "settings.toml").exists()


def test_options_go_straight_to_a_game_over_the_saved_settings(home):
    (home / "settings.toml").write_text('mode = "pvp"\nnames = ["Ann", ""]')
    with Terminal([*TTT, "--hard", "--from", "1 4 2 5", "--first", "computer"]) as terminal:
        terminal.wait_for("Computer wins", PATIENCE)
        assert "X Ann" in terminal.text()


@pytest.mark.parametrize("options", [[], ["--hard"], ["--game", "connect4", "--hard"]])
def test_nothing_heavy_is_imported_before_the_first_frame(options):
    program = """
import sys
from textual.app import App
from ttt_tui.cli import main

def display(self, screen, update):
    if update is not None and not self._batch_count:
        heavy = {"numba", "numpy", "sqlalchemy", "fastapi", "httpx", "plotext"} & set(sys.modules)
        App._display = lambda *_: None
        self.exit(message=f"heavy: {sorted(heavy)}")

App._display = display
main()
"""
    with Terminal([sys.executable, "-c", program, *options]) as terminal:
        assert terminal.exit_code(PATIENCE) == 0
        assert "heavy: []" in terminal.text()


def test_a_game_goes_on_after_a_kill():
    store()
    with Terminal([*TTT, "--mode", "pvp", "--game", "connect4"]) as terminal:
        terminal.wait_for("to move", PATIENCE)
        terminal.press("4", "3", "4")
        terminal.wait_for(lambda _: sql("SELECT position FROM games") == [("434",)], PATIENCE)
        terminal.kill()
    with Terminal(TTT) as terminal:
        terminal.wait_for("Continue", PATIENCE)
        terminal.press("c")
        terminal.wait_for("X4 O3 X4", PATIENCE)
        terminal.wait_for("Player 2 to move", PATIENCE)
