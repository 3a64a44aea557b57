"""The learning curves on the training screen."""

from collections.abc import Mapping, Sequence
from math import ceil, log10
from typing import NamedTuple

from textual_plotext import Plot

from ttt_tui.opponents.exam import Grades
from ttt_tui.tui.art.scene import Palette

Curves = Mapping[str, Sequence[tuple[int, Grades]]]


class Line(NamedTuple):
    marker: str
    sample: str
    colour: str


LINES = {"learner": Line("hd", "▄▀", "$primary"), "menace": Line("braille", "⠤⠒", "$mark-o")}
POWERS = ("1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M", "1G")


def plot_curves(curves: Curves, grades: Sequence[str], plot: Plot, palette: Palette) -> None:
    """Plot fields of `Grades` against games played, on a scale of powers of ten."""
    most = max((games for curve in curves.values() for games, _ in curve), default=0)
    powers = range(max(ceil(log10(most + 1)), 2) + 1)
    for name, curve in curves.items():
        xs = [log10(max(games, 1)) for games, _ in curve]
        for grade in grades:
            colour = palette.accent if name == "learner" else palette.o
            colour = palette.bad if grade == "losses" else colour
            ys = [100 * getattr(marks, grade) for _, marks in curve]
            plot.plot(xs, ys, color=colour.rgb, marker=LINES[name].marker)
    plot.frame(False)
    plot.xlim(0, powers[-1])
    plot.xticks(list(powers), list(POWERS[: len(powers)]))
    plot.ylim(0, 100)
    plot.yticks([0, 50, 100], ["0% ", "50% ", "100% "])
