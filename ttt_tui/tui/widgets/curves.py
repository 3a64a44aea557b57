"""The learning curves on the training screen."""

from collections.abc import Sequence
from math import ceil, log10

from textual.content import Content
from textual_plotext import Plot

from ttt_tui.learning.grading import Grades
from ttt_tui.tui.board.scene import Palette

Curves = dict[str, list[tuple[int, Grades]]]


COLOURS = {"learner": "$primary", "menace": "$mark-o"}
POWERS = ("1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M", "1G")


def _dotted(name: str, palette: Palette) -> bool:
    """Whether a learner's lines need another shape, for want of colour."""
    return palette.plain and name == "menace"


def legend(name: str, palette: Palette, words: str) -> Content:
    return Content.styled(
        f"{'••' if _dotted(name, palette) else '⠤⠒'} {words}", f"bold {COLOURS[name]}"
    )


def plot_curves(curves: Curves, grades: Sequence[str], plot: Plot, palette: Palette) -> None:
    """Plot fields of `Grades` against games played, on a scale of powers of ten."""
    most = max((games for curve in curves.values() for games, _ in curve), default=0)
    powers = range(max(ceil(log10(most + 1)), 2) + 1)
    for name, curve in reversed(curves.items()):
        xs = [log10(max(games, 1)) for games, _ in curve]
        for grade in grades:
            colour = palette.accent if name == "learner" else palette.o
            ys = [100 * getattr(marks, grade) for _, marks in curve]
            plot.plot(
                xs, ys, color=colour.rgb, marker="dot" if _dotted(name, palette) else "braille"
            )
    plot.frame(False)
    plot.xlim(0, powers[-1])
    plot.xticks(list(powers), list(POWERS[: len(powers)]))
    plot.ylim(0, 100)
    plot.yticks([0, 50, 100], ["0% ", "50% ", "100% "])
