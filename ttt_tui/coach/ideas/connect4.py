"""Detects the ideas of Connect 4."""

from ttt_tui.coach.ideas.common import block, double_threat, win
from ttt_tui.coach.ideas.evidence import Comparison, Ending
from ttt_tui.coach.ideas.finding import Finding
from ttt_tui.rules import Cell, Game, Position, Side
from ttt_tui.threats import parity_of, rows_of, winning_cells

CHAIN_BLOCKS = 2
"""After so many forced blocks in a row, the chain is the idea, and not the threats that end it."""
OPENING_PLIES = 6
"""For so long the centre column is a reason in itself."""


def under_threat(ending: Ending) -> Finding | None:
    """Detect a disc on top of which the other side wins."""
    if len(ending.line) != 1 or ending.start.turn is ending.winner:
        return None
    above = ending.start.cell_for(ending.line[0]) - ending.game.columns
    return ending.found(above) if above in ending.playable_threats else None


def open_two(ending: Ending) -> Finding | None:
    """Detect three on the floor, with a threat at each end."""
    if not (finding := double_threat(ending)):
        return None
    (left, right), game = finding.cells, ending.game
    is_one_row = right - left == game.line and game.shape.row_of(left) == 1
    return (
        finding if is_one_row and {*ending.end.cells[left + 1 : right]} == {ending.winner} else None
    )


def forcing_chain(ending: Ending) -> Finding | None:
    """Detect a double threat that follows one forced block after another."""
    return double_threat(ending) if len(ending.blocks) >= CHAIN_BLOCKS else None


def stacked_threats(ending: Ending) -> Finding | None:
    """Detect a threat whose block is no help, because a second one lies above it."""
    match ending.playable_threats:
        case [lower] if ending.is_cornered:
            return ending.first_seen(lower, lower - ending.game.columns)
    return None


def odd_even(ending: Ending) -> Finding | None:
    """Detect a loser who must play under a threat on one of the winner's own rows."""
    cells = [c for c in ending.uncovered_threats if _is_on_own_row(ending.game, c, ending.winner)]
    return _oldest_threat(ending, cells)


def spare_moves(ending: Ending) -> Finding | None:
    """Detect a loser who must play under a threat, whichever its row."""
    return _oldest_threat(ending, ending.uncovered_threats)


def _oldest_threat(ending: Ending, cells: list[Cell]) -> Finding | None:
    return min(map(ending.first_seen, cells), key=lambda each: len(each.line), default=None)


def wasted_threat(pair: Comparison) -> Finding | None:
    """Detect a disc under the mover's own threat, which the other side can then block."""
    better, worse = (
        pair.position.cell_for(m) - pair.game.columns for m in (pair.better, pair.worse)
    )
    threats = pair.position.threats(pair.mover)
    if worse in threats and better not in threats:
        return pair.found(pair.mover.other, (pair.worse,), pair.worse)
    return None


def waiting_threat(pair: Comparison) -> Finding | None:
    """Detect a threat on a side's own rows that cannot be blocked yet, which one move decides."""
    mover, rival, worse = pair.mover, pair.mover.other, pair.after(pair.worse)
    if made := _waiting(pair.game, pair.after(pair.better), mover) - worse.threats(mover):
        return Finding(mover, pair.position, (pair.better,), (min(made),))
    better = pair.after(pair.better)
    anyway = better.threats(rival).union(
        *(better.after(m).threats(rival) for m in better.legal_moves())
    )
    for reply in worse.legal_moves():
        made = _waiting(pair.game, worse.after(reply), rival) - anyway
        if made and reply in pair.best_moves_after((pair.worse,)):
            return Finding(rival, pair.position, (pair.worse, reply), (min(made),))
    return None


def _waiting(game: Game, position: Position, side: Side) -> set[Cell]:
    """Return a side's threats on its own rows that have a gap beneath them."""
    out_of_reach = position.threats(side).difference(winning_cells(position, side))
    return {cell for cell in out_of_reach if _is_on_own_row(game, cell, side)}


def _is_on_own_row(game: Game, cell: Cell, side: Side) -> bool:
    return parity_of(game.shape.row_of(cell) or 0) == rows_of(side)


def centre_column(pair: Comparison) -> Finding | None:
    """Detect an opening in which the centre is the better move."""
    if pair.position.ply < OPENING_PLIES and pair.better == pair.game.columns // 2:
        return pair.found(pair.mover, (), pair.better)._replace(is_rule_of_thumb=True)
    return None


ENDINGS = (
    win,
    block,
    under_threat,
    open_two,
    forcing_chain,
    double_threat,
    stacked_threats,
    odd_even,
    spare_moves,
)
COMPARISONS = (wasted_threat, waiting_threat, centre_column)
