"""Gives exact scores for Connect 4; docs/programmers/solver.md explains the method.

The analyser calls only this module, which is quick to import. The rest needs numba.
"""

from threading import Event
from typing import TYPE_CHECKING, cast

from ttt_tui.analysis.connect4.openings import OPENING_PLY, stored_score
from ttt_tui.compiled.loader import Loader
from ttt_tui.games.connect4 import Connect4
from ttt_tui.rules import Move, Position

if TYPE_CHECKING:
    from ttt_tui.analysis.connect4.engine import Connect4Solver

_loader: "Loader[Connect4Solver]" = Loader(f"{__name__}.engine:SOLVER")
prepare, is_ready = _loader.prepare, _loader.is_ready


def score_moves(position: Position, stop: Event) -> dict[Move, int]:
    """Score each legal move on the search's scale. Past the opening, first wait until ready."""
    children = {move: cast(Connect4, position).after(move) for move in position.legal_moves()}
    if position.ply < OPENING_PLY:
        return {move: -stored_score(child) for move, child in children.items()}
    engine = _loader.get(stop)
    return {move: -engine.score(child, stop) for move, child in children.items()}


def moves_scoring(position: Position, score: int, stop: Event) -> list[Move]:
    """Return the best moves of a position whose score is known, without scoring the others."""
    engine, parent = _loader.get(stop), cast(Connect4, position)
    moves = parent.legal_moves()
    return [move for move in moves if engine.score(parent.after(move), stop, -score) == -score]
