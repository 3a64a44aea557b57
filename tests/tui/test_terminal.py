"""The real program in a real pseudo-terminal."""

import re
import shlex
import sys

import psutil
import pytest

from tests.helpers import PATIENCE, TTT, sql, store
from tests.terminal import Terminal
from tests.tui import monkey

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs POSIX")

LEAVE_SCREEN = "\x1b[?1049l"
READS_KEYS = "\x1b[?2004h"  # Textual turns on bracketed paste once its input thread has started.


def test_a_game_by_keys_and_mouse(home):
    with Terminal([*TTT, "--mode", "PVP"], env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("Player 1 to move", PATIENCE)
        terminal.wait_for("┏", PATIENCE)
        terminal.click(*terminal.find("7"))
        terminal.wait_for("Player 2 to move", PATIENCE)
        terminal.resize(120, 40)
        terminal.press("up", "enter", "8", "5", "u", "1", "9")
        terminal.wait_for(r"5\. X 9", PATIENCE)
        terminal.wait_for("Player 1 (wins|beats)", PATIENCE)
        terminal.press("ctrl+c")
        assert terminal.exit_code(PATIENCE) == 0
    assert not (home / "settings.toml").exists()


def test_options_go_straight_to_a_game_over_the_saved_settings(home):
    (home / "settings.toml").write_text('mode = "pvp"\nnames = ["Ann", ""]')
    with Terminal([*TTT, "--hard", "--from", "1 4 2 5", "--first", "computer"]) as terminal:
        terminal.wait_for("Perfect wins", PATIENCE)
        assert "X Ann" in terminal.text()


def test_naming_only_ultimate_offers_a_newcomer_its_rules():
    with Terminal([*TTT, "--game", "ultimate"]) as terminal:
        terminal.wait_for("New to Ultimate", PATIENCE)
        terminal.press("s")
        terminal.wait_for("Your turn", PATIENCE)


@pytest.mark.parametrize("options", [[], ["--hard"], ["--game", "connect4", "--hard"]])
def test_nothing_heavy_is_imported_before_the_first_frame(options):
    program = """
import atexit, sys
from textual.app import App
from ttt_tui.cli import main

def display(self, screen, update):
    if update is not None and not self._batch_count:
        heavy = {"numba", "numpy", "sqlalchemy", "fastapi", "httpx", "plotext"} & set(sys.modules)
        App._display = lambda *_: None
        atexit.register(print, f"heavy: {sorted(heavy)}")
        self.exit()

App._display = display
main()
"""
    with Terminal([sys.executable, "-c", program, *options]) as terminal:
        assert terminal.exit_code(PATIENCE) == 0
        assert "heavy: []" in terminal.text()


def test_a_shell_that_asks_for_completions_gets_them_and_no_menu():
    asking = {"_TTT_COMPLETE": "complete_bash", "COMP_WORDS": "ttt tou", "COMP_CWORD": "1"}
    with Terminal(TTT, env=asking) as terminal:
        assert terminal.exit_code(PATIENCE) == 0
        assert terminal.text().strip() == "tournament"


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
        terminal.wait_for(r"3\. X 4", PATIENCE)
        terminal.wait_for("Player 2 to move", PATIENCE)


def test_stray_bytes_are_ignored():
    with Terminal([*TTT, "--mode", "pvp"]) as terminal:
        terminal.wait_for("to move", PATIENCE)
        terminal.write(b"\xe9\xff\x1b[99999999u")
        terminal.press("left")
        terminal.wait_for("┏", PATIENCE)
        terminal.wait_for(lambda _: terminal.press("5") or "1. X 5" in terminal.text(), PATIENCE)


def test_output_that_cannot_show_the_board_gets_a_sentence(tmp_path):
    with Terminal(TTT, env={"PYTHONIOENCODING": "latin-1"}) as terminal:
        assert terminal.exit_code(PATIENCE) == 2
        assert "needs UTF-8" in terminal.text()
    with Terminal(["sh", "-c", f'"$@" 2>{tmp_path}/log', "sh", *TTT]) as terminal:
        assert terminal.exit_code(PATIENCE) == 2
        assert "standard error" in terminal.text()


def test_ctrl_z_suspends_the_whole_job_and_the_game_goes_on():
    # A shell with job control, and a parent that waits for ttt, as `uv run` does.
    with Terminal(["bash", "--norc"], env={"HISTFILE": ""}) as terminal:
        command = shlex.join(["sh", "-c", '"$@"; exit', "sh", *TTT, "--mode", "pvp"])
        terminal.write(f"bind 'set enable-bracketed-paste off'\n{command}\n".encode())
        terminal.wait_for("to move", PATIENCE)
        terminal.raw = ""
        job = psutil.Process(terminal.pid).children(recursive=True)
        assert len(job) == 2
        for times in range(1, 6):  # Which thread takes the signal to go on is down to chance.
            terminal.press("ctrl+z")
            terminal.wait_for(lambda _: all(p.status() == "stopped" for p in job), PATIENCE)
            terminal.wait_for(lambda _, n=times: terminal.raw.count(LEAVE_SCREEN) == n, PATIENCE)
            terminal.write(b"fg\n")
            terminal.wait_for(lambda _, n=times: terminal.raw.count(READS_KEYS) == n, PATIENCE)
        terminal.press("5")
        terminal.wait_for(r"1\. X 5", PATIENCE)
        assert terminal.raw.count(READS_KEYS) == times


def test_ctrl_z_does_nothing_where_no_shell_could_bring_the_game_back():
    with Terminal([*TTT, "--mode", "pvp"]) as terminal:
        terminal.wait_for("to move", PATIENCE)
        terminal.press("ctrl+z")
        terminal.wait_for(lambda _: terminal.raw.count(READS_KEYS) == 2, PATIENCE)
        terminal.press("5")
        terminal.wait_for(r"1\. X 5", PATIENCE)


@pytest.mark.parametrize(
    ("env", "colours"), [({}, {"red", "brown", "cyan"}), ({"NO_COLOR": "1"}, set())]
)
def test_the_terminal_theme_uses_only_the_terminals_own_colours(home, env, colours):
    (home / "settings.toml").write_text('theme = "terminal"')
    with Terminal(TTT, env=env) as terminal:
        terminal.wait_for("Play", PATIENCE)
        x, y = terminal.find("Play")
        assert terminal.screen.buffer[y][x].reverse
        terminal.press("2", "5", "1")
        terminal.wait_for(r"2\. O 1", PATIENCE)
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert {cell.fg for cell in cells} == {"default", *colours}
        assert not re.search(r"[34]8;[25];", terminal.raw)


def test_the_terminal_theme_draws_no_black_track_behind_a_scroll_bar(home):
    def colours():
        rows = terminal.screen.buffer.values()
        return {colour for row in rows for cell in row.values() for colour in (cell.fg, cell.bg)}

    (home / "settings.toml").write_text('theme = "terminal"')
    with Terminal([*TTT, "--mode", "pvp"]) as terminal:
        terminal.wait_for("to move", PATIENCE)
        terminal.press("?")
        terminal.wait_for(lambda text: "blue" in colours() and "Scroll" in text, PATIENCE)
        assert "black" not in colours()


def test_a_typo_in_a_stylesheet_is_reported_with_its_file_line_and_property(home):
    (home / "typo.tcss").write_text("Board {\n    colour: red;\n}\n")
    program = f"""
from ttt_tui.cli import main
from ttt_tui.tui.app import TttApp

TttApp.CSS_PATH = {str(home / "typo.tcss")!r}
main()
"""
    with Terminal([sys.executable, "-c", program]) as terminal:
        assert terminal.exit_code(PATIENCE) == 1
    report = "".join((home / "crash.txt").read_text().split())
    assert "typo.tcss:2" in report
    assert "InvalidCSSproperty'colour'" in report


@pytest.mark.parametrize("action", ["def", "@work\nasync def"])
def test_a_crash_saves_the_game_and_leaves_a_sentence_and_a_report_without_secrets(home, action):
    program = f"""
from textual import work
from ttt_tui.cli import main
from ttt_tui.tui.screens.play.game import GameScreen

{action} fail(self):
    local = "hun" + "ter2"
    raise ValueError("http://host/games/1#" + "sesame" * 2)

GameScreen.action_undo = fail
main()
"""
    with Terminal([sys.executable, "-c", program, "--mode", "pvp"], (200, 24)) as terminal:
        terminal.wait_for("to move", PATIENCE)
        terminal.press("5", "1", "u")
        assert terminal.exit_code(PATIENCE) == 1
        last_words = terminal.raw.rpartition(LEAVE_SCREEN)[2]
    assert last_words.count("\n") == 1
    assert f"the report is in {home / 'crash.txt'}" in last_words
    report = (home / "crash.txt").read_text()
    assert "ValueError" in report
    assert "hunter2" not in report
    assert "sesamesesame" not in report
    assert sql("SELECT position FROM games") == [("51",)]


@pytest.mark.parametrize("seed", range(3))
def test_random_input_neither_crashes_nor_hangs_it(seed, home):
    monkey.run(seed, 120, home)
