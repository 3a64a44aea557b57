"""The commands that take bots, run as a lecturer would run them."""

import json
import os
import re
import signal
import subprocess
from collections import Counter

import psutil
import pytest

from tests.bots import PLAYS, alive, from_the_manual, is_running, posix_only, write_bot
from tests.helpers import PATIENCE, TTT, sql, ttt, ttt_json, wait_until


def by_name(result):
    return {standing["name"]: standing for standing in result["standings"]}


@posix_only
def test_the_manuals_bots_play_the_same_games_for_any_number_of_jobs(tmp_path):
    bots = from_the_manual("bot.py"), from_the_manual("centre.pl")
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
    assert sum(ttt_json("stats")["tictactoe"]["lengths"].values()) == 12
    causes = sql("SELECT DISTINCT forfeit FROM games WHERE ending = 'resigned'")
    assert causes == [("it ended without answering, with exit status 1.",)]


def test_a_wide_cross_table_is_printed_in_blocks(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    names = ["easy", "normal", *(f"depth-{depth}" for depth in range(1, 6))]
    cross = ttt("tournament", *names, "--games", 2, "--jobs", 1).stdout.split("each column\n")[1]
    assert max(map(len, cross.splitlines())) <= 40
    cells = [line.split()[2:] for line in cross.splitlines() if re.search("[a-z]", line)]
    assert sum(float(cell) for row in cells for cell in row if cell != "·") == 42


def test_a_worker_that_dies_or_cannot_make_an_opponent_says_which():
    killer = write_bot(body="os.kill(os.getppid(), 9)")
    assert "has died" in ttt("tournament", killer, "easy").stderr
    ttt("train", "--games", 1)
    sql("UPDATE learners SET games = -1")
    done = ttt("tournament", "learner", "easy")
    assert (done.returncode, "memory of learner is damaged" in done.stderr) == (1, True)


def test_an_arena_and_move_take_a_bot():
    good, bad = write_bot(), write_bot("bad.py", "sys.exit('no')")
    assert ttt("move", "--difficulty", good, "-", stdin="12\n\n").stdout == "3\n1\n"
    failed = ttt("move", "--difficulty", bad, "12")
    forfeit = "bad forfeits at position 12: it ended without answering, with exit status 1."
    assert (failed.returncode, failed.stderr.splitlines()) == (1, ["no", forfeit])
    assert ttt_json("arena", good, good, "--games", 3)["first_wins"] == 3
    assert ttt_json("arena", bad, "easy", "--games", 2, "--record")["second_wins"] == 2
    assert sql("SELECT x_opponent, winner FROM games") == [("bot:bad", "O")] * 2


def test_move_passes_all_of_standard_error_through():
    body = """
    for line in sys.stdin:
        print(*range(2000), sep="\\n", file=sys.stderr)
        print(free(line), flush=True)
    """
    done = ttt("move", "--difficulty", write_bot(body=body), "1")
    assert (done.stdout, done.stderr.split()) == ("2\n", [*map(str, range(2000))])


def test_a_bots_name_changes_no_other_bot_and_helpers_can_be_imported(home, monkeypatch):
    monkeypatch.chdir(home)
    for name in "random", "nt", "org", "rich":
        write_bot(f"{name}.py", f"assert __name__ == '__main__', 'imported'\n{PLAYS}")
    write_bot("helpers.py", "")
    body = f"""
    import copy, ntpath, random, rich
    from helpers import free
    assert "PYTHONSAFEPATH" not in os.environ and sys.argv == [__file__]
    {PLAYS}
    """
    result = ttt_json("tournament", write_bot("ann.py", body), "random.py", "--games", 2)
    assert [each["forfeits"] for each in result["standings"]] == [0, 0]


def test_files_that_cannot_run_are_named_and_the_others_play(home):
    unfit = write_bot("notes.txt"), write_bot("typo.py", "def f(:"), home, home / "lost.py"
    done = ttt("tournament", *unfit, write_bot(), "easy", "--games", 2, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["games"]) == (0, 2)
    assert result["left_out"] == ["notes", "typo", "home", "lost"]
    assert [str(path) in done.stderr for path in unfit] == [True] * 4


def test_without_openings_a_bot_sees_every_game_from_its_start():
    bots = write_bot("ann.py"), write_bot("bob.py")
    ttt("tournament", *bots, "--openings", "NONE", "--games", 4, "--record", "--jobs", 1)
    assert sql("SELECT start_ply, position FROM games") == [(0, "1234567")] * 4


@posix_only
def test_time_spent_suspended_is_not_charged(tmp_path):
    """The bot suspends ttt for longer than a move may take, and answers just after it resumes."""
    body = """
    import signal
    for line in sys.stdin:
        if len(line) == 3:
            os.kill(os.getppid(), signal.SIGSTOP)
            time.sleep(1.2)
            os.kill(os.getppid(), signal.SIGCONT)
            time.sleep(0.05)
        print(free(line), flush=True)
    """
    done = ttt("arena", write_bot(body=body), "easy", "--games", 1, "--move-time", 1)
    assert (done.returncode, done.stderr) == (0, "")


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
        ("easy hard missing.py", "missing.py cannot run"),
        ("easy ../home", "not a regular file"),
        ("easy bot.py --report bot.py", "bot.py cannot be"),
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
        ("tournament", "SIGTERM"),
        ("arena", "SIGINT"),
        ("arena", "SIGTERM"),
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
        wait_until(lambda: alive(child))
        family = psutil.Process(running.pid).children(recursive=True)
        if number == "SIGINT":
            os.killpg(running.pid, signal.SIGINT)  # As a terminal sends it.
        else:
            running.terminate()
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


@posix_only
@pytest.mark.parametrize("command", ["arena", "tournament"])
def test_a_bot_that_ctrl_c_hits_as_it_starts_does_not_forfeit(command):
    body = """
    import signal
    os.killpg(os.getpgid(os.getppid()), signal.SIGINT)
    os._exit(1)
    """
    arguments = [*TTT, command, write_bot(body=body), "easy", "--games", "1", "--json"]
    done = subprocess.run(arguments, capture_output=True, start_new_session=True, timeout=PATIENCE)
    assert (done.returncode, json.loads(done.stdout)["games"]) == (130, 0)
    assert b"forfeits" not in done.stderr
