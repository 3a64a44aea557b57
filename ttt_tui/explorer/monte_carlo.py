"""Steps through the engine's own Monte Carlo search, and puts each stage into rows and words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from threading import Event
from typing import Literal, cast

from ttt_tui.analysis.analyser import engine_for
from ttt_tui.analysis.engines import Estimator, Playout, TreeMove
from ttt_tui.analysis.values import CHANCES
from ttt_tui.coach.words import describe_move, list_moves
from ttt_tui.explorer import Emphasis, SearchView, TreeRow
from ttt_tui.match import Match
from ttt_tui.rules import Move, Moves, name_of
from ttt_tui.text import say

Stage = Literal["select", "expand", "simulate", "back_up", "overview"]
"""The four stages of a playout, and the view of the whole tree between playouts."""
NEXT_STAGE: dict[Stage, Stage] = {"select": "expand", "expand": "simulate", "simulate": "back_up"}
STAGE_AFTER: dict[str, Stage] = {"next": "select", "1": "back_up"}
"""Where a stride ends in its playout. The longer ones end on the overview."""
JUMPS = "1", "10", "100", "1000"
MAX_PLAYOUTS = 100_000
"""Each playout is found by searching again from the start, which sets this limit."""
SEED = 0
HEADINGS = "monte_carlo.visits", "monte_carlo.mean", "monte_carlo.urgency"
SIBLINGS_SHOWN = 3
EMPHASES: dict[str | None, Emphasis] = {"win": "win", "loss": "loss"}


@dataclass(frozen=True)
class MonteCarloStep:
    """A stage of one playout, in a search of the position that `match` has reached."""

    match: Match
    symbols: tuple[str, str]
    """What X and O are shown as."""
    number: int = 0
    stage: Stage = "overview"
    is_last: bool = False
    """Whether no playout follows this one."""
    latest: dict[int, Playout] = field(default_factory=dict, compare=False)
    """The playout that was last searched for, by its number. The steps of a search share it."""

    @property
    def strides(self) -> Collection[str]:
        is_over = self.match.outcome or (self.is_last and self.stage not in NEXT_STAGE)
        return () if is_over else ("next", *JUMPS)

    def advance(self, stride: str, stop: Event) -> "MonteCarloStep":
        """Go on to the next stage, or else by a number of playouts."""
        if stride == "next" and self.stage in NEXT_STAGE:
            return replace(self, stage=NEXT_STAGE[self.stage])
        finished = self.number - (self.stage in NEXT_STAGE)
        wanted = min(finished + (1 if stride == "next" else int(stride)), MAX_PLAYOUTS)
        playout = self._watch(wanted, stop)
        stage = STAGE_AFTER.get(stride, "overview") if playout.number else "overview"
        is_last = playout.is_last or wanted == MAX_PLAYOUTS
        return replace(self, number=playout.number, stage=stage, is_last=is_last)

    def view(self, stop: Event) -> SearchView:
        heading = _columns(*map(say, HEADINGS)).lstrip()
        if self.match.outcome:
            root = TreeRow(say("explorer.root"), "", "", say("monte_carlo.game_over"), ())
            return SearchView(root._replace(is_current=True), heading, "")
        rows = _PlayoutRows(self, self._watch(max(self.number, 1), stop))
        return SearchView(rows.root(), heading, rows.summary())

    def _watch(self, number: int, stop: Event) -> Playout:
        if not (playout := self.latest.get(number)):
            engine = cast(Estimator, engine_for(self.match.game))
            playout = engine.watch_playout(self.match.position, SEED, number, stop)
            self.latest.clear()  # Each one holds copies of the whole tree.
            self.latest[number] = playout
        return playout


class _PlayoutRows:
    """Makes the rows and the sentences of one step."""

    def __init__(self, step: MonteCarloStep, playout: Playout) -> None:
        self._match, self._stage, self._number = step.match, step.stage, step.number
        self._playout, self._symbols = playout, step.symbols
        if step.stage == "select" or not step.number:
            self._tree, self._path = playout.before, playout.chosen if step.number else ()
        else:
            self._tree = playout.grown if step.stage in NEXT_STAGE else playout.after
            self._path = playout.path

    def root(self) -> TreeRow:
        moves = self._tree(())
        visits = _columns(f"{sum(each.visits for each in moves):,}", "", "")
        row = TreeRow(say("explorer.root"), "", visits, self._describe_tree(moves), ())
        is_current = self._stage == "overview"
        return row._replace(notes=_visit_notes(moves), rows=self._rows(()), is_current=is_current)

    def summary(self) -> str:
        if not self._number:
            return say("monte_carlo.no_playouts")
        return say("monte_carlo.path", number=f"{self._number:,}", moves=list_moves(*self._path))

    def _rows(self, line: Moves) -> list[TreeRow]:
        """Return the rows after a line. Along the path, the lesser ones are folded into one."""
        moves = self._in_order(line)
        rows = [self._row(line, each) for each in moves]
        is_on_path = len(self._path) > 1 and line == self._path[:-2][: len(line)]
        is_folded = is_on_path and self._stage != "overview"
        rest = [row for row in rows[SIBLINGS_SHOWN:] if not row.is_marked]
        if not is_folded or len(rest) < 2:
            return rows
        shown = [row for at, row in enumerate(rows) if at < SIBLINGS_SHOWN or row.is_marked]
        label, sentence = say("monte_carlo.more", count=len(rest)), say("monte_carlo.more_about")
        return [*shown, TreeRow("", label, "", sentence, line, "skipped", load_rows=lambda _: rest)]

    def _in_order(self, line: Moves) -> list[TreeMove]:
        """Sort by visits or, within a playout, by the urgency that it went by."""
        moves = self._tree(line)
        if self._stage == "overview":
            return sorted(moves, key=lambda each: (each.proven != "win", -each.visits, -each.mean))
        urgencies = {each.move: each.urgency for each in self._playout.grown(line)}
        return sorted(moves, key=lambda each: -(urgencies[each.move] or -inf))

    def _row(self, line: Moves, move: TreeMove) -> TreeRow:
        path = (*line, move.move)
        mean = say(f"monte_carlo.short_{move.proven}") if move.proven else _signed(move.mean)
        urgency = "–" if move.urgency is None else _signed(move.urgency)
        row = TreeRow(
            name=name_of(move.move),
            label=self._mover(path),
            figures=_columns(f"{move.visits:,}", mean, urgency),
            sentence=self._describe_move(path, move),
            moves=path,
            emphasis=EMPHASES.get(move.proven, "plain"),
            is_marked=path == self._path[: len(path)],
            notes=_visit_notes(self._tree(path)) if move.has_replies else {},
        )
        if path == self._path and self._stage != "overview":
            ending = self._playout.random_moves if self._stage == "simulate" else ()
            notes = {} if ending else row.notes
            row = row._replace(
                sentence=self._narrate(), moves=path + ending, notes=notes, is_current=True
            )
        if row.is_marked and path != self._path and self._stage != "overview":
            return row._replace(rows=self._rows(path))
        return row._replace(load_rows=lambda _: self._rows(path)) if move.has_replies else row

    def _mover(self, path: Moves) -> str:
        """Return the symbol of the side that makes a line's last move."""
        player = self._match.players[(self._match.ply + len(path) - 1) % 2]
        return self._symbols[player.mark == "O"]

    def _about(self, path: Moves) -> dict[str, str]:
        """Return the words for a line's last move, its side and the other side."""
        move = describe_move(self._match.game, path[-1])
        return {"move": move, "mark": self._mover(path), "other": self._mover(path[:-1])}

    def _describe_tree(self, moves: Sequence[TreeMove]) -> str:
        playout = self._playout
        if playout.is_last and (self._tree is playout.after or not playout.number):
            _, move, result = max((CHANCES[m.proven], m.move, m.proven) for m in moves if m.proven)
            return say(f"monte_carlo.over_{result}", **self._about((move,)))
        best = max(moves, key=lambda each: each.visits)
        if not best.visits:
            return say("monte_carlo.start")
        key = "monte_carlo.limit" if self._number == MAX_PLAYOUTS else "monte_carlo.favourite"
        if (total := sum(each.visits for each in moves)) == 1:
            key = "monte_carlo.first_playout"
        return say(key, visits=f"{best.visits:,}", total=f"{total:,}", **self._about((best.move,)))

    def _describe_move(self, path: Moves, move: TreeMove) -> str:
        about = self._about(path)
        if move.proven:
            return say(f"monte_carlo.proven_{move.proven}", **about)
        if move.urgency is None:
            return say("monte_carlo.outdone", **about)
        parts = move.urgency, move.mean, move.bonus, move.urgency - move.mean - move.bonus
        urgency, mean, bonus, guess = map(_signed, parts)
        return say(
            "monte_carlo.move_about", urgency=urgency, mean=mean, bonus=bonus, guess=guess, **about
        )

    def _narrate(self) -> str:
        """Say what has just happened in the playout."""
        playout, about = self._playout, self._about(self._path)
        if self._stage == "select":
            return say("monte_carlo.select", **about)
        if self._stage == "expand":
            if not (count := len(playout.grown(playout.chosen))):
                return say("monte_carlo.not_expanded")
            has_grown = playout.path != playout.chosen
            key = "monte_carlo.expand" if has_grown else "monte_carlo.expand_proves"
            return say(key, count=count, **about)
        if self._stage == "simulate":
            result = say(f"monte_carlo.game_{playout.result}", **about)
            key = "monte_carlo.simulate" if playout.random_moves else "monte_carlo.not_simulated"
            return say(key, result=result)
        key = "monte_carlo.back_up" if playout.random_moves else "monte_carlo.back_up_proven"
        return say(key, score=_signed(playout.score), **about)


def _visit_notes(moves: Sequence[TreeMove]) -> dict[Move, tuple[str, float]]:
    """Give each move that has been tried its visits, and their share of the most."""
    most = max((each.visits for each in moves), default=0)
    return {each.move: (str(each.visits), each.visits / most) for each in moves if each.visits}


def _signed(number: float) -> str:
    return f"{number:+z.2f}".replace("-", "−")


def _columns(visits: str, mean: str, urgency: str) -> str:
    return f"{visits:>7} {mean:>6} {urgency:>8}"
