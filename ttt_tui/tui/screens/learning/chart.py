"""How far the learners have come: as charts, and in words that are also their legend."""

from collections.abc import Sequence
from math import ceil, log10
from typing import NamedTuple

from textual.app import RenderResult
from textual.color import Color
from textual.content import Content
from textual.reactive import reactive, var
from textual.widget import Widget
from textual_plotext import PlotextPlot

from ttt_tui.learning.grading import Curve, PlayedGrade
from ttt_tui.learning.learner import Learner
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.opponents.names import name_opponent
from ttt_tui.text import say
from ttt_tui.tui.board.scene import Palette

POWERS = ("1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M", "1G")
FEWEST_POWERS = 3
SHARES = {0.0: "0%", 0.5: "50%", 1.0: "100%"}


class Measure(NamedTuple):
    """What one chart shows."""

    title: str
    fields: tuple[str, ...]
    """The fields of a grade to plot, each as a line."""
    ticks: dict[float, str] = SHARES
    remark: str = ""


class LearnerCurve(NamedTuple):
    """The grades of one learner."""

    curve: Curve
    place: int | None
    """Its place among those compared, which picks its colour. None if it is from before a reset."""


class LearnerProgress(NamedTuple):
    """One learner's training, at one moment."""

    learner: Learner
    games: int
    curve: Curve
    earlier: Curve


def _measures(progress: LearnerProgress) -> tuple[Measure, Measure]:
    learner, grades = progress.learner, progress.curve.values()
    if isinstance(learner, Matchboxes):
        easy = Measure(say("training.chart_easy"), ("wins", "losses"))
        return Measure(say("training.chart_worst"), ("worst_case",)), easy
    top = len(learner.game.ladder)
    levels = {float(level): str(level) for level in (0, top // 2, top)}
    has_gaps = any(isinstance(each, PlayedGrade) and each.rung is None for each in grades)
    remark = say("training.untested") if has_gaps else ""
    ladder = Measure(say("training.chart_ladder"), ("rung",), levels, remark)
    return ladder, Measure(say("training.chart_hard"), ("wins",))


def colour_of(place: int | None, palette: Palette) -> Color:
    return palette.dim if place is None else (palette.accent, palette.o)[place]


def is_dotted(place: int | None, palette: Palette) -> bool:
    """Return whether a line must be told apart by its shape, since there is no colour."""
    return palette.plain and place != 0


def legend(place: int | None, palette: Palette, words: str) -> Content:
    line = "•" if is_dotted(place, palette) else "━"
    return Content.assemble((line, colour_of(place, palette).hex), " ", (words, "bold"))


class GradeSummary(Widget):
    """Each learner's games and latest grade, which also serve as the charts' legend."""

    progress: reactive[tuple[LearnerProgress, ...]] = reactive((), layout=True)
    palette: reactive[Palette] = reactive(None)  # type: ignore[arg-type]

    def render(self) -> Content:
        lines: list[Content] = []
        is_crowded = len(self.progress) > 1 or self.screen.has_class("-watching")
        is_brief = is_crowded and self.screen.has_class("-short")
        for place, (learner, games, curve, _) in enumerate(self.progress):
            name = name_opponent(learner.game, learner.name)
            key = "training.pupil_one" if games == 1 else "training.pupil"
            title = say(key, name=name, games=f"{games:,}")
            lines.append(legend(place, self.palette, title))
            if curve:
                marks = curve[max(curve)].describe(learner.game).splitlines()
                lines += map(Content, marks[-1:] if is_brief else marks)
        if any(each.earlier for each in self.progress) and not is_brief:
            lines.append(legend(None, self.palette, say("training.earlier")))
        return Content("\n").join(lines)


def _for_plotext(colour: Color) -> tuple[int, int, int] | int | str:
    """Return a colour's channels or, if it is one of the terminal's own, its number."""
    return colour.rgb if colour.ansi is None else "default" if colour.ansi < 0 else colour.ansi


class Chart(PlotextPlot):
    """A measure against the games played, on a scale of powers of ten.

    Each kind of learner has two measures, and the chart with the id `second` shows the second.
    """

    DEFAULT_CSS = """
    Chart {
        padding: 0 1; background: $surface;
        border: round $foreground 25%; border-title-color: $mark-o; border-title-style: bold;
        border-subtitle-color: $text-muted;
    }
    """
    ALLOW_SELECT = False

    progress: var[tuple[LearnerProgress, ...]] = var(())
    measure: reactive[Measure] = reactive(Measure("", ()))
    runs: reactive[Sequence[LearnerCurve]] = reactive(())
    palette: reactive[Palette] = reactive(None)  # type: ignore[arg-type]

    def on_unmount(self) -> None:
        # `PlotextPlot` subscribes with a lambda, which would keep every chart alive.
        self.app.theme_changed_signal.unsubscribe(self)

    def watch_progress(self, progress: tuple[LearnerProgress, ...]) -> None:
        if progress:
            first, second = _measures(progress[0])
            self.measure = second if self.id == "second" else first
            runs = [LearnerCurve(each.curve, place) for place, each in enumerate(progress)]
            self.runs = runs + [LearnerCurve(each.earlier, None) for each in progress]

    def watch_measure(self, measure: Measure) -> None:
        self.border_title = Content(measure.title)
        self.border_subtitle = Content(measure.remark or say("training.scale"))

    def watch_palette(self, palette: Palette | None) -> None:
        self.theme = "clear" if palette and palette.paper.ansi else "auto"

    def render(self) -> RenderResult:
        plot, ticks = self.plt, self.measure.ticks
        plot.clear_data()
        for run in reversed(self.runs):
            for field in self.measure.fields:
                self._add_line(run, field)
        most = max((games for run in self.runs for games in run.curve), default=0)
        last = min(max(ceil(log10(most + 1)), FEWEST_POWERS), len(POWERS) - 1)
        plot.scatter([0], [0], marker=" ")  # Or an empty chart would have no scales.
        plot.frame(False)
        plot.xlim(0, last)
        plot.xticks(list(range(last + 1)), list(POWERS[: last + 1]))
        plot.ylim(0, max(ticks))
        plot.yticks(list(ticks), [f"{label:>4} " for label in ticks.values()])
        return super().render()

    def _add_line(self, run: LearnerCurve, field: str) -> None:
        values = {games: getattr(grade, field) for games, grade in run.curve.items()}
        points = {log10(max(games, 1)): each for games, each in values.items() if each is not None}
        marker = "dot" if is_dotted(run.place, self.palette) else "hd"
        colour = colour_of(run.place, self.palette)
        if field == "losses" and run.place is not None:
            colour = self.palette.x.blend(colour, run.place / 2)
        ink = _for_plotext(colour)
        self.plt.plot(list(points), list(points.values()), color=ink, marker=marker)
        if points and run.place == 0 and len(self.measure.fields) > 1:
            # Wins start high and rise, and losses start low and fall, so each has room for a name.
            height = 1 if field == "wins" else 0
            name, paper = say(f"training.line_{field}"), self.background_colors[1]
            self.plt.text(name, 0, height, ink, _for_plotext(paper), alignment="left")
