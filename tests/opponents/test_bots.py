"""Real programs, which play well or fail in each way that a bot can."""

import errno
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from shutil import which
from threading import Event

import psutil
import pytest

from tests.bots import PLAYS, alive, posix_only, write_bot
from tests.helpers import PATIENCE, played, wait_until
from ttt_tui.errors import BadInput, Stopped
from ttt_tui.games import GAMES, TICTACTOE
from ttt_tui.opponents.bots.bot import Bot
from ttt_tui.opponents.bots.forfeits import Forfeit, TimeLimits
from ttt_tui.opponents.bots.programs import find_program
from ttt_tui.opponents.registry import make_opponent
from ttt_tui.rules import name_of
from ttt_tui.text import explain
from ttt_tui.tournament.entrants import read_entrants

UNHURRIED = TimeLimits(move=PATIENCE, start=PATIENCE)


@pytest.fixture
def long_grace(monkeypatch):
    """A bot whose input is closed may take as long to end as a busy machine needs."""
    monkeypatch.setattr("ttt_tui.opponents.bots.bot.GRACE_SECONDS", PATIENCE)


def bot_at(path, limits=UNHURRIED, game=TICTACTOE):
    return Bot(find_program(path), game, limits)


def ask(bot, moves, game=TICTACTOE, stop=None):
    bot.follow(match := played(moves, game))
    return name_of(bot(match.position, Random(1), stop or Event()))


def forfeit_of(bot, moves):
    with pytest.raises(Forfeit) as caught:
        ask(bot, moves)
    return caught.value.report()


@pytest.mark.parametrize(
    ("game", "moves", "answer"), [("connect4", "4435", "7"), ("ultimate", "5551", "19")]
)
def test_a_bot_is_told_the_game_and_the_moves_in_their_order(game, moves, answer):
    body = f"assert (input(), os.environ['TTT_GAME']) == {moves, game}; print({answer})"
    with bot_at(write_bot(body=body), game=GAMES[game]) as bot:
        assert ask(bot, moves, GAMES[game]) == answer


def test_a_bot_starts_afresh_for_another_game():
    body = "for line in sys.stdin: print(len(os.environ['TTT_GAME']) - 2, flush=True)"
    with bot_at(write_bot(body=body)) as bot:
        assert (ask(bot, ""), ask(bot, "", GAMES["connect4"])) == ("7", "6")


def test_untidy_answers_and_some_notes_are_forgiven():
    body = r"""
    for line in sys.stdin:
        print("thinking " * 20_000, file=sys.stderr)
        os.write(1, f"\ufeff {free(line)} \r\n\r\n".encode())
    """
    with bot_at(write_bot(body=body)) as bot:
        assert [ask(bot, moves) for moves in ("", "1", "12", "123") * 2] == [*"1234"] * 2


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ("1 / 0", "exit status 1"),
        ("sys.exit()", "exit status 0"),
        pytest.param("os.kill(os.getpid(), 9)", "crashed without answering", marks=posix_only),
        ("print(5, flush=True)", "Cell 5 is taken"),
        ("print(0, flush=True)", "'0', which is not a move. Answer with one digit: the cells"),
        ("print((0, 1), flush=True)", "numbered from 1 to 9"),
        ("print(23, flush=True)", "answered '23'"),
        ("print('I play 2', flush=True)", "answered 'I play 2'"),
        (r"os.write(1, b'\xff\x1b[2J\n')", "answered '\ufffd\\x1b[2J'"),
        ("while True: os.write(1, b'2' * 999)", "more than 4,096 bytes"),
        ("while True: print()", "more than 4,096 bytes"),
        ("while True: print('x' * 999, file=sys.stderr)", "1,000,000 bytes to standard error"),
    ],
)
def test_a_failure_is_reported_and_the_bot_starts_afresh(failure, cause):
    body = f"""
    for line in sys.stdin:
        if line == "51\\n":
            print("last \\x1b[31mwords", file=sys.stderr, flush=True)
            {failure}
        else:
            print(free(line), flush=True)
    """
    with bot_at(path := write_bot("ann.py", body)) as bot:
        first_line, *stderr = forfeit_of(bot, "51").splitlines()
        assert first_line.startswith("ann forfeits at position 51: ")
        assert cause in first_line
        assert "standard error" in cause or "  | last \\x1b[31mwords" in stderr
        assert 0 < len(stderr) <= 8
        assert not alive(path)
        assert ask(bot, "1") == "2"


@pytest.mark.parametrize(
    ("game", "answer", "advice"),
    [("connect4", 0, "columns are numbered from 1 to 7"), ("ultimate", 5, "two digits")],
)
def test_a_wrong_number_is_told_how_moves_are_numbered(game, answer, advice):
    path = write_bot(body=f"input(); print({answer})")
    with bot_at(path, game=GAMES[game]) as bot, pytest.raises(Forfeit) as caught:
        ask(bot, "", GAMES[game])
    assert advice in caught.value.report()


def test_a_file_that_only_defines_a_function_is_sent_to_the_adapters():
    with bot_at(write_bot(body="def agent(observation, configuration): return 3")) as bot:
        report = forfeit_of(bot, "")
    assert "standard input" in report
    assert "Adapters for Kaggle and CS50 functions are in docs/teachers/bots.md" in report


def test_a_traceback_shows_only_the_bots_own_lines():
    with bot_at(path := write_bot(body="1 / 0")) as bot:
        files = [line for line in forfeit_of(bot, "").splitlines() if "File" in line]
    assert [path in line for line in files] == [True]


def test_each_answer_comes_with_its_own_standard_error():
    body = """
    for number, line in enumerate(sys.stdin):
        os.write(2, b"." * 60_000 + f"\\nnote {number}\\n".encode())
        print(1, flush=True)
    """
    answers = []
    with bot_at(write_bot(body=body)) as bot:
        bot.on_answer = answers.append
        for _ in range(200):
            ask(bot, "")
    assert [each.stderr[1:] for each in answers] == [[f"note {number}"] for number in range(200)]
    assert [each.is_first for each in answers] == [True] + [False] * 199


def test_a_second_line_never_passes_for_the_next_answer():
    with bot_at(write_bot(body="while True: input(); os.write(1, b'1\\n2\\n')")) as bot:
        assert ask(bot, "") == "1"
        wait_until(bot._pipes._received.qsize)  # A thread reads it, and may be late.
        assert "'2' before it was asked" in forfeit_of(bot, "15")


@pytest.mark.parametrize(
    ("then", "cause"),
    [
        ("input()\nwhile True: pass", "no answer within 0.5 s. In a check, an arena or a"),
        ("time.sleep(99)", "had not read its input after 0.5 s."),
        ("os.close(1); time.sleep(99)", "closed its output"),
    ],
)
def test_only_the_first_move_has_the_time_for_starting(then, cause):
    path = write_bot(body=f"input(); time.sleep(0.6); print(1, flush=True)\n{then}")
    with bot_at(path, TimeLimits(move=0.5, start=PATIENCE)) as bot:
        assert ask(bot, "") == "1"
        assert cause in forfeit_of(bot, "15")
        assert not alive(path)


def test_a_bot_that_does_not_flush_is_told_so(monkeypatch, long_grace):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    body = "for line in sys.stdin: print(free(line))\nraise EOFError"
    with bot_at(write_bot(body=body), TimeLimits(0.1, 0.1)) as bot:
        report = forfeit_of(bot, "")
    assert "at the empty board" in report
    assert "flush" in report
    assert "--move-time" in report  # A bot that is only just late looks the same.
    assert "EOFError" not in report  # Which only finding the cause brought about.


@pytest.mark.parametrize(
    ("on_empty_board", "cause"), [("continue", "getline"), ("await_a_line()", "--move-time")]
)
def test_a_bot_that_skips_the_empty_board_is_not_taken_for_a_slow_one(
    monkeypatch, on_empty_board, cause
):
    monkeypatch.setattr("ttt_tui.opponents.bots.bot.PROBE_SECONDS", 1)
    body = f"""
    lines = []

    def await_a_line():
        lines.append(input())

    while line := lines.pop() if lines else sys.stdin.readline():
        if line.isspace():
            {on_empty_board}
        print(free(line), flush=True)
    """
    with bot_at(write_bot(body=body), TimeLimits(move=0.5, start=PATIENCE)) as bot:
        assert ask(bot, "1") == "2"
        report = forfeit_of(bot, "")
    assert [each for each in ("getline", "--move-time") if each in report] == [cause]


def test_an_accent_in_a_bots_error_arrives_whatever_the_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # As a pipe has on Windows.
    with bot_at(write_bot(body="input(); sys.exit('Zoë')")) as bot:
        assert forfeit_of(bot, "").endswith("| Zoë")


JAVA = """
public class Five {
    public static void main(String[] arguments) {
        new java.util.Scanner(System.in).nextLine();
        System.out.println(5);
    }
}
"""
SOURCES = {"five.js": "process.stdin.on('data', () => console.log(5))", "Five.java": JAVA}


@pytest.mark.parametrize("name", [*SOURCES, "five.jar"])
def test_java_and_javascript_run_without_a_script(home, name):
    if not all(map(which, ["node"] if name.endswith(".js") else ["java", "javac", "jar"])):
        pytest.skip("needs that language")
    for source, text in SOURCES.items():
        (home / source).write_text(text)
    if name.endswith(".jar"):
        for command in ("javac Five.java", "jar cfe five.jar Five Five.class"):
            subprocess.run(command.split(), cwd=home, check=True)
    with bot_at(str(home / name)) as bot:
        assert ask(bot, "") == "5"


@pytest.mark.parametrize(("name", "launcher"), [("bot.jar", "java"), ("bot.js", "node")])
def test_a_missing_launcher_is_named(home, monkeypatch, name, launcher):
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(BadInput) as caught:
        find_program(write_bot(name))
    assert f"is run with {launcher}, which is not installed" in explain(caught.value)


@posix_only
def test_a_script_that_names_its_own_interpreter_keeps_it(home):
    (path := home / "bot.js").write_text("#!/bin/sh\nread line; echo 5\n")
    path.chmod(0o755)
    with bot_at(str(path)) as bot:
        assert ask(bot, "") == "5"


@posix_only
@pytest.mark.parametrize("ending", [PLAYS, "sys.exit(3)"])
def test_no_child_outlives_its_bot_or_keeps_it_waiting(ending):
    child = write_bot("child.py", "time.sleep(99)")
    body = f"""
    for options in ({{}}, {{"env": {{}}}}):
        subprocess.Popen([sys.executable, {child!r}], **options)
    {ending}
    """
    with bot_at(write_bot(body=body)) as bot:
        if ending == PLAYS:
            assert ask(bot, "") == "1"
            wait_until(lambda: len(alive(child)) == 2)
        else:
            assert "exit status 3" in forfeit_of(bot, "")
    wait_until(lambda: not alive(child))


def test_a_bot_may_finish_its_work_once_its_input_closes(tmp_path, long_grace):
    with bot_at(write_bot(body=f"{PLAYS}\nopen({str(tmp_path / 'saved')!r}, 'w')")) as bot:
        ask(bot, "")
    assert (tmp_path / "saved").exists()


def test_an_answer_that_was_called_off_is_never_played():
    body = "for line in sys.stdin: time.sleep(99 * (line == '1\\n')); print(free(line), flush=True)"
    (stop := Event()).set()
    with bot_at(write_bot(body=body)) as bot:
        with pytest.raises(Stopped):
            ask(bot, "1", stop=stop)
        assert ask(bot, "2") == "1"


def test_leaving_ends_a_bot_that_another_thread_waits_for():
    with ThreadPoolExecutor() as threads, bot_at(path := write_bot(body="time.sleep(99)")) as bot:
        asking = threads.submit(ask, bot, "")
        wait_until(lambda: alive(path))
    assert isinstance(asking.exception(), Stopped)
    assert not alive(path)


def test_a_file_that_vanishes_forfeits():
    with bot_at(path := write_bot()) as bot:
        Path(path).unlink()
        assert "No such file" in forfeit_of(bot, "")


@posix_only
@pytest.mark.parametrize(
    ("text", "mode", "cause"),
    [
        ("#!/bin/sh\n", 0o644, "chmod +x"),
        ("echo 5\n", 0o755, "first line must be #!"),
        ("#!/no/such/program\n", 0o755, "first line must be #!"),
        ("#!/bin/sh\r\n", 0o755, "carriage return"),
        ("\ufeff#!/bin/sh\n", 0o755, "byte-order mark"),
    ],
)
def test_a_file_that_cannot_run_is_refused(tmp_path, text, mode, cause):
    (path := tmp_path / "bot.sh").write_bytes(text.encode())
    path.chmod(mode)
    with pytest.raises(BadInput) as caught:
        find_program(str(path))
    assert cause in explain(caught.value)


def test_a_command_is_refused_as_one():
    with pytest.raises(BadInput) as caught:
        find_program(f"{sys.executable} {write_bot()}")
    assert "a bot is given as one path" in explain(caught.value)


def test_windows_is_given_a_recipe_for_a_file_that_is_no_program(monkeypatch):
    def create_process(*_, **__):
        error = OSError(errno.ENOEXEC, "%1 is not a valid Win32 application")
        error.winerror = 193
        raise error

    Path(path := write_bot("bot.rb")).chmod(0o755)
    monkeypatch.setattr("ttt_tui.opponents.bots.pipes.Popen", create_process)
    with pytest.raises(BadInput) as caught:
        find_program(path)
    assert "write a .cmd file" in explain(caught.value)


@pytest.mark.parametrize(
    ("method", "error"),
    [
        ("environ", SystemError("returned a result with an exception set")),  # macOS
        ("__init__", psutil.NoSuchProcess(1)),  # Windows, for a process that has just ended
    ],
)
def test_a_bot_is_ended_although_psutil_fails(monkeypatch, method, error):
    def fail(*_):
        raise error

    path = write_bot(body=f"{PLAYS}\ntime.sleep(99)")
    with monkeypatch.context() as patch, bot_at(path) as bot:
        ask(bot, "")
        bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
        patch.setattr(psutil.Process, method, fail)
    assert (alive(path), bystander.poll()) == ([], None)
    bystander.communicate(b"\n")


@posix_only
def test_a_path_means_nothing_to_a_shell(tmp_path):
    (path := tmp_path / "my bot; $(exit 1) *").write_text("#!/bin/sh\nread line; echo 5\n")
    path.chmod(0o755)
    with bot_at(str(path)) as bot:
        assert ask(bot, "") == "5"


def test_every_entrant_has_a_name_of_its_own():
    files = ["hard.py", "Easy.py", "ann.py", "a/bot.py", "b/bot.py", "a/bot.py"]
    entrants = read_entrants(TICTACTOE, ["HARD", *map(write_bot, files)])
    names = ["hard", "bot:hard", "bot:Easy", "ann", "a/bot.py", "b/bot.py", "a/bot.py"]
    assert [entrant.name for entrant in entrants] == names
    stored = [entrant.opponent for entrant in entrants]
    assert stored[:5] == ["hard", "bot:hard", "bot:Easy", "bot:ann", "bot:a/bot.py"]


def test_no_stored_name_starts_a_program():
    for name in (path := write_bot()), f"bot:{path}", "bot:bot":
        with pytest.raises(BadInput):
            make_opponent(TICTACTOE, name)
