import pytest

from tests.coach.plain import search_less


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    """Lines play out at once, and estimates are rough."""
    monkeypatch.setattr("ttt_tui.tui.widgets.playback.STEP_SECONDS", 0)
    monkeypatch.setattr("ttt_tui.tui.widgets.coach_panel.USUAL_PLAYOUTS", 5_000)
    monkeypatch.setattr("ttt_tui.coach.lines.LINE_PLAYOUTS", 1_000)
    search_less(monkeypatch)
