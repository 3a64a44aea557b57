"""The analysis board's tree of variations."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttt_tui.match import MARKS, Mark, Match, Player, now
from ttt_tui.rules import Game, Move, Position

Moves = tuple[Move, ...]
"""The moves from the empty board."""


class Branch(NamedTuple):
    moves: Moves
    fork: int
    """How many of them it shares with the line from which it parts."""


def between_marks(
    game: Game, moves: Moves, symbols: Sequence[str] = MARKS, first: Mark = "X"
) -> Match:
    """Moves that are nobody's game, as a match between players called by their symbols."""
    game.position_after(moves)
    x, o = Player(symbols[0], "X"), Player(symbols[1], "O")
    return Match(game, (x, o) if first == "X" else (o, x), moves, (now(),) * len(moves))


class Variations:
    """Every line that has been played, and a place among them. Going back forgets nothing."""

    def __init__(self, game: Game, moves: Moves = ()) -> None:
        self.game = game
        self.line: Moves = ()
        self._replies: dict[Moves, list[Move]] = {}
        """In the order first played, so the first is the main line."""
        self._last_taken: dict[Moves, Move] = {}
        self.go_to(moves)

    @property
    def position(self) -> Position:
        return self.game.position_after(self.line)

    @property
    def whole_line(self) -> Moves:
        """The line so far, and on to its end by the branches last taken."""
        line = self.line
        while line in self._last_taken:
            line = (*line, self._last_taken[line])
        return line

    @property
    def branches(self) -> tuple[Branch, ...]:
        """Every line to its end, the main line first."""
        return tuple(self._branches((), 0))

    def replies(self, line: Moves) -> tuple[Move, ...]:
        return tuple(self._replies.get(line, ()))

    def go_to(self, line: Moves) -> None:
        """Stand at the end of any legal line. The part of it that is new becomes a branch."""
        self.game.position_after(line)
        for ply, move in enumerate(line):
            if move not in (replies := self._replies.setdefault(line[:ply], [])):
                replies.append(move)
            self._last_taken[line[:ply]] = move
        self.line = line

    def play(self, move: Move) -> None:
        self.go_to((*self.line, move))

    def step(self, plies: int) -> None:
        """Go forward or back along the line, stopping at its ends."""
        self.line = self.whole_line[: max(len(self.line) + plies, 0)]

    def switch(self) -> None:
        """Take the next branch at the nearest fork, here or before."""
        for ply in reversed(range(len(self.line))):
            fork = self.line[:ply]
            if len(replies := self.replies(fork)) > 1:
                following = replies.index(self.line[ply]) + 1
                self.go_to((*fork, replies[following % len(replies)]))
                return

    def delete(self) -> None:
        """Forget the last move and all that follows it."""
        if not (gone := self.line):
            return
        for table in (self._replies, self._last_taken):
            for line in [line for line in table if line[: len(gone)] == gone]:
                del table[line]
        self.line = fork = gone[:-1]
        self._replies[fork].remove(gone[-1])
        del self._last_taken[fork]
        if self._replies[fork]:
            self._last_taken[fork] = self._replies[fork][0]

    def _branches(self, line: Moves, fork: int) -> Iterator[Branch]:
        if not (replies := self.replies(line)):
            yield Branch(line, fork)
        for later, move in enumerate(replies):
            yield from self._branches((*line, move), len(line) if later else fork)
