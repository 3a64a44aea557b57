"""Steps through the real minimax search, in the order in which it happened.

A step is the call stack at one moment. Every bound and score in it was recorded by `explore`, so
going back is only a matter of keeping the earlier steps.
"""

from collections.abc import Callable
from threading import Event
from typing import Literal, NamedTuple

from ttt_tui.explorer.recording import Branching, Node, explore
from ttt_tui.rules import Game, Move

Happening = Literal["enter", "back", "cut", "done"]
"""A node is entered, a score comes back to it, its other moves are cut off, or all is over."""


class Frame(NamedTuple):
    """A node that is being searched."""

    branching: Branching
    answered: int = 0
    """How many of its moves have their score."""

    @property
    def scores(self) -> list[int]:
        return [-child.score for child in self.branching.searched.values()][: self.answered]

    @property
    def next_move(self) -> Move | None:
        """The move that is searched next or, in a frame further up the stack, right now."""
        return next(iter(list(self.branching.searched)[self.answered :]), None)

    @property
    def alpha(self) -> int:
        """What the side to move here is sure of by now."""
        return max([self.branching.node.alpha, *(self.scores if self.branching.pruned else ())])

    def with_one_more_answer(self) -> "Frame":
        return self._replace(answered=self.answered + 1)


class Step(NamedTuple):
    """What has just happened, at the last node of the stack."""

    happening: Happening
    stack: tuple[Frame, ...]

    @classmethod
    def first(cls, root: Branching) -> "Step":
        return cls("enter", (Frame(root),))

    @classmethod
    def last(cls, root: Branching) -> "Step":
        return cls("done", (Frame(root, len(root.searched)),))

    @property
    def root(self) -> Branching:
        return self.stack[0].branching

    @property
    def visited(self) -> int:
        """The nodes entered so far."""
        finished: list[Node] = []
        for frame in self.stack:
            finished += list(frame.branching.searched.values())[: frame.answered]
        return len(self.stack) + sum(node.size for node in finished)


def by_node(game: Game, step: Step, stop: Event) -> Step:
    """Go on to the very next thing that the search does."""
    *above, frame = step.stack
    branching = frame.branching
    if frame.next_move is not None:
        child = explore(game, branching.searched[frame.next_move], branching.pruned, stop)
        return Step("enter", (*step.stack, Frame(child)))
    if branching.cut and step.happening == "back":
        return Step("cut", step.stack)
    if above:
        return Step("back", (*above[:-1], above[-1].with_one_more_answer()))
    return Step.last(branching)


def by_move(game: Game, step: Step, stop: Event) -> Step:
    """Go through the next move of this node, with all that lies beneath it, as one step."""
    *above, frame = step.stack
    if frame.next_move is None:
        return by_node(game, step, stop)
    return Step("back", (*above, frame.with_one_more_answer()))


def by_cut(game: Game, step: Step, stop: Event) -> Step:
    """Go on to the next cut-off, or to the end if there is none."""
    if not step.root.pruned:
        return to_end(game, step, stop)
    step = by_node(game, step, stop)
    while step.happening not in {"cut", "done"}:
        step = by_node(game, step, stop)
    return step


def to_end(game: Game, step: Step, stop: Event) -> Step:
    return Step.last(step.root)


STRIDES: dict[str, Callable[[Game, Step, Event], Step]] = {
    "next": by_node,
    "move": by_move,
    "cut": by_cut,
    "all": to_end,
}
