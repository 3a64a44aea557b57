"""Exact scores, found by asking the compiled search a series of yes-or-no questions."""

from threading import Event

from numba import int64, typeof

from ttt_tui.analysis.connect4.book import NO_BOOK, open_book
from ttt_tui.analysis.connect4.compiler import compiled
from ttt_tui.analysis.connect4.scores import LIMIT, UNKNOWN, on_search_scale, win_on
from ttt_tui.analysis.connect4.search import new_line, search
from ttt_tui.analysis.connect4.table import new_table
from ttt_tui.errors import Stopped
from ttt_tui.games.connect4 import Connect4
from ttt_tui.rules import Move

_search = compiled(
    search, (typeof(new_line()), int64[::1], typeof(NO_BOOK), int64, int64, int64, int64, int64)
)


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
        mover, waiter, root, outcome = position
        if outcome:
            return 0 if outcome.winner is None else -win_on(root)
        line = new_line()
        low, high, bound = -LIMIT, LIMIT, 0
        while low < high:
            target = max(bound, low + 1)
            bound, ply = UNKNOWN, root
            while bound == UNKNOWN:
                if stop.is_set():
                    raise Stopped
                bound, ply = _search(
                    line, self._table, self._book, mover, waiter, target, root, ply
                )
            low, high = (bound, high) if bound >= target else (low, bound)
        return bound
