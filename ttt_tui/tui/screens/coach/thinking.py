"""How the coach's screens wait for an engine."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from threading import Event

from ttt_tui.analysis.analyser import sharpen
from ttt_tui.analysis.values import Analysis
from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.text import explain
from ttt_tui.tui.screens.board_page import BoardPage


@contextmanager
def engine_at_work(page: BoardPage) -> Iterator[None]:
    """The page says that an engine is loading or, in its status line, why the work failed."""
    page.load_engine(page.match.game)
    try:
        yield
    except TttError as error:
        page.advise("coach", None)
        page.status.report(explain(error))


async def sharpening(match: Match, playouts: int) -> AsyncIterator[Analysis]:
    """Ever better analyses, each made on a thread. Cancelling the wait stops the search."""
    stop = Event()
    analyses = sharpen(match.game, match.position, stop, playouts)
    try:
        while analysis := await asyncio.to_thread(next, analyses, None):
            yield analysis
    finally:
        stop.set()
