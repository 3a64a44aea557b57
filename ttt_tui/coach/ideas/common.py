"""Detects the ideas that several games share. Each game lists the ones that it has."""

from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.ideas.finding import Finding
from ttt_tui.threats import loses_at_once, winning_moves


def win(ending: Ending) -> Finding | None:
    """Detect a move that ends the game."""
    if not (ending.end.outcome and len(ending.line) == 1):
        return None
    return ending.found(ending.start.cell_for(ending.line[0]))._replace(line=())


def block(ending: Ending) -> Finding | None:
    """Detect a threat that can be blocked, and that is still open after one move or none."""
    start = ending.start
    if start.turn is not ending.winner and len(ending.line) <= 1:
        match winning_moves(start, ending.winner):
            case [move] if not loses_at_once(start, move):
                cell = start.cell_for(move)
                return ending.found(cell) if cell in ending.playable_threats else None
    return None


def double_threat(ending: Ending) -> Finding | None:
    """Detect two threats that can both be played next."""
    cells = ending.playable_threats
    return ending.found(*cells[:2]) if ending.is_cornered and len(cells) > 1 else None
