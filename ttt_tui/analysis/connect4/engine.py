"""Runs the compiled Connect 4 search from Python, in short slices so that it can be stopped."""

from threading import Event, local

from ttt_tui.analysis.connect4.book import NO_BOOK, open_book
from ttt_tui.analysis.connect4.narrowing import narrow
from ttt_tui.analysis.connect4.openings import OPENING_PLY, stored_score
from ttt_tui.analysis.connect4.scores import LIMIT, on_search_scale, on_solver_scale
from ttt_tui.analysis.connect4.search import new_stack
from ttt_tui.analysis.connect4.table import new_table
from ttt_tui.analysis.search import final_score
from ttt_tui.compiled.jit import compiled
from ttt_tui.errors import Stopped
from ttt_tui.games.connect4 import Connect4

_narrow = compiled(narrow, new_stack(), new_table(), NO_BOOK, 0, 0, 0, 0, 0, 0)


class _PerThread(local):
    """A stack for each thread, as making one takes longer than solving most late positions."""

    def __init__(self) -> None:
        self.stack = new_stack()


class Connect4Solver:
    """Scores positions exactly. Any number of threads may share one, with its table and book."""

    def __init__(self, *, use_book: bool = True, use_openings: bool = True) -> None:
        self._table, self._per_thread = new_table(), _PerThread()
        self._book = open_book() if use_book else NO_BOOK
        self._use_openings = use_book and use_openings

    def forget(self) -> None:
        """Empty the table, so that a measurement owes nothing to the one before."""
        self._table.fill(0)

    def score(self, position: Connect4, stop: Event, at_least: int | None = None) -> int:
        """Score a position for the side to move, on the scale of analysis/search.py.

        If it is known to score `at_least` so much, the result only tells whether it scores more.
        """
        mover, waiter, root, outcome = position
        if outcome:
            return final_score(position, outcome)
        if root <= OPENING_PLY and self._use_openings:
            return stored_score(position)
        stack, table, book = self._per_thread.stack, self._table, self._book
        ply, low, high = root, -LIMIT, LIMIT
        if at_least is not None:
            low = on_solver_scale(at_least)
            high = low + 1
        while low < high:
            if stop.is_set():
                raise Stopped
            ply, low, high = _narrow(stack, table, book, mover, waiter, root, ply, low, high)
        return on_search_scale(low, root)


SOLVER = Connect4Solver()
