"""settings.toml and messages.toml, as people really save and break them."""

import ast
import re

import pytest

from tests.helpers import ROOT, ttt
from ttt_tui.config.settings import Settings, load_settings, save_settings
from ttt_tui.errors import BadInput
from ttt_tui.text import catalogue, explain, say


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_however_they_were_saved(home, encoding):
    (home / "settings.toml").write_bytes(
        'Mode = " PVP"\r\nsymbol = "o"\r\nnames = ["Zoë ", ""]\r\n'.encode(encoding)
    )
    (home / "messages.toml").write_bytes('[Result]\r\nDraw = "Égalité"\r\n'.encode(encoding))
    assert load_settings() == (Settings(mode="pvp", symbol="O", names=("Zoë", "")), [])
    assert (say("result.draw"), say("keys.quit")) == ("Égalité", "Quit")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("names = 3", "key 'names': The value has the wrong type"),
        ('mode = "solo"', "'solo' is not one of pvc, pvp, cvc"),
        ('colour = "red"', "no key 'colour'"),
        ('symbols = ["A", "A"]', "must differ"),
        ('names = ["\\u001b[2J", ""]', "control character"),
        (f'names = ["{"x" * 25}", ""]', "up to 24 characters"),
    ],
)
def test_a_broken_setting_is_named_and_the_rest_hold(home, line, cause):
    (home / "settings.toml").write_text(f'{line}\ndifficulty = "hard"')
    settings, [problem] = load_settings()
    assert settings == Settings(difficulty="hard")
    assert "settings.toml" in explain(problem)
    assert cause in explain(problem)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'theme = "nord"\nmode = ', "line 2"),
        (b"#\n= 1", "line 2"),
        (b'\n\na = "\xe9"', "line 3"),
        (b"#" * 2_000_000, "larger"),
    ],
    ids=["cut short", "syntax", "encoding", "size"],
)
def test_an_unreadable_file_is_reported_and_never_overwritten(home, data, cause):
    (home / "settings.toml").write_bytes(data)
    settings, [problem] = load_settings()
    assert settings == Settings()
    assert cause in explain(problem)
    with pytest.raises(BadInput):
        save_settings(mode="pvp")
    assert (home / "settings.toml").read_bytes() == data


def test_saving_keeps_comments_and_other_keys(home):
    (home / "settings.toml").write_text('# Mine\nTheme = "nord"\nmystery = 1\n')
    save_settings(theme="paper", names=('[b]"A"', "\\"))
    assert load_settings()[0] == Settings(theme="paper", names=('[b]"A"', "\\"))
    assert (home / "settings.toml").read_text().startswith("# Mine\nmystery = 1\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("defeat = 3", "string or a list"),
        ("defeat = []", "string or a list"),
        ('defeat = "{champion}"', "{champion} is not a placeholder"),
        ('defeat = "{winner.__class__}"', "not a placeholder"),
        ('defeat = "{winner:>999999}"', "not a placeholder"),
        ('defeat = "{}"', "not a placeholder"),
        ('defeat = "{winner"', "unmatched"),
        ('defeat = "\\u0007"', "control character"),
    ],
)
def test_a_broken_message_is_named_and_falls_back(home, line, cause):
    (home / "messages.toml").write_text(f'[result]\n{line}\ndraw = "Level"')
    [problem] = catalogue().problems
    assert "messages.toml" in explain(problem)
    assert cause in explain(problem)
    assert say("result.draw") == "Level"
    assert say("result.defeat", winner="Zed", loser="Ann").startswith("Zed wins.")


def test_an_unknown_key_is_passed_over_by_the_app_and_listed_by_ttt_config(home):
    (home / "messages.toml").write_text('[result]\ndefeet = "x"\ndraw = "Level"')
    assert (catalogue().problems, say("result.draw")) == ([], "Level")
    assert "no key 'result.defeet'" in ttt("config").stderr


def test_the_built_in_file_is_a_valid_override(home):
    (home / "messages.toml").write_bytes((ROOT / "messages.toml").read_bytes())
    assert catalogue().problems == []


def test_every_message_that_the_source_asks_for_exists_with_its_placeholders():
    errors = {"TttError", "BadInput", "IllegalMove", "MalformedMove"}
    checked = 0
    for path in (ROOT / "ttt_tui").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = getattr(getattr(call, "func", None), "id", None)
            if name in {"say", *errors} and isinstance(call.args[0], ast.Constant):
                key = call.args[0].value if name == "say" else f"error.{call.args[0].value}"
                needed = set(re.findall(r"{(\w+)}", "".join(catalogue().messages[key])))
                given = {keyword.arg for keyword in call.keywords}
                assert None in given or needed <= given, (path, key)
                checked += 1
    assert checked > 50
