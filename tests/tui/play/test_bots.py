"""Real bots on the real board, in a terminal."""

import os
import signal
import sys

import psutil
import pytest

from tests.bots import PLAYS, alive, is_running, write_bot
from tests.helpers import PATIENCE, TTT, sql, ttt, ttt_json

if sys.platform == "win32":
    pytest.skip("POSIX terminals", allow_module_level=True)

from tests.terminal import Terminal


def board(*arguments):
    return Terminal([*TTT, *arguments], env={"TEXTUAL_ANIMATIONS": "none"})


def test_a_forfeit_is_explained_and_the_bot_plays_the_next_game():
    body = """
    for line in sys.stdin:
        if line == "5\\n":
            sys.exit("[bold]no[/] \\x1b[2Jidea")
        print(free(line), flush=True)
    """
    with board("--difficulty", write_bot("hard.py", body), "--first", "human") as screen:
        screen.wait_for("Your turn", PATIENCE)
        screen.press("5")
        screen.wait_for(r"(?s)bot:hard forfeits at position 5.*\[bold]no\[/] \\x1b\[2J", PATIENCE)
        screen.click(*screen.find("Close"))
        screen.wait_for(lambda text: "position 5" not in text and "forfeited" in text, PATIENCE)
        screen.press("r", "1")
        screen.wait_for(r"X 1 +2\. O 2", PATIENCE)
        screen.press("q")
        assert screen.exit_code(PATIENCE) == 0
        screen.wait_for(r"^  \| \[bold]no", PATIENCE)
    stored = sql("SELECT o_opponent, position, winner FROM games ORDER BY created_at")
    assert stored == [("bot:hard", "5", "X"), ("bot:hard", "12", None)]


@pytest.mark.parametrize("way_out", ["q", "escape", "SIGHUP"])
def test_no_process_outlives_a_board_that_is_left_while_its_bot_thinks(way_out):
    child = write_bot("child.py", "time.sleep(99)")
    body = f"subprocess.Popen([sys.executable, {child!r}], start_new_session=True); time.sleep(99)"
    with board("--difficulty", write_bot(body=body), "--first", "computer") as screen:
        screen.wait_for(lambda _: alive(child), PATIENCE)
        [app] = alive(f"--difficulty {os.environ['TTT_HOME']}")
        bots = [*alive(child), psutil.Process(alive(child)[0].ppid())]
        family = bots if way_out == "escape" else app.children(recursive=True)
        if way_out.startswith("SIG"):
            app.send_signal(signal.Signals[way_out])
        else:
            screen.press(way_out)
        screen.wait_for(lambda _: not any(map(is_running, family)), PATIENCE)


def test_an_arena_shows_the_games_that_it_would_play_unseen():
    arena = "arena", write_bot("ann.py", PLAYS), "easy", "--games", "2", "--seed", "3", "--record"
    with board(*arena, "--watch") as screen:
        screen.wait_for(r"(?s)ann against Newcomer.*Game 1 of 2", PATIENCE)
        screen.press("+", "+", "+")
        screen.wait_for(r"v Review", PATIENCE)
        screen.press("q")
        assert screen.exit_code(PATIENCE) == 0
    ttt_json(*arena)
    games = sql("SELECT x_name, x_opponent, position FROM games ORDER BY created_at")
    assert games[:2] == games[2:] != []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("arena easy hard --watch --json", "cannot be combined"),
        ("arena easy ./missing --watch", "./missing cannot run"),
        ("--difficulty missing.py", "missing.py cannot run"),
    ],
)
def test_bad_input_is_refused_before_the_board_opens(arguments, cause):
    done = ttt(*arguments.split())
    assert (done.returncode, cause in done.stderr) == (2, True)
