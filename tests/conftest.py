import gc
import os
from datetime import datetime
from types import SimpleNamespace

# For the programs that tests start.
os.environ["TEXTUAL_ANIMATIONS"] = "none"
os.environ["PYTHONIOENCODING"] = "utf-8"  # On Windows, a pipe gets the local code page.
os.environ.pop("NO_COLOR", None)

import pytest
from hypothesis import HealthCheck, settings

from ttt_tui.text import catalogue, seed_wordings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

NOON = datetime(2027, 1, 2, 12).astimezone()
AN_HOUR = 3600


def pytest_collection_finish():
    """Collect garbage seldom. At Python's usual rate, that takes a fifth of the tests' time."""
    gc.set_threshold(100_000)


def pytest_sessionfinish():
    """Skip pytest's five last collections. xdist interrupts a worker that is slow to end."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty home of its own."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("TTT_HOME", str(folder))
    monkeypatch.setenv("TTT_HOST_ADDRESS", "127.0.0.1")
    monkeypatch.setattr("ttt_tui.tui.input_rules.REPEAT_SECONDS", 0)
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "none")
    monkeypatch.setattr("ttt_tui.analysis.ultimate.STAND_IN_PLIES", 0)
    monkeypatch.setattr("pyperclip.copy", lambda text: None)
    catalogue.cache_clear()
    return folder


@pytest.fixture(autouse=True)
def same_every_time(monkeypatch):
    """Neither the date, nor chance, nor a busy machine changes what a test sees."""
    monkeypatch.setattr("ttt_tui.practice.puzzles.datetime", SimpleNamespace(now=lambda: NOON))
    seed_wordings(0)
    monkeypatch.setattr("textual.notifications.Notification.time_left", AN_HOUR)
    monkeypatch.setattr("ttt_tui.tui.widgets.status.WARNING_SECONDS", AN_HOUR)
    monkeypatch.setattr("ttt_tui.tui.input_rules.TYPE_AHEAD_SECONDS", 15)
