"""How an engine loads and is cached, each time in a new process. The engine here is tiny."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import pytest

FILES = {
    "__init__.py": """
        from ttt_tui.compiled.loader import Loader
        loader = Loader("tiny.engine:scale")
    """,
    "engine.py": """
        from tiny.factor import FACTOR
        from ttt_tui.compiled.jit import compiled
        def scale(number):
            return FACTOR * number
        scale = compiled(scale, 0)
    """,
    "factor.py": "FACTOR = 2",
}
PRELUDE = """
import sys
from threading import Event
from tiny import loader
from ttt_tui.errors import Stopped, TttError
"""
SCALE = "print(loader.get()(21), 'cached' if loader.get().stats.cache_hits else 'compiled')"


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "tiny"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(dedent(text), "utf-8")
    return folder


def run(package, program, **variables):
    """Run a program that must end cleanly, and give what it prints."""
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
    return done.stdout.strip()


def test_the_faces_and_hards_first_moves_of_connect4_load_nothing_heavy(package):
    program = """
        import ttt_tui.analysis.ultimate
        from random import Random
        from ttt_tui.games import CONNECT4
        from ttt_tui.opponents.registry import make_opponent
        position, hard = CONNECT4.start, make_opponent(CONNECT4, "hard")
        for _ in range(6):
            position = position.after(hard(position, Random(1), Event()))
        print({"numba", "numpy"} & set(sys.modules))
    """
    assert run(package, program) == "set()"


def test_ultimates_first_moves_and_hints_do_not_wait_for_the_compiler(package):
    program = """
        from random import Random
        from numba.core.dispatcher import Dispatcher
        from numba.core.event import trigger_event
        from ttt_tui.analysis import analyser, ultimate
        from ttt_tui.games import ULTIMATE
        from ttt_tui.opponents.registry import make_opponent
        def compile_for_ever(dispatcher, signature):
            with trigger_event("numba:compile"):
                Event().wait()
        Dispatcher.compile = compile_for_ever
        ultimate.prepare()
        move = make_opponent(ULTIMATE, "hard")(ULTIMATE.start, Random(1), Event())
        hint = analyser.analyse(ULTIMATE, ULTIMATE.start.after(move))
        print(move + 1, len(hint.options), ultimate.is_ready())
    """
    assert run(package, program, NUMBA_CACHE_DIR=str(package / "empty")) == "55 8 False"


def test_a_caller_can_stop_waiting_and_quit_during_the_imports(package):
    program = """
        stop = Event()
        stop.set()
        try:
            loader.get(stop)
        except Stopped:
            print(loader.is_ready())
    """
    assert run(package, program) == "False"


def test_the_process_can_quit_while_llvm_compiles(package):
    program = """
        from llvmlite.binding import ExecutionEngine
        compiling, finalize = Event(), ExecutionEngine.finalize_object
        def finalize_for_ever(engine):
            while True:
                compiling.set()
                finalize(engine)
        ExecutionEngine.finalize_object = finalize_for_ever
        loader.prepare()
        compiling.wait()
        print(loader.is_ready())
    """
    assert run(package, program) == "False"


def test_without_numba_every_caller_is_told_why(package):
    program = """
        sys.modules["numba"] = None
        for _ in range(2):
            try:
                loader.get()
            except TttError as error:
                print(error.reason, "numba" in error.details["cause"])
    """
    assert run(package, program).splitlines() == ["engine_unavailable True"] * 2


def test_it_works_with_nowhere_to_write_a_cache(package):
    # A file in the way stops even an administrator, whom permissions would not.
    (blocked := package / "__pycache__").touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(blocked))
    assert run(package, SCALE, **homes) == "42 compiled"


def test_processes_that_start_together_compile_once(package):
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(run, [package] * 2, [SCALE] * 2)) == ["42 cached", "42 compiled"]


def test_a_stale_or_damaged_cache_is_rebuilt_once(package):
    assert run(package, SCALE) == "42 compiled"

    (package / "factor.py").write_text("FACTOR = 10", "utf-8")
    assert run(package, SCALE) == "210 compiled"

    [code] = package.glob("__pycache__/*.nbc")
    with code.open("r+b") as file:
        file.seek(512)
        file.write(bytes(1024))
    assert run(package, SCALE) == "210 compiled"

    [index] = package.glob("__pycache__/*.nbi")
    index.write_bytes(b"")
    assert run(package, SCALE) == "210 compiled"
    assert run(package, SCALE) == "210 cached"
