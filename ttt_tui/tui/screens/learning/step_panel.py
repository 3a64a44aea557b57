"""Shows one step of learning: a game's reward, and each bag or value before and after it."""

import asyncio
from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import DataTable

from ttt_tui.config.settings import Settings
from ttt_tui.learning.matchboxes.bags import DRAW_BEADS, WIN_BEADS
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.learning.training import LearningStep, OpinionChange
from ttt_tui.match import Match
from ttt_tui.rules import Move, name_of
from ttt_tui.text import say
from ttt_tui.tui.board.scene import Note, Tone
from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.learner_panel import short_count
from ttt_tui.tui.widgets.text import MUTED, PlainText

ROW_SECONDS, WALK_SECONDS, REST_SECONDS = 1.0, 10, 1.5
"""How long the cursor stays on a row, at most on all of them, and then on the last."""
HEADINGS = "column.move", "learning_step.before", "learning_step.after"


class StepTable(DataTable[Text]):
    """The moves of a game, with what the learner thought of each."""

    BINDINGS = [key("k", "cursor_up"), key("j", "cursor_down")]


class StepPanel(Vertical):
    """The reward in words, over a table of the moves. It posts what the board should show."""

    DEFAULT_CSS = """
    StepPanel {
        padding: 0 1; background: $surface;
        border: round $foreground 25%; border-title-color: $mark-o; border-title-style: bold;
        StepTable { height: 1fr; margin-top: 1; overflow-x: hidden; }
    }
    """

    step: var[LearningStep | None] = var(None)
    settings = var(Settings())

    @dataclass
    class Moved(Message):
        """Posted with the position before the selected move, and a note for each move there."""

        match: Match
        notes: dict[Move, Note]

    def __init__(self) -> None:
        super().__init__()
        self.border_title = Content(say("learning_step.title"))
        self._reward, self._table = PlainText(), StepTable(cursor_type="row")

    def compose(self) -> ComposeResult:
        yield from (self._reward, self._table)

    async def walk_back(self) -> None:
        """Move the cursor from the last move to the first, as the reward travels."""
        rows = self._table.row_count
        for row in reversed(range(rows)):
            self._table.move_cursor(row=row)
            await asyncio.sleep(min(ROW_SECONDS, WALK_SECONDS / rows))
        await asyncio.sleep(REST_SECONDS)

    def watch_step(self, step: LearningStep | None) -> None:
        waiting = say("learning_step.waiting")
        self._reward.update(_describe_step(step, self.settings.symbols) if step else waiting)
        self._table.clear(columns=True).display = step is not None
        if step:
            self._table.add_columns(*(Text(say(heading)) for heading in HEADINGS), "")
            self._table.add_rows(self._cells(step, change) for change in step.changes)
            self._table.move_cursor(row=len(step.changes) - 1)

    def on_data_table_row_highlighted(self) -> None:
        if step := self.step:
            change = step.changes[self._table.cursor_row]
            notes = {move: _note(step, change, move) for move in change.after}
            self.post_message(self.Moved(step.match.at(change.ply), notes))

    def _cells(self, step: LearningStep, change: OpinionChange) -> list[Text]:
        move = step.match.moves[change.ply]
        before, after = change.before[move], change.after[move]
        figures = _amount(step, before), _amount(step, after), _difference(step, change)
        played = f"{change.ply + 1:>2}. {self.settings.symbols[change.ply % 2]} {name_of(move)}"
        return [Text(played), *(Text(each, justify="right") for each in figures)]


def describe_reward(step: LearningStep, symbols: tuple[str, str]) -> str:
    """Say who won a game of self-play, and what each side's moves get for it."""
    learner, outcome = step.learner, step.match.outcome
    kind = "values"
    if isinstance(learner, Matchboxes):
        kind = "bans" if learner.bans else "beads"
    if outcome and outcome.winner is not None:
        winner, loser = symbols[outcome.winner], symbols[outcome.winner.other]
        return say(f"learning_step.won_{kind}", winner=winner, loser=loser, beads=WIN_BEADS)
    key = "learning_step.drawn_values" if kind == "values" else "learning_step.drawn_beads"
    return say(key, beads=DRAW_BEADS)


def _describe_step(step: LearningStep, symbols: tuple[str, str]) -> Content:
    """Give the reward, and then what else it takes to understand the table."""
    if isinstance(step.learner, Matchboxes):
        ply = step.match.start_ply
        cell = name_of(step.match.moves[ply])
        remarks = [say("learning_step.set_move", mark=symbols[ply % 2], cell=cell)]
    else:
        remarks = [say("learning_step.backwards")]
        if step.match.winning_side is not None:
            remarks.append(say("learning_step.by_rules"))
    if step.rate != 1:
        remarks.append(say("learning_step.rate", rate=f"{step.rate:g}"))
    reward = describe_reward(step, symbols)
    return Content.assemble((reward, "bold"), "\n", (" ".join(remarks), MUTED))


def _amount(step: LearningStep, opinion: float) -> str:
    return f"{opinion:,} ●" if isinstance(step.learner, Matchboxes) else f"{opinion:.1%}"


def _difference(step: LearningStep, change: OpinionChange) -> str:
    """Say how the played move changed or, where that would surprise, why it did not."""
    move = step.match.moves[change.ply]
    before, after = change.before[move], change.after[move]
    if not isinstance(step.learner, Matchboxes):
        moves_left = len(step.match.moves) - 1 - change.ply
        if step.match.winning_side is not None and moves_left <= 1:
            return say("learning_step.loses" if moves_left else "learning_step.wins")
        points = round(100 * (after - before), 1)
        return f"{points:+}".replace("-", "−") if points else ""
    if step.learner.bans and after < before:
        return say("beads.banned")
    if after != before:
        return f"{after - before:+}".replace("-", "−")
    return "" if any(change.before.values()) else say("learning_step.empty_bag")


def _note(step: LearningStep, change: OpinionChange, move: Move) -> Note:
    """Show what a move is worth. The one that was played stands out, with its change."""
    before, after = change.before[move], change.after[move]
    has_beads = isinstance(step.learner, Matchboxes)
    was, now = (f"{each}" if has_beads else f"{each:.0%}" for each in (before, after))
    short = short_count(after) if has_beads else now[:3]
    if move != step.match.moves[change.ply]:
        return Note((now,), short)
    tone: Tone = "good" if after > before else "bad" if after < before else "even"
    return Note((f"{was}→{now}",), short, tone, heat=1)
