"""The parts of the Statistics page. Each draws one thing that it is given."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from statistics import fmean
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.reactive import reactive, var
from textual.widget import Widget
from textual.widgets import Digits

from ttt_tui.coach.ideas.words import name_idea
from ttt_tui.coach.review.words import describe_key_moves
from ttt_tui.opponents.ladders import ladder
from ttt_tui.progress.ratings import Standing
from ttt_tui.progress.recent_play import RecentPlay
from ttt_tui.progress.standing import Profile
from ttt_tui.progress.stats import Streaks
from ttt_tui.rules import Game
from ttt_tui.storage.records import Tally
from ttt_tui.text import say
from ttt_tui.tui.screens.menu.entries import BEATEN
from ttt_tui.tui.widgets.lead_graph import bars
from ttt_tui.tui.widgets.text import MUTED, PlainText, clickable
from ttt_tui.tui.wording import describe_placement

RESULTS = {"W": ("wins", "$success"), "D": ("draws", "$foreground"), "L": ("losses", "$error")}
CHIP_WIDTH = 4
"""The columns that one result takes."""
IDEAS_LISTED = 3
LABEL_WIDTH = 5
BARS = {"wins": "━", "draws": "╌", "losses": "─"}
"""The character for each part of a bar, so that it can be read without colour."""
SHORTEST_BAR, LONGEST_BAR = 6, 24
GAP = 2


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


class Trend(Widget):
    """A bar chart of figures over time, beside the two ends of its scale."""

    figures: reactive[Sequence[float]] = reactive(())

    def __init__(self, figure_format: str, step: int) -> None:
        """Both ends of the scale are multiples of `step`."""
        super().__init__()
        self._format, self._step = figure_format, step

    def render(self) -> Content:
        figures, step, rows = self.figures, self._step, self.size.height
        if len(figures) < 2:
            return Content()
        low = max(ceil(min(figures) / step) - 1, 0) * step
        high = max(ceil(max(figures) / step) * step, step)
        width = self.size.width - LABEL_WIDTH
        edges = pairwise(column * len(figures) // width for column in range(width + 1))
        means = [fmean(figures[first : max(last, first + 1)]) for first, last in edges]
        labels = {0: format(low, self._format), rows - 1: format(high, self._format)}
        return Content("\n").join(
            Content.assemble(
                (labels.get(row, "").ljust(LABEL_WIDTH), MUTED),
                (bars([(mean - low) / (high - low) for mean in means], rows, row), "$primary"),
            )
            for row in reversed(range(rows))
        )


class RatingCard(StatsCard):
    """The rating, and how it got there."""

    DEFAULT_CSS = """
    RatingCard {
        Digits { width: auto; margin-right: 2; color: $text-primary; }
        #figures { width: 1fr; }
        Trend { height: 1fr; margin-top: 1; }
        .empty { display: none; color: $text-muted; }
        &.-unrated > * { display: none; }
        &.-unrated > .empty { display: block; }
    }
    """

    standing = var(Standing(), init=False, always_update=True)

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(Digits(), PlainText(id="figures"))
        yield Trend("d", step=100)
        yield PlainText(classes="empty")

    def watch_standing(self, standing: Standing) -> None:
        self.set_class(standing.rating is None, "-unrated")
        games = say("stats.rated_games", count=f"{standing.games:,}")
        placing = f"{describe_placement(standing)}\n{games}\n\n{say('stats.placing')}"
        words = placing if standing.games else say("stats.none_yet")
        self.query_one(".empty", PlainText).update(words)
        if ratings := standing.ratings:
            lines = (
                say("stats.margin", margin=round(standing.estimates[-1].margin)),
                say("stats.highest", rating=max(ratings)),
                games,
            )
            self.query_one(Digits).update(str(standing.rating))
            self.query_one("#figures", PlainText).update("\n".join(lines))
            self.query_one(Trend).figures = ratings


class RecentCard(StatsCard):
    """The latest results, as many as fit, with the streak and the results from each side."""

    profile = reactive(Profile(), always_update=True)

    def watch_profile(self, profile: Profile) -> None:
        self.border_subtitle = Content(say("stats.order")) if len(profile.results) > 1 else None

    def render(self) -> Content:
        if not (results := self.profile.results):
            return Content.styled(say("stats.no_results"), MUTED)
        width, (first, second) = self.size.width, self.profile.by_start
        totals = {
            "current_wins": str(Streaks.of(results).current_wins),
            "you_start": _in_letters(first),
            "they_start": _in_letters(second),
        }
        in_a_row = (width + 1) // CHIP_WIDTH or 1
        rows = max((self.size.height - len(totals)) // 2, 1)
        chips = [_chip(letter) for letter in results[-in_a_row * rows :]]
        lines = [Content(" ").join(chips[at:][:in_a_row]) for at in range(0, len(chips), in_a_row)]
        figures = (
            Content(say(f"stats.{name}")).truncate(width - len(total), pad=True)
            + Content.styled(total, "bold")
            for name, total in totals.items()
        )
        return Content("\n\n").join([*lines, Content("\n").join(figures)])


def _in_letters(tally: Tally) -> str:
    return "  ".join(f"{vars(tally)[name]} {say(f'stats.{name}')}" for name, _ in RESULTS.values())


def _chip(letter: str) -> Content:
    name, colour = RESULTS[letter]
    return Content.styled(f" {say(f'stats.{name}')} ", f"bold {colour} on {colour} 20%")


class RecordRow(NamedTuple):
    """The results against one opponent."""

    opponent: Content
    tally: Tally
    rating: str


class RecordCard(StatsCard):
    """A table of the results against each level, with a bar for each line if there is room."""

    DEFAULT_CSS = "RecordCard { text-wrap: nowrap; }"

    rows: reactive[Sequence[RecordRow]] = reactive((), layout=True)

    def render(self) -> Content:
        spare = self.size.width - max((line.opponent.cell_length for line in self.rows), default=0)
        heading, *figures = self._figures(spare)
        bar = min(spare - len(heading) - 2 * GAP, LONGEST_BAR)
        bar = bar if bar >= SHORTEST_BAR else 0
        room = max(self.size.width - len(heading) - (bar and bar + GAP), 1)
        table = (
            line.opponent.truncate(room, ellipsis=True, pad=True) + row + _bar(line.tally, bar)
            for line, row in zip(self.rows, figures, strict=True)
        )
        spread = not self.styles.is_auto_height and self.size.height > 2 * len(self.rows)
        between = Content("\n\n" if spread else "\n")
        return between.join([Content.styled(" " * room + heading, MUTED), *table])

    def _figures(self, room: int) -> list[str]:
        """Return the headings and each line's figures, in columns that close up if they must."""
        kinds = [kind for kind, _ in RESULTS.values()]
        rows = [[say("column.rating"), *(say(f"stats.{kind}") for kind in kinds)]]
        for _, tally, rating in self.rows:
            counts = (str(vars(tally)[kind] if tally.games else "·") for kind in kinds)
            rows.append([rating, *counts])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        gap = " " * (GAP if sum(widths) + GAP * len(widths) <= room else 1)
        return [gap + gap.join(map(str.rjust, row, widths)) for row in rows]


def _bar(tally: Tally, width: int) -> Content:
    if not (width and tally.games):
        return Content()
    bar, so_far = Content(), 0
    for name, colour in RESULTS.values():
        so_far += getattr(tally, name)
        bar += Content.styled(BARS[name] * (round(width * so_far / tally.games) - len(bar)), colour)
    return bar.pad_left(GAP)


def ladder_rows(game: Game, profile: Profile) -> list[RecordRow]:
    """Return a row for each level, the highest first."""
    tallies = {each.opponent: each for each in profile.record if not each.assisted}
    rows = []
    for level in reversed(ladder(game)):
        tick = BEATEN if level.opponent in profile.standing.beaten else " "
        name = f" {level.number} {level.name}", "bold" if level.opponent in tallies else MUTED
        label = Content.assemble((tick, "bold $text-success"), name)
        rows.append(RecordRow(label, tallies.get(level.opponent, Tally()), str(level.rating)))
    return rows


class AccuracyCard(StatsCard):
    """The key moves that the player has found lately, and the ideas that cost them most games."""

    DEFAULT_CSS = "AccuracyCard Trend { height: 1fr; min-height: 1; }"

    recent_play = var(RecentPlay(), init=False, always_update=True)

    def __init__(self) -> None:
        super().__init__(say("stats.accuracy"))
        self.trend, self.verdict = Trend(".0%", step=1), PlainText()

    def compose(self) -> ComposeResult:
        yield from (self.trend, self.verdict)

    def watch_recent_play(self, recent: RecentPlay) -> None:
        self.trend.figures, self.trend.display = recent.accuracies, len(recent.accuracies) > 1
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
