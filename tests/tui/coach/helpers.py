"""Ways to read the coach's screens."""

from tests.helpers import match_of, screen_text
from ttt_tui.rules import name_of

ULTIMATE_GAME = "1444488229999888811552255333311227744995511884433885622668614176652145"


def moves_shown(pilot):
    return name_of(*match_of(pilot).moves)


def panel_text(pilot):
    """The panel's words, with its line breaks taken out."""
    x, y, width, height = pilot.app.screen.query_one(".panel").region
    rows = screen_text(pilot).splitlines()[y : y + height]
    return " ".join(" ".join(row[x : x + width] for row in rows).split())


def record(pilot, node, attribute):
    """A list that grows with each value that a reactive takes."""
    values = []
    pilot.app.watch(node, attribute, lambda value: values.append(value), init=False)
    return values
