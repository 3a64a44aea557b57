"""What `ttt tournament --report` writes for the lecturer and for each bot's author."""

import csv
import shutil
import subprocess
from codecs import BOM_UTF8

from markdown_it import MarkdownIt

from tests.bots import PLAYS, posix_only, write_bot
from tests.helpers import PATIENCE, TTT, ttt, ttt_json

TALKS = """
for line in sys.stdin:
    print(f"thinking about {line.strip()}!", file=sys.stderr)
    print(free(line), flush=True)
"""


def test_each_author_gets_their_results_forfeits_and_mistakes(tmp_path):
    folder = tmp_path / "new" / "report"
    bots = {"ann.py": TALKS, "bob.py": "input(); sys.exit('oops')", "cy.py": "def f(:"}
    paths = [write_bot(*bot) for bot in bots.items()]
    result = ttt_json("tournament", *paths, "hard", "--games", 4, "--seed", 1, "--report", folder)
    with (folder / "standings.csv").open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    for rank, (row, standing) in enumerate(zip(rows, result["standings"], strict=True), 1):
        assert row == {key: str((standing | {"rank": rank})[key]) for key in row}
    pages = {page.stem: page.read_text("utf-8") for page in folder.glob("*.md")}
    assert sorted(pages) == ["ann", "bob", "cy"]
    assert "| # | Opponent |" in pages["ann"]
    assert "| bob | 4 | 0 | 0 |" in pages["ann"]
    assert "on average" in pages["ann"]
    position = pages["ann"].split("ttt board --game tictactoe ")[1].split()[0]
    assert f"standard error:\n\n    thinking about {position}!\n\n" in pages["ann"]
    assert "oops" not in pages["ann"]
    assert pages["bob"].count("\n- As ") == 8
    assert "exit status 1.\n\n    oops\n" in pages["bob"]
    assert "left out" in pages["cy"]


@posix_only
def test_names_and_standard_error_stay_text(tmp_path):
    names = "=1+1", "<b>[x](y)|*z*_", "a/bot", "a-bot.py", "b/bot"
    noisy = f"print('```\\n# <script>', file=sys.stderr)\n{PLAYS}\n".replace("free(line)", "0")
    bots = [write_bot(f"{name}.py", noisy) for name in names]
    ttt("tournament", *bots, "--games", 1, "--report", folder := tmp_path / "report")
    assert ",'=1+1," in (folder / "standings.csv").read_text("utf-8")
    pages = [page.read_text("utf-8") for page in folder.glob("*.md")]
    html = "".join(map(MarkdownIt().enable("table").render, pages))
    assert (len(pages), html.count("<h1>")) == (5, 5)
    assert html.count("<td>&lt;b&gt;[x](y)|*z*_</td>") == 4
    assert not any(tag in html for tag in ("<b>", "<a ", "<em>", "<script"))


def test_the_standings_tell_a_spreadsheet_that_they_are_in_utf_8(home):
    ttt("tournament", write_bot("zoë.py"), "easy", "--games", 1, "--jobs", 1, "--report", home)
    standings = (home / "standings.csv").read_bytes()
    assert (standings.startswith(BOM_UTF8), "zoë".encode() in standings) == (True, True)


def test_a_new_report_removes_the_pages_of_other_bots_unless_they_have_been_edited(tmp_path):
    options = (
        "easy",
        "normal",
        "--games",
        1,
        "--jobs",
        1,
        "--report",
        (folder := tmp_path / "report"),
    )
    ttt("tournament", *(write_bot(f"{name}.py", "def f(:") for name in ("ann", "bob")), *options)
    shutil.copy(folder / "ann.md", folder / "kept.md")
    (folder / "bob.md").write_text("Mark: B\n" + (folder / "bob.md").read_text("utf-8"), "utf-8")
    ttt("tournament", *options)
    assert {page.stem for page in folder.glob("*.md")} == {"bob", "kept"}


def test_a_report_replaces_only_an_earlier_report(home):
    command = "tournament", write_bot("ann.py"), "easy", "--games", 1, "--report", home
    (home / "ann.md").write_text("Ann's essay")
    assert (ttt(*command).returncode, (home / "ann.md").read_text()) == (2, "Ann's essay")
    (home / "ann.md").unlink()
    assert [ttt(*command).returncode for _ in range(2)] == [0, 0]
    (home / "ann.md").write_bytes(marked := b"Mark: B\n" + (home / "ann.md").read_bytes())
    assert (ttt(*command).returncode, (home / "ann.md").read_bytes()) == (2, marked)


def test_the_report_is_written_although_nobody_reads_the_standings(home):
    bot = write_bot(body="sys.exit(1)")
    command = [*TTT, "tournament", bot, "easy", "--games", "2", "--report", home]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.close()
        assert running.stderr.read().count(b"bot forfeits") == 1
        running.wait(PATIENCE)
    assert (home / "bot.md").read_text("utf-8").count("- As ") == 2
