"""Opponents for the commands, with the learners' stored memories."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from ttt_tui.learning.matchbox import LEARNERS, Memory
from ttt_tui.opponents.registry import Opponent, check_opponent, make_opponent
from ttt_tui.rules import Game
from ttt_tui.storage import FILE


@contextmanager
def kept(memory: Memory, *, reset: bool = False) -> Iterator[Callable[[], None]]:
    """Load a blank memory, and give a function that saves it. It is saved on leaving too."""
    from ttt_tui.cli.stored import own_database
    from ttt_tui.storage.learners import Notebook

    notebook = Notebook(memory)
    with own_database() as database:
        notebook.sync(database, reset_first=reset)
        yield partial(notebook.sync, database)
        notebook.sync(database)


def stored_opponent(game: Game, name: str) -> Opponent:
    """Any opponent. A learner plays as it was last saved, and learns nothing."""
    if (name := check_opponent(game, name)) not in LEARNERS:
        return make_opponent(game, name)
    from ttt_tui.files import data_path

    memory = Memory(name)
    with kept(memory) if data_path(FILE).exists() else nullcontext():
        return memory.choose
