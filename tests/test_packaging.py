"""What an install brings is what the program needs."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.helpers import ROOT
from ttt_tui.tui.screens import SCREEN_PATHS

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def plain(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_all_that_is_imported_is_declared_and_nothing_else():
    sources = (ROOT / "ttt_tui").rglob("*.py")
    names = {name.partition(".")[0] for path in sources for name in imported_names(path)}
    providers = packages_distributions()
    imported = {plain(providers[name][0]) for name in names - {"ttt_tui", *sys.stdlib_module_names}}
    declared = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["web"]
    assert imported == set(map(plain, declared))


def test_the_lock_file_points_only_at_pypi():
    hosts = set(re.findall(r"://([^/\"]+)", (ROOT / "uv.lock").read_text("utf-8")))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}


def test_each_screen_and_command_can_be_the_first_to_be_imported():
    """They are imported only when they are wanted, so a cycle would show in just one order."""
    commands = (f"ttt_tui.cli.{each.stem}" for each in (ROOT / "ttt_tui/cli").glob("[a-z]*.py"))
    names = {*commands, *(path.partition(":")[0] for path in SCREEN_PATHS.values())}
    script = """
import sys
for name in sys.argv[1:]:
    for loaded in [each for each in sys.modules if each.startswith("ttt_tui")]:
        del sys.modules[loaded]
    __import__(name)
"""
    done = subprocess.run([sys.executable, "-c", script, *sorted(names)], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
