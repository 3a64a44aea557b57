"""Finds the program that a path on the command line names. Nothing else leads to one."""

import errno
import os
import stat
import sys
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from shutil import which
from typing import NamedTuple
from warnings import catch_warnings

from ttt_tui.errors import BadInput
from ttt_tui.opponents.bots.pipes import Pipes
from ttt_tui.opponents.registry import BOT
from ttt_tui.text import printable

RUN_PYTHON = Path(__file__).with_name("run_python.py")
JAVA = "java", "-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"
LAUNCHERS = {
    ".py": (sys.executable, "-P", str(RUN_PYTHON)),
    ".jar": (*JAVA, "-jar"),
    ".java": JAVA,
    ".js": ("node",),
}
"""The command that runs each kind of file which is not a program by itself."""


class Program(NamedTuple):
    """A bot's file, and the label that it plays under."""

    path: Path
    label: str
    """The file's stem, or as much of its path as tells it from another bot."""

    @property
    def opponent(self) -> str:
        """Return its name in a match and in history, from which it can never be started."""
        return BOT + self.label

    @property
    def is_python(self) -> bool:
        return self.path.suffix.lower() == ".py"

    @property
    def launcher(self) -> tuple[str, ...]:
        """The command that is to run the file, unless the file names its own on a #! line."""
        if not self.is_python and sys.platform != "win32" and os.access(self.path, os.X_OK):
            with suppress(OSError), self.path.open("rb") as file:
                if file.read(2) == b"#!":
                    return ()
        return LAUNCHERS.get(self.path.suffix.lower(), ())

    @property
    def command(self) -> list[str]:
        return [*self.launcher, str(self.path)]


class CannotRun(BadInput):
    """An error for a path that does not lead to a program."""


def program_at(text: str) -> Program:
    """Return the program that a path names, without looking at its file."""
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (pathlib's fails on ~nobody.)
    return Program(path, printable(path.stem))


def find_program(text: str) -> Program:
    """Return the program at a path, or raise an error that says why it cannot run."""
    program = program_at(text)
    try:
        is_file = stat.S_ISREG(program.path.stat().st_mode)
    except OSError as error:
        words = text.split()
        if len(words) > 1 and which(words[0]):
            raise BadInput("bot_is_command", command=text) from error
        raise CannotRun("bot_cannot_run", file=text, cause=error.strerror) from error
    if not is_file:
        raise CannotRun("not_a_file", file=text)
    try:
        if launcher := program.launcher:
            program.path.open("rb").close()
            if not which(launcher[0]):
                raise CannotRun("bot_needs_launcher", file=text, launcher=launcher[0])
        elif os.access(program.path, os.X_OK):
            Pipes(program.command, {}).end()  # Only the system knows what it can execute.
        else:
            raise CannotRun("bot_not_executable", file=text)
    except OSError as error:
        if error.errno not in {errno.ENOENT, errno.ENOEXEC}:
            raise CannotRun("bot_cannot_run", file=text, cause=error.strerror) from error
        # Windows reads no #! line.
        reason = "bot_needs_batch_file" if hasattr(error, "winerror") else "bot_no_interpreter"
        raise CannotRun(reason, file=text) from error
    return program


def check_syntax(program: Program, text: str) -> None:
    """Refuse a Python bot that cannot be compiled, and so could never make a move."""
    if program.is_python:
        try:
            with catch_warnings(action="ignore"):
                compile(program.path.read_bytes(), program.path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise CannotRun("bot_cannot_run", file=text, cause=error) from error


def with_distinct_labels(programs: Collection[Program]) -> dict[Path, Program]:
    """Lengthen the labels that different files share, a part of the path at a time."""
    found = {program.path: program for program in programs}
    for parts in range(1, max((len(path.parts) for path in found), default=0) + 1):
        counts = Counter(program.label.casefold() for program in found.values())
        for path, program in found.items():
            if counts[program.label.casefold()] > 1:
                found[path] = Program(path, printable(Path(*path.parts[-parts:]).as_posix()))
    return found
