"""What an install brings is what the program needs."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.helpers import ROOT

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
