"""The parts of the Statistics page. Each draws one thing that it is given."""

from collections.abc import Sequence
from statistics import fmean

from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.reactive import reactive, var
from textual.widget import Widget
from textual.widgets import Digits, Sparkline

from ttt_tui.coach.ideas.words import name_idea
from ttt_tui.coach.review.words import describe_key_moves
from ttt_tui.progress.ratings import Standing
from ttt_tui.progress.recent_play import RecentPlay
from ttt_tui.progress.stats import Streaks
from ttt_tui.text import say
from ttt_tui.tui.widgets.text import MUTED, PlainText, clickable
from ttt_tui.tui.wording import describe_placement

RESULTS = {"W": ("wins", "$success"), "D": ("draws", "$foreground"), "L": ("losses", "$error")}
CHIP_WIDTH = 4
"""The columns that one result takes."""
IDEAS_LISTED = 3


class StatsCard(Widget):
    """A frame with a heading."""

    DEFAULT_CSS = """
    StatsCard {
        padding: 0 1; border: round $foreground 25%;
        border-title-color: $mark-o; border-title-style: bold; border-subtitle-color: $text-muted;
    }
    """

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.border_title = Content(heading)


class Trend(Horizontal):
    """Figures over time, beside the highest and the lowest of them."""

    DEFAULT_CSS = """
    Trend {
        Vertical { width: 5; color: $text-muted; }
        #high { height: 1fr; }
        Sparkline { width: 1fr; height: 100%; }
        Sparkline > .sparkline--min-color { color: $primary 45%; }
        Sparkline > .sparkline--max-color { color: $primary; }
    }
    """

    def __init__(self, figure_format: str) -> None:
        super().__init__()
        self._format, self.visible = figure_format, False

    def compose(self) -> ComposeResult:
        yield Vertical(PlainText(id="high"), PlainText(id="low"))
        yield Sparkline(summary_function=fmean)

    def show(self, figures: Sequence[float]) -> None:
        self.visible = len(set(figures)) > 1
        self.query_one(Sparkline).data = figures
        for label, pick in zip(self.query(PlainText), (max, min), strict=True):
            label.update(format(pick(figures, default=0), self._format))


class RatingCard(StatsCard):
    """The rating, and how it got there."""

    DEFAULT_CSS = """
    RatingCard {
        Digits { width: auto; margin-right: 2; color: $text-primary; }
        #figures { width: 1fr; }
        Trend { margin-top: 1; }
        .empty { display: none; color: $text-muted; }
        &.-unrated > * { display: none; }
        &.-unrated > .empty { display: block; }
    }
    """

    standing = var(Standing(), init=False, always_update=True)

    def __init__(self) -> None:
        super().__init__(say("stats.rating"))

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(Digits(), PlainText(id="figures"))
        yield Trend("d")
        yield PlainText(classes="empty")

    def watch_standing(self, standing: Standing) -> None:
        self.set_class(standing.rating is None, "-unrated")
        games = say("stats.rated_games", count=f"{standing.games:,}")
        placing = f"{describe_placement(standing)}\n{games}\n\n{say('stats.placing')}"
        self.query_one(".empty", PlainText).update(
            placing if standing.games else say("stats.none_yet")
        )
        if ratings := standing.ratings:
            lines = (
                say("stats.margin", margin=round(standing.estimates[-1].margin)),
                say("stats.highest", rating=max(ratings)),
                games,
            )
            self.query_one(Digits).update(str(standing.rating))
            self.query_one("#figures", PlainText).update("\n".join(lines))
            self.query_one(Trend).show(ratings)


class RecentCard(StatsCard):
    """The latest results, as many as fit, and the streaks."""

    results = reactive("")
    """A W, D or L for each game, the oldest first."""

    def __init__(self) -> None:
        super().__init__(say("stats.recent"))
        self._streaks = Streaks()

    def watch_results(self, results: str) -> None:
        self._streaks = Streaks.of(results)
        self.border_subtitle = Content(say("stats.order")) if len(results) > 1 else None

    def render(self) -> Content:
        if not self.results:
            return Content.styled(say("stats.no_results"), MUTED)
        width, runs = self.size.width, vars(self._streaks)
        in_a_row, rows = (width + 1) // CHIP_WIDTH or 1, max((self.size.height - len(runs)) // 2, 1)
        chips = [_chip(letter) for letter in self.results[-in_a_row * rows :]]
        lines = [Content(" ").join(chips[at:][:in_a_row]) for at in range(0, len(chips), in_a_row)]
        figures = (
            Content(say(f"stats.{name}")).truncate(width - len(str(count)), pad=True)
            + Content.styled(str(count), "bold")
            for name, count in runs.items()
        )
        return Content("\n\n").join([*lines, Content("\n").join(figures)])


def _chip(letter: str) -> Content:
    name, colour = RESULTS[letter]
    return Content.styled(f" {say(f'stats.{name}')} ", f"bold {colour} on {colour} 20%")


class AccuracyCard(StatsCard):
    """The key moves that the player has found lately, and the ideas that cost them most games."""

    DEFAULT_CSS = "AccuracyCard Trend { min-height: 1; }"

    recent_play = var(RecentPlay(), init=False, always_update=True)

    def __init__(self) -> None:
        super().__init__(say("stats.accuracy"))
        self.trend, self.verdict = Trend(".0%"), PlainText()

    def compose(self) -> ComposeResult:
        yield from (self.trend, self.verdict)

    def watch_recent_play(self, recent: RecentPlay) -> None:
        self.trend.show(recent.accuracies)
        self.trend.display = self.trend.visible
        title = say("stats.accuracy")
        if recent.key_moves.total:
            title = say("stats.accuracy_about", accuracy=describe_key_moves(recent.key_moves))
        self.border_title = Content(title)
        words = "stats.no_costly_ideas" if recent.games else "stats.no_accuracy"
        lines = [Content.styled(say("stats.costliest" if recent.costliest else words), MUTED)]
        for rank, (idea, games) in enumerate(recent.costliest[:IDEAS_LISTED]):
            name = Content.styled(name_idea(idea), "bold $text-primary")
            lines.append(Content(f"{games:>2}  ") + clickable(name, f"screen.practise({rank})"))
        self.verdict.update(Content("\n").join(lines))
