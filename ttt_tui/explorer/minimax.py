"""Puts the steps of a minimax search into rows and sentences that can be read aloud.

As in a textbook, every score is for MAX, who moves at the root. The search's own scores are for
the side to move, and count from the game's first move.
"""

from collections.abc import Collection, MutableMapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from threading import Event

from ttt_tui.analysis.search import INFINITY, WIN, is_decided
from ttt_tui.coach.words import describe_move, list_moves, sentence
from ttt_tui.explorer import Emphasis, SearchView, TreeRow
from ttt_tui.explorer.recording import Branching, Node, chosen_line, explore
from ttt_tui.explorer.stepping import STRIDES, Frame, Step
from ttt_tui.rules import Game, Moves, Position, name_of
from ttt_tui.text import say

NodeCounts = MutableMapping[tuple[Node, bool], int]
"""The sizes of earlier searches, by their root and by whether they pruned."""
SKIPPED = "✂"


@dataclass(frozen=True)
class MinimaxStep:
    """One step of a minimax search, as the explorer shows it."""

    game: Game
    step: Step
    final_summary: str

    @classmethod
    def finished(
        cls, game: Game, root: Node, prune: bool, counts: NodeCounts, stop: Event
    ) -> "MinimaxStep":
        """Search, and return the last step. It compares the counts with and without pruning."""
        top = explore(game, root, prune, stop)
        counts[root, prune] = top.node.size
        line = list_moves(*chosen_line(game, top, stop)) or "–"
        if (root, not prune) in counts:
            on, off = f"{counts[root, True]:,}", f"{counts[root, False]:,}"
            size = say("explorer.count_both", on=on, off=off)
        else:
            key = "explorer.count_on" if prune else "explorer.count_off"
            size = say(key, count=f"{top.node.size:,}")
        return cls(game, Step.last(top), f"{say('explorer.line', moves=line)}  {size}")

    @property
    def strides(self) -> Collection[str]:
        return ("next",) if self.step.happening == "done" else STRIDES

    def advance(self, stride: str, stop: Event) -> "MinimaxStep":
        """Go on or, from the finished search, start again."""
        if self.step.happening == "done":
            return replace(self, step=Step.first(self.step.root))
        return replace(self, step=STRIDES[stride](self.game, self.step, stop))

    def view(self, stop: Event) -> SearchView:
        so_far = say("explorer.stepping", count=f"{self.step.visited:,}")
        summary = self.final_summary if self.step.happening == "done" else so_far
        return SearchView(self._stack_row(self.step.stack, ()), say("minimax.nodes"), summary)

    @property
    def _words(self) -> "MinimaxWords":
        return MinimaxWords(self.game, self.step.root.node.position)

    def _stack_row(self, stack: Sequence[Frame], moves: Moves) -> TreeRow:
        """Return the row of a node that is on the call stack, with the rest of it beneath."""
        frame, *below = stack
        happening, branching = self.step.happening, frame.branching
        is_done = happening == "done"
        row = self._finished_row(branching.node, moves, is_marked=is_done)
        if not (is_done or branching.node.is_leaf):
            label, about = self._words.label_open(frame), self._words.describe_open(frame)
            row = TreeRow(row.name, label, "", about, moves, "bounds")
        rows = self._move_rows(branching, moves, is_done)[: frame.answered]
        if below and frame.next_move is not None:
            return row._replace(rows=[*rows, self._stack_row(below, (*moves, frame.next_move))])
        if happening in {"cut", "done"}:
            rows += self._cut_rows(branching, moves)
        row = row._replace(rows=rows, load_rows=None)
        # A score that comes back, or a cut-off, is told at the newest row.
        current = rows[-1] if happening in {"back", "cut"} else row
        current = current._replace(sentence=self._words.narrate(self.step), is_current=True)
        return row._replace(rows=[*rows[:-1], current]) if happening in {"back", "cut"} else current

    def _finished_row(self, node: Node, moves: Moves, is_marked: bool) -> TreeRow:
        words = self._words
        emphasis: Emphasis = "plain"
        if is_decided(score := words.for_max(node, node.score)):
            emphasis = "win" if score > 0 else "loss"
        return TreeRow(
            name=name_of(*moves[-1:]) or say("explorer.root"),
            label=words.label(node),
            figures=f"{node.size:,}",
            sentence=words.describe(node),
            moves=moves,
            emphasis=emphasis,
            is_marked=is_marked,
            load_rows=None if node.is_leaf else partial(self._load_rows, node, moves, is_marked),
        )

    def _load_rows(self, node: Node, moves: Moves, is_marked: bool, stop: Event) -> list[TreeRow]:
        branching = explore(self.game, node, self.step.root.pruned, stop)
        return self._move_rows(branching, moves, is_marked) + self._cut_rows(branching, moves)

    def _move_rows(self, branching: Branching, moves: Moves, is_marked: bool) -> list[TreeRow]:
        return [
            self._finished_row(node, (*moves, move), is_marked and move == branching.choice)
            for move, node in branching.searched.items()
        ]

    def _cut_rows(self, branching: Branching, moves: Moves) -> list[TreeRow]:
        """Return the moves that were never tried. The board marks them, and does not play them."""
        notes = dict.fromkeys(branching.cut, (SKIPPED, 0.0))
        label = f"{SKIPPED} {say('minimax.skipped')}"
        about = self._words.describe_cut(branching.node)
        return [
            TreeRow(name_of(move), label, "", about, moves, "skipped", notes=notes)
            for move in branching.cut
        ]


@dataclass(frozen=True)
class MinimaxWords:
    """Words the scores and the events of a search of `root`."""

    game: Game
    root: Position

    def for_max(self, node: Node, score: int) -> int:
        return score if self._is_max(node) else -score

    def label(self, node: Node) -> str:
        """Return a finished node's chooser and score, such as "MIN ≤ win in 3"."""
        sign = {None: "=", True: "≥", False: "≤"}[self._may_be_higher(node)]
        return f"{self._sides(node)['side']} {sign} {self._short(node, node.score)}"

    def label_open(self, frame: Frame) -> str:
        """Return an open node's chooser, with its α and β or else with its best score so far."""
        node = frame.branching.node
        side = self._sides(node)["side"]
        if not frame.branching.pruned:
            if not frame.scores:
                return side
            return f"{side} {say('minimax.so_far', score=self._short(node, max(frame.scores)))}"
        own, other = self._short(node, frame.alpha), self._short(node, node.beta)
        alpha, beta = (own, other) if self._is_max(node) else (other, own)
        return f"{side} {say('explorer.bounds', alpha=alpha, beta=beta)}"

    def describe(self, node: Node) -> str:
        """Say what the search found at a node."""
        if outcome := node.position.outcome:
            if outcome.winner is None:
                return say("minimax.drawn")
            return say("minimax.won", side=_side(outcome.winner is self.root.turn))
        if node.is_leaf:
            return say("minimax.guessed", score=self._long(node, node.score))
        return say("minimax.searched", score=self._result(node), **self._sides(node))

    def describe_open(self, frame: Frame) -> str:
        """Say what each side is sure of, at a node that is still being searched."""
        node = frame.branching.node
        sides = self._sides(node)
        best = max([frame.alpha, *frame.scores])  # Without pruning, alpha never rises.
        sure = [
            say("minimax.sure_of", side=side, score=self._long(node, bound))
            for side, bound in ((sides["side"], best), (sides["other"], node.beta))
            if abs(bound) != INFINITY
        ]
        return " ".join([say("minimax.choosing", **sides), *sure])

    def describe_cut(self, node: Node) -> str:
        """Say why the other moves of a node are never tried."""
        sides = self._sides(node)
        if not is_decided(node.score):
            here = say("minimax.cut_score", score=self._long(node, node.score), **sides)
        else:
            key = "minimax.cut_win" if node.score > 0 else "minimax.cut_loss"
            here = say(key, count=self._moves_to(node.score), **sides)
        # With a second win in the sentence, both sides would seem to be winning.
        bound = "" if is_decided(node.beta) else f" ({self._long(node, node.beta)})"
        key = "minimax.cut_better" if node.score > node.beta else "minimax.cut_equal"
        return f"{here} {say(key, bound=bound, **sides)} {say('minimax.cut')}"

    def narrate(self, step: Step) -> str:
        """Say what has just happened."""
        *above, frame = step.stack
        branching, node = frame.branching, frame.branching.node
        if step.happening == "cut":
            return self.describe_cut(node)
        if step.happening == "back":
            return self._narrate_answer(frame)
        if step.happening == "done" and branching.searched:
            move = describe_move(self.game, branching.choice)
            return say("minimax.done", move=move, score=self._result(node))
        if not above or (tried := above[-1].next_move) is None:
            return self.describe(node) if node.is_leaf else say("minimax.start")
        sides = self._sides(above[-1].branching.node)
        then = self.describe(node) if node.is_leaf else say("minimax.replies", **sides)
        return f"{say('minimax.tries', move=describe_move(self.game, tried), **sides)} {then}"

    def _narrate_answer(self, frame: Frame) -> str:
        node, (*earlier, score) = frame.branching.node, frame.scores
        before = frame._replace(answered=frame.answered - 1)
        move, child = list(frame.branching.searched.items())[before.answered]
        if frame.alpha > before.alpha:
            key = "minimax.raises" if self._is_max(node) else "minimax.lowers"
        else:
            key = "minimax.best" if score > max(earlier, default=-INFINITY) else "minimax.no_better"
        move_words = describe_move(self.game, move)
        return sentence(key, move=move_words, score=self._result(child), **self._sides(node))

    def _is_max(self, node: Node) -> bool:
        return node.position.turn is self.root.turn

    def _sides(self, node: Node) -> dict[str, str]:
        return {"side": _side(self._is_max(node)), "other": _side(not self._is_max(node))}

    def _may_be_higher(self, node: Node) -> bool | None:
        """Return None for an exact score. One outside its node's bounds is only a bound itself."""
        if node.is_leaf or node.alpha < node.score < node.beta:
            return None
        return (node.score >= node.beta) == self._is_max(node)

    def _result(self, node: Node) -> str:
        score, higher = self._long(node, node.score), self._may_be_higher(node)
        return (
            score if higher is None else say("minimax.or_better", score=score, side=_side(higher))
        )

    def _short(self, node: Node, score: int) -> str:
        """Write a score for a row: "win in 3", "loss in 2", or a number between −1 and +1."""
        value = self.for_max(node, score)
        sign = "+" if value > 0 else "−"
        if abs(value) == INFINITY:
            return f"{sign}∞"
        if is_decided(value):
            return say(
                "minimax.win_in" if value > 0 else "minimax.loss_in", moves=self._moves_to(value)
            )
        return f"{sign}{abs(value) / WIN:.3f}" if value else "0"

    def _long(self, node: Node, score: int) -> str:
        """Write a score for a sentence: "a win for MIN in 2 moves", or "a score of 0"."""
        if not is_decided(value := self.for_max(node, score)):
            return say("minimax.score", number=self._short(node, score))
        count, winner = self._moves_to(value), _side(value > 0)
        moves = say("minimax.one_move" if count == 1 else "minimax.moves", count=count)
        return say("minimax.win", side=winner, moves=moves)

    def _moves_to(self, decided: int) -> int:
        """Return how many moves the winner makes, from the root."""
        return (WIN - abs(decided) - self.root.ply + 1) // 2


def _side(is_max: bool) -> str:
    return say("explorer.max" if is_max else "explorer.min")
