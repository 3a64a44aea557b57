"""The examples in the docs are true."""

import doctest
import re
import shlex

import pytest

from tests.helpers import ROOT, store, ttt
from ttt_tui.coach.ideas import ideas_of
from ttt_tui.config.settings import Settings, load_settings
from ttt_tui.games import GAMES
from ttt_tui.text import catalogue, say

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PLAYERS_PAGES = [page for page in PAGES if page.parent.name == "players"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_sessions(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.parametrize("block", [block for page in PAGES for block in blocks(page, "console")])
def test_commands_print_what_is_shown(block):
    for command, output in re.findall(r"^\$ ttt (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        done = ttt(*shlex.split(command))
        assert done.returncode == 0
        assert doctest.OutputChecker().check_output(
            output.replace("…", "..."), done.stdout, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        ), done.stdout


@pytest.mark.parametrize(
    "command",
    [
        command
        for page in [ROOT / "README.md", *PLAYERS_PAGES]
        for command in re.findall(r"^ttt ([^#\n]*)", "".join(blocks(page, "sh")), re.M)
    ],
)
def test_a_newcomers_commands_run_or_get_as_far_as_the_screen(command, home, monkeypatch):
    monkeypatch.chdir(home)
    store()
    done = ttt(*command.split())
    assert done.returncode == 0 or "needs a terminal" in done.stderr


def test_the_sample_files_are_valid(home):
    settings, messages = blocks(ROOT / "docs/programmers/settings.md", "toml")
    (home / "settings.toml").write_text(settings, "utf-8")
    (home / "messages.toml").write_text(messages, "utf-8")
    assert load_settings() == (Settings(), [])
    assert all(f"\n{key} = " in f"\n{settings}" for key in Settings._fields)
    assert (catalogue().problems, say("result.draw")) == ([], "Match nul.")


def test_the_manual_names_every_idea():
    page = (ROOT / "docs/programmers/coach.md").read_text("utf-8")
    assert {idea for game in GAMES.values() for idea in ideas_of(game)} <= set(
        re.findall(r"`(\w+)`", page)
    )


async def test_a_contributor_can_look_at_a_screen():
    shown = []
    names = {"print": shown.append}
    exec(blocks(ROOT / "docs/programmers/contributing.md", "python")[0], names)
    await names["test_look"]()
    assert "Review" in shown[0]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    unlisted = [
        page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ]
    assert unlisted == []
