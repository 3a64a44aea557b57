"""The views of the statistics screen. Each is a list of widgets for one game's figures."""

from collections.abc import Iterable
from functools import partial

from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual_plotext import Plot

from ttt_tui.match import Match
from ttt_tui.rules import Game, name_of
from ttt_tui.storage.stats import GameStats, Tally
from ttt_tui.summary import Table, describe_sides, describe_streaks, opening_table, record_table
from ttt_tui.text import printable, say
from ttt_tui.tui.board.scene import Note, Palette
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.widgets.chart import Chart
from ttt_tui.tui.widgets.text import Text

BAR_WIDTH = 24


def record(game: Game, stats: GameStats) -> Iterable[Widget]:
    if not stats.record:
        yield Text(say("stats.no_record"), classes="empty")
        return
    lines = _table(record_table(stats))
    bars = [Content(), *map(_bar, stats.record)]
    table = Content("\n").join(line + "  " + bar for line, bar in zip(lines, bars, strict=True))
    yield VerticalScroll(Text(table, classes="figures"), can_focus=False)
    yield Text(describe_streaks(stats), classes="caption")


def sides(game: Game, stats: GameStats) -> Iterable[Widget]:
    yield Horizontal(Chart(partial(_plot_sides, stats)), Chart(partial(_plot_lengths, stats)))
    yield Text(describe_sides(stats), classes="caption")


def openings(game: Game, stats: GameStats) -> Iterable[Widget]:
    board = Board(Match.blank(game))
    most, notes = max(tally.games for tally in stats.openings.values()), {}
    for move in game.moves:
        if tally := stats.openings.get(name_of(move)):
            share = f"{tally.games / stats.first_player.games:.0%}"
            notes[move] = Note((share,), share[:3], heat=tally.games / most)
    board.notes = notes
    table = Content("\n").join(_table(opening_table(stats)))
    yield Horizontal(board, Text(table, classes="figures beside"))
    yield Text(say("stats.openings_about"), classes="caption")


VIEWS = {"record": record, "sides": sides, "openings": openings}


def _table(table: Table) -> list[Content]:
    headings, rows = table
    cells = [[Content(printable(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(cell.cell_length for cell in column) for column in zip(*cells, strict=True)]
    lines = [
        Content("  ").join(
            (cell.pad_left if n else cell.pad_right)(widths[n] - cell.cell_length)
            for n, cell in enumerate(row)
        )
        for row in cells
    ]
    return [lines[0].stylize("bold $text-primary"), *lines[1:]]


def _bar(tally: Tally) -> Content:
    """Wins, draws and losses side by side, each in a shade of its own."""
    won = round(BAR_WIDTH * tally.wins / tally.games)
    unbeaten = round(BAR_WIDTH * (tally.wins + tally.draws) / tally.games)
    return Content.assemble(
        ("▇" * won, "$success"),
        ("▃" * (unbeaten - won), "$foreground 60%"),
        ("▁" * (BAR_WIDTH - unbeaten), "$error"),
    )


def _plot_sides(stats: GameStats, plot: Plot, palette: Palette) -> None:
    tally = stats.first_player
    counts = {"first": tally.wins, "draw": tally.draws, "second": tally.losses}
    plot.title(say("stats.who_wins"))
    for x, (count, colour) in enumerate(
        zip(counts.values(), (palette.x, palette.dim, palette.o), strict=True)
    ):
        plot.bar([x], [count], color=colour.rgb, width=0.6)
    plot.xticks([0, 1, 2], [say(f"stats.{key}") for key in counts])
    _count_upwards(plot, max(counts.values()))


def _plot_lengths(stats: GameStats, plot: Plot, palette: Palette) -> None:
    plies = range(min(stats.lengths), max(stats.lengths) + 1)
    plot.title(say("stats.lengths"))
    plot.bar(
        list(plies), [stats.lengths.get(n, 0) for n in plies], color=palette.accent.rgb, width=0.6
    )
    plot.xticks(list(plies[:: len(plies) // 8 + 1]))
    _count_upwards(plot, max(stats.lengths.values()))


def _count_upwards(plot: Plot, most: int) -> None:
    ticks = sorted({most * quarter // 4 for quarter in range(5)})
    plot.yticks(list(ticks), list(map(str, ticks)))
