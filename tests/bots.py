"""Real programs for the tests of bots, and a way to see which of them still run."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import psutil
import pytest

from tests.helpers import ROOT

PRELUDE = """
import os, subprocess, sys, time

def free(line):
    return next(cell for cell in "123456789" if cell not in line)
"""
PLAYS = "for line in sys.stdin: print(free(line), flush=True)"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX processes")


def write_bot(name="bot.py", body=PLAYS):
    """Write a Python bot into the test's own home. By default it plays the first free cell."""
    path = Path(os.environ["TTT_HOME"], name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(PRELUDE + dedent(body), "utf-8")
    return str(path)


def from_the_manual(name):
    """Write out the example that docs/teachers/bots.md introduces under this file name."""
    manual = (ROOT / "docs/teachers/bots.md").read_text("utf-8")
    example = re.search(rf"This is\s`{name}`.*?^```\w+\n(.*?)^```", manual, re.M | re.S)
    path = Path(os.environ["TTT_HOME"], name)
    path.write_text(example[1], "utf-8")
    path.chmod(0o755)
    return path


def alive(text):
    """The running processes whose command line has this text in it."""
    found = []
    for each in psutil.process_iter():
        with suppress(psutil.Error, OSError):  # One that is starting or ending cannot be read.
            found += [each] * (str(text) in " ".join(each.cmdline()))
    return found


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
