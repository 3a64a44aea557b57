"""The player's wins, draws and losses against each level."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive

from ttt_tui.opponents.ladders import ladder
from ttt_tui.progress.standing import Profile
from ttt_tui.rules import Game
from ttt_tui.storage.records import Tally
from ttt_tui.text import say
from ttt_tui.tui.screens.games.cards import RESULTS, StatsCard
from ttt_tui.tui.screens.menu.entries import BEATEN
from ttt_tui.tui.widgets.text import MUTED

BARS = {"wins": "━", "draws": "╌", "losses": "─"}
"""The character for each part of a bar, so that it can be read without colour."""
SHORTEST_BAR, LONGEST_BAR = 6, 24
GAP = 2


class RecordRow(NamedTuple):
    """The results against one opponent."""

    opponent: Content
    tally: Tally
    rating: str


class RecordCard(StatsCard):
    """A table of results, with a bar for each line if there is room."""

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
