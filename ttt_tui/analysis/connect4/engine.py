"""Exact scores, found by asking the compiled search a series of yes-or-no questions."""

from threading import Event

from ttt_tui.analysis.connect4.book import BOOK_PLY, NO_BOOK, open_book
from ttt_tui.analysis.connect4.scores import LIMIT, UNKNOWN, on_search_scale, win_on
from ttt_tui.analysis.connect4.search import Line, new_line, search
from ttt_tui.analysis.connect4.table import new_table
from ttt_tui.compiled.jit import compiled
from ttt_tui.errors import Stopped
from ttt_tui.games.connect4 import Connect4
from ttt_tui.rules import Move

QUICK_WIN_PLIES = 13
"""How far ahead to look for a quick win before asking who wins at all."""

_search = compiled(search, new_line(), new_table(), NO_BOOK, 0, 0, 0, 0, 0)


class Engine:
    """A table and a book, which any number of threads may use at once."""

    def __init__(self, *, use_book: bool = True) -> None:
        self._table = new_table()
        self._book = open_book() if use_book else NO_BOOK

    def forget(self) -> None:
        """Empty the table, so that a measurement owes nothing to the one before."""
        self._table.fill(0)

    def score_moves(self, position: Connect4, stop: Event) -> dict[Move, int]:
        """Score each legal move on the scale of analysis/search.py."""
        return {
            move: on_search_scale(-self.solve(position.after(move), stop), position.ply)
            for move in position.legal_moves()
        }

    def solve(self, position: Connect4, stop: Event) -> int:
        """Score a position for the side to move, on the scale of scores.py."""
        if position.outcome:
            return 0 if position.outcome.winner is None else -win_on(position.ply)
        line = new_line()
        low, high = -LIMIT, LIMIT
        first_targets = self._quick_targets(position.ply)
        while low < high:
            if first_targets and low < first_targets[-1] <= high:
                target = first_targets.pop()
            else:  # Ask about a draw, and from then on about the bound nearest to it.
                target = min(max(low + 1, 0), high)
            bound = self._probe(position, target, line, stop)
            low, high = (bound, high) if bound >= target else (low, bound)
        return low

    def _quick_targets(self, ply: int) -> list[int]:
        """Targets that reveal a quick loss or win. They are cheap, as the search ends early."""
        horizon = ply + QUICK_WIN_PLIES
        if win_on(horizon) <= 2 or (ply <= BOOK_PLY and len(self._book)):
            return []  # The end of the game, or the book, is about as near.
        return [1 - win_on(horizon + 1), win_on(horizon)]

    def _probe(self, position: Connect4, target: int, line: Line, stop: Event) -> int:
        mover, waiter, root, _ = position
        bound, ply = UNKNOWN, root
        while bound == UNKNOWN:
            if stop.is_set():
                raise Stopped
            bound, ply = _search(line, self._table, self._book, mover, waiter, target, root, ply)
        return bound
