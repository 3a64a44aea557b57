"""How the solver loads, each time in a new process and from a copy that has no cache yet."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import ttt_tui

PRELUDE = """
import sys
from threading import Event, Thread
from ttt_tui.analysis import connect4 as solver
from ttt_tui.errors import Stopped
from ttt_tui.games.connect4 import CONNECT4
"""
SCORE_THE_CENTRE = "print(solver.score_moves(CONNECT4.start, Event())[3])"
WIN_IN_41 = "959"


@pytest.fixture
def package(tmp_path):
    source, ignored = Path(ttt_tui.__file__).parent, shutil.ignore_patterns("__pycache__")
    return shutil.copytree(source, tmp_path / "ttt_tui", ignore=ignored)


def run(package, program, **variables):
    """Run a program that must end cleanly, and give the words that it prints."""
    inherited = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + dedent(program)],
        cwd=package.parent,
        env=inherited | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_importing_the_solver_loads_nothing_heavy(package):
    program = "print(solver.is_ready(), 'numba' in sys.modules, 'numpy' in sys.modules)"
    assert run(package, program) == ["False"] * 3


def test_a_caller_can_stop_waiting_and_quit_during_the_imports(package):
    program = """
        stop = Event()
        stop.set()
        try:
            solver.score_moves(CONNECT4.start, stop)
        except Stopped:
            print(solver.is_ready())
    """
    assert run(package, program) == ["False"]


def test_the_process_can_quit_while_llvm_compiles(package):
    program = """
        from llvmlite.binding import ExecutionEngine
        compiling, finalize = Event(), ExecutionEngine.finalize_object
        ExecutionEngine.finalize_object = lambda engine: (compiling.set(), finalize(engine))
        solver.prepare()
        compiling.wait()
        print(solver.is_ready())
    """
    assert run(package, program) == ["False"]


def test_a_failure_to_load_reaches_every_caller(package):
    program = """
        sys.modules["numba"] = None
        for _ in range(2):
            try:
                solver.score_moves(CONNECT4.start, Event())
            except ImportError:
                print(solver.is_ready())
    """
    assert run(package, program) == ["True", "True"]


def test_it_works_with_nowhere_to_write_a_cache(package):
    # A file in the way stops even an administrator, whom permissions would not.
    blocked = package / "analysis" / "connect4" / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(blocked))
    assert run(package, SCORE_THE_CENTRE, **homes) == [WIN_IN_41]


def test_the_cache_is_used_until_any_compiled_file_changes(package):
    assert run(package, SCORE_THE_CENTRE) == [WIN_IN_41]
    assert "loaded" in run(package, SCORE_THE_CENTRE, NUMBA_DEBUG_CACHE="1")
    with (package / "analysis" / "connect4" / "book.py").open("a", encoding="utf-8") as book:
        book.write("WIN_NOW -= 2\n")  # Every win in the book now seems two moves nearer.
    assert run(package, SCORE_THE_CENTRE) == ["961"]
