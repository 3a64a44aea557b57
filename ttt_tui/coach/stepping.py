"""Steps through the real search, in the order in which it happened.

A step is the call stack at one moment. Every bound and score in it was recorded by `explore`, so
going back is only a matter of keeping the earlier steps.
"""

from threading import Event
from typing import Literal, NamedTuple

from ttt_tui.coach.explorer import Level, Node, explore
from ttt_tui.rules import Game, Move

Happening = Literal["enter", "back", "cut", "done"]
"""A node is entered, a score comes back to it, its other moves are cut off, or all is over."""


class Frame(NamedTuple):
    """A node that is being searched."""

    level: Level
    answered: int = 0
    """How many of its moves have their score."""

    @property
    def scores(self) -> list[int]:
        return [-child.score for child in self.level.searched.values()][: self.answered]

    @property
    def next_move(self) -> Move | None:
        """The move that is searched next or, in a frame further up the stack, right now."""
        return next(iter(list(self.level.searched)[self.answered :]), None)

    @property
    def alpha(self) -> int:
        """What the side to move here is sure of by now."""
        return max([self.level.node.alpha, *(self.scores if self.level.pruned else ())])

    def one_on(self) -> "Frame":
        return self._replace(answered=self.answered + 1)


class Step(NamedTuple):
    """What has just happened, at the last node of the stack."""

    happening: Happening
    stack: tuple[Frame, ...]

    @classmethod
    def first(cls, root: Level) -> "Step":
        return cls("enter", (Frame(root),))

    @classmethod
    def last(cls, root: Level) -> "Step":
        return cls("done", (Frame(root, len(root.searched)),))

    @property
    def root(self) -> Level:
        return self.stack[0].level

    @property
    def visited(self) -> int:
        """The nodes entered so far."""
        finished: list[Node] = []
        for frame in self.stack:
            finished += list(frame.level.searched.values())[: frame.answered]
        return len(self.stack) + sum(node.size for node in finished)


def by_node(game: Game, step: Step, stop: Event) -> Step:
    """The very next thing that the search does."""
    *above, frame = step.stack
    level = frame.level
    if frame.next_move is not None:
        child = explore(game, level.searched[frame.next_move], level.pruned, stop)
        return Step("enter", (*step.stack, Frame(child)))
    if level.cut and step.happening == "back":
        return Step("cut", step.stack)
    if above:
        return Step("back", (*above[:-1], above[-1].one_on()))
    return Step.last(level)


def by_move(game: Game, step: Step, stop: Event) -> Step:
    """The next move of this node with all that lies beneath it, as one step."""
    *above, frame = step.stack
    if frame.next_move is None:
        return by_node(game, step, stop)
    return Step("back", (*above, frame.one_on()))


def by_cut(game: Game, step: Step, stop: Event) -> Step:
    """The next cut-off, or the end if there is none."""
    if not step.root.pruned:
        return to_end(game, step, stop)
    step = by_node(game, step, stop)
    while step.happening not in {"cut", "done"}:
        step = by_node(game, step, stop)
    return step


def to_end(game: Game, step: Step, stop: Event) -> Step:
    return Step.last(step.root)
