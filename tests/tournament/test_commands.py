"""The commands that take bots, run as a lecturer would run them."""

import json
import os
import re
import signal
import subprocess
from collections import Counter

import psutil
import pytest

from tests.bots import PLAYS, alive, is_running, posix_only, write_bot
from tests.helpers import PATIENCE, ROOT, TTT, sql, ttt, ttt_json

MANUAL = (ROOT / "docs" / "bots.md").read_text("utf-8")


def by_name(result):
    return {standing["name"]: standing for standing in result["standings"]}


def from_the_manual(language, path):
    path.write_text(re.search(rf"^```{language}\n(.*?)^```", MANUAL, re.M | re.S)[1])
    path.chmod(0o755)
    return path


@posix_only
def test_the_manuals_bots_play_the_same_games_for_any_number_of_jobs(tmp_path):
    bots = (
        from_the_manual("python", tmp_path / "bot.py"),
        from_the_manual("perl", tmp_path / "centre.pl"),
    )
    command = "tournament", *bots, "normal", "--game", "connect4", "--seed", 1, "--games", 6
    result = ttt_json(*command, "--jobs", 1, "--record")
    assert result == ttt_json(*command, "--jobs", 3, "--record")
    assert (result["game"], result["games"]) == ("connect4", 18)
    assert [(each["name"], each["forfeits"]) for each in result["standings"]][2] == ("bot", 0)
    assert by_name(result)["centre"]["forfeits"] == 0
    games = Counter(sql("SELECT x_opponent, o_opponent, position FROM games"))
    assert list(games.values()) == [2] * 18


def test_a_failing_bot_loses_its_games_and_harms_nothing_else():
    bots = write_bot("hard.py"), write_bot("broken.py", "input(); sys.exit('oops')")
    done = ttt("tournament", *bots, "hard", "easy", "--games", 2, "--seed", 1, "--record", "--json")
    standings = by_name(json.loads(done.stdout))
    assert done.returncode == 0
    assert (next(iter(standings)), list(standings)[-1]) == ("hard", "broken")
    assert [standings["broken"][key] for key in ("points", "losses", "forfeits")] == [0, 6, 6]
    assert (standings["bot:hard"]["forfeits"], standings["easy"]["rating"]) == (0, 400)
    assert standings["easy"]["against"]["broken"] == 2
    assert done.stderr.count("broken forfeits at position") == 6
    assert done.stderr.count("\n  | oops\n") == 6
    assert sql("SELECT count(*), sum(ending = 'resigned') FROM games") == [(12, 6)]
    [(game_id,)] = sql("SELECT id FROM games WHERE x_opponent = 'bot:hard' AND o_opponent = 'hard'")
    assert ttt("review", game_id).returncode == 0


def test_a_wide_cross_table_is_printed_in_blocks(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    names = ["easy", "normal", *(f"depth-{depth}" for depth in range(1, 6))]
    cross = ttt("tournament", *names, "--games", 2, "--jobs", 1).stdout.split("each column\n")[1]
    assert max(map(len, cross.splitlines())) <= 40
    cells = [line.split()[2:] for line in cross.splitlines() if re.search("[a-z]", line)]
    assert sum(float(cell) for row in cells for cell in row if cell != "·") == 42


def test_an_arena_and_move_take_a_bot():
    good, bad = write_bot(), write_bot("bad.py", "sys.exit('no')")
    assert ttt("move", "--difficulty", good, "-", stdin="12\n\n").stdout == "3\n1\n"
    failed = ttt("move", "--difficulty", bad, "12")
    assert (failed.returncode, failed.stderr.splitlines()[-1]) == (1, "  | no")
    assert ttt_json("arena", good, good, "--games", 3)["first_wins"] == 3
    assert ttt_json("arena", bad, "easy", "--games", 2, "--record")["second_wins"] == 2
    assert sql("SELECT x_opponent, winner FROM games") == [("bot:bad", "O")] * 2


def test_an_arena_says_when_its_learner_was_reset_meanwhile():
    reset = [*TTT, "train", "--reset", "--games", "1"]
    bot = write_bot(body=f"subprocess.run({reset}, capture_output=True)\n{PLAYS}")
    done = ttt("arena", bot, "learner", "--learn", "--games", 2, "--start-time", PATIENCE)
    assert (done.returncode, "learner was reset meanwhile" in done.stderr) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy", "at least two"),
        ("easy EASY", "easy is entered twice"),
        ("easy bot.py ./bot.py", "bot is entered twice"),
        ("easy bot.py missing.py", "missing.py cannot run"),
        ("easy ../home", "not a regular file"),
        ("easy plain", "write ./plain"),
        ("easy hard --move-time nan", "--move-time"),
        ("easy hard --games 1000001", "up to 1,000,000 games"),
    ],
)
def test_bad_input_is_refused_before_any_game(home, monkeypatch, arguments, cause):
    monkeypatch.chdir(home)
    write_bot(), write_bot("plain")
    done = ttt("tournament", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@posix_only
@pytest.mark.parametrize(
    ("command", "number"),
    [
        ("tournament", "SIGINT"),
        ("tournament", "SIGKILL"),
        ("arena", "SIGINT"),
        ("arena", "SIGKILL"),
    ],
)
def test_no_process_outlives_a_command_that_is_ended(tmp_path, command, number):
    """The bot forfeits its first game, and hangs in the next, once it has had a child."""
    child, flag = write_bot("child.py", "time.sleep(99)"), str(tmp_path / "flag")
    body = f"""
    if not os.path.exists({flag!r}):
        open({flag!r}, "w")
        sys.exit()
    subprocess.Popen([sys.executable, {child!r}], start_new_session=True)
    time.sleep(99)
    """
    options = ["--jobs", "1"] * (command == "tournament") + ["--move-time", "99", "--json"]
    arguments = [*TTT, command, write_bot(body=body), "easy", *options]
    with subprocess.Popen(arguments, stdout=-1, stderr=-1, text=True, process_group=0) as running:
        assert "forfeits" in running.stderr.readline()
        while not alive(child):
            assert running.poll() is None
        family = psutil.Process(running.pid).children(recursive=True)
        if number == "SIGINT":
            os.killpg(running.pid, signal.SIGINT)  # As a terminal sends it.
        else:
            running.kill()
        out, errors = running.communicate(timeout=PATIENCE)
    if number == "SIGINT":
        assert (running.returncode, errors, json.loads(out)["games"]) == (130, "", 1)
        assert not alive(tmp_path)
    psutil.wait_procs([each for each in family if is_running(each)], PATIENCE)
    assert not any(map(is_running, family))


@posix_only
def test_ctrl_c_clears_the_progress_bar_and_prints_the_standings():
    from tests.terminal import Terminal

    bots = write_bot("broken.py", "sys.exit()"), write_bot()
    with Terminal([*TTT, "tournament", *bots, "--games", "1000", "--jobs", "1"], (80, 50)) as shell:
        shell.wait_for(r"(?s)forfeits.*Tournament ━", PATIENCE)
        shell.press("ctrl+c")
        assert shell.exit_code(PATIENCE) == 130
        shell.wait_for(r"(?s)Stopped after \d+ of 1,000 games.*2 broken +0 +·", PATIENCE)
        assert "Tournament ━" not in shell.text()
