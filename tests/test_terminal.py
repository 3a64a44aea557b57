"""The real program in a real pseudo-terminal."""

import sys

import pytest

from tests.helpers import PATIENCE, TTT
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
        terminal.wait_for(r"1\. 7 4  2\. 8 1  3\. 9", PATIENCE)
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
