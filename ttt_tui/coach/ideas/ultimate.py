"""Detects the ideas of Ultimate: winning, giving and choosing boards.

Those that compare two moves rest on estimates. Each looks for something that is true of one move
and not of the other. Where it speaks of a reply, that is the engine's own choice.
"""

from ttt_tui.coach.ideas.common import block, win
from ttt_tui.coach.ideas.evidence import Comparison, Ending
from ttt_tui.coach.ideas.finding import Finding
from ttt_tui.coach.ideas.small_boards import (
    boards_needed,
    lines_through,
    matters,
    prizes,
    sent_to,
    wins_board,
)
from ttt_tui.rules import CENTRE, SIDES, Move, Position, board_and_cell


def sends_to_win(ending: Ending) -> Finding | None:
    """Detect a move that lets the other side play where they win the game."""
    cells = ending.playable_threats
    return ending.found(cells[0]) if cells and ending.end.turn is ending.winner else None


def no_safe_cell(ending: Ending) -> Finding | None:
    """Detect a side whose every move does that."""
    return ending.found(*ending.uncovered_threats) if ending.is_cornered else None


def gives_board(pair: Comparison) -> Finding | None:
    """Detect a move that sends the other side to win a board that matters."""
    on_offer = prizes(pair.after(pair.worse))
    if sent_to(pair.position, pair.worse) is None or prizes(pair.after(pair.better)):
        return None
    if on_offer and (reply := pair.best_move_after((pair.worse,))) in on_offer:
        return pair.found(pair.mover.other, (pair.worse,), reply)
    return None


def free_choice(pair: Comparison) -> Finding | None:
    """Detect a move that lets the other side play in any board."""
    after_worse, after_better = (sent_to(pair.position, move) for move in (pair.worse, pair.better))
    if after_worse is None and after_better is not None:
        reply = pair.best_move_after((pair.worse,))
        return pair.found(pair.mover.other, (pair.worse,), reply)
    return None


def takes_board(pair: Comparison) -> Finding | None:
    """Detect a move that wins a board that matters."""
    on_offer = prizes(pair.position)
    if pair.better in on_offer and pair.worse not in on_offer:
        return pair.found(pair.mover, (), pair.better)
    return None


def sacrifice(pair: Comparison) -> Finding | None:
    """Detect a move that gives up a board, and gets one that matters in return."""
    offered = pair.after(pair.better)
    if not prizes(offered) or prizes(pair.after(pair.worse)):
        return None
    line = pair.better, pair.best_move_after((pair.better,))
    on_offer = prizes(pair.after(*line))
    if line[1] in prizes(offered) and on_offer and (gain := pair.best_move_after(line)) in on_offer:
        return pair.found(pair.mover, line, gain)
    return None


def guards_board(pair: Comparison) -> Finding | None:
    """Detect a move that fills the cell with which the other side would win a board."""
    position, rival = pair.position, pair.mover.other
    blocks, board = wins_board(position, rival, pair.better), board_and_cell(pair.better)[0]
    is_needed = lines_through(position, rival, board)
    others = (
        m for m in position.legal_moves() if m != pair.better and board_and_cell(m)[0] == board
    )
    can_still_win = any(wins_board(position, rival, move) for move in others)
    is_as_safe = wins_board(position, rival, pair.worse) or pair.worse in prizes(position)
    if blocks and is_needed and not (can_still_win or is_as_safe):
        return pair.found(pair.mover, (), pair.better)
    return None


def forbidden_cells(pair: Comparison) -> Finding | None:
    """Detect a side that is left with mostly cells that would give away a board."""
    if prizes(pair.after(pair.better)):  # The better move is itself such a cell.
        return None
    cells = _mostly_forbidden(pair.after(pair.better))
    if cells and not _mostly_forbidden(pair.after(pair.worse)):
        return pair.found(pair.mover, (pair.better,), *cells)
    worse, better = ((move, pair.best_move_after((move,))) for move in (pair.worse, pair.better))
    cells = _mostly_forbidden(pair.after(*worse))
    if cells and not _mostly_forbidden(pair.after(*better)):
        return pair.found(pair.mover.other, worse, *cells)
    return None


def _mostly_forbidden(position: Position) -> list[Move]:
    """Return the moves that let the other side win a board that matters, if most moves do."""
    moves = position.legal_moves()
    forbidden = [move for move in moves if prizes(position.after(move))]
    return forbidden if 2 * len(forbidden) > len(moves) else []


def worthless_board(pair: Comparison) -> Finding | None:
    """Detect a move that sends the other side to a board that lies on no open line."""

    def is_harmless(move: Move) -> bool:
        board = sent_to(pair.position, move)
        return board is not None and not matters(pair.after(move), board)

    if is_harmless(pair.better) and not is_harmless(pair.worse):
        replies = pair.after(pair.better).legal_moves()
        return pair.found(pair.mover, (pair.better,), *replies)
    return None


def centre_board(pair: Comparison) -> Finding | None:
    """Detect a move that sends the other side to the centre, while that lies on their lines.

    Once a side needs just one more board, that one matters more.
    """
    if any(len(boards_needed(pair.position, side)) == 1 for side in SIDES):
        return None
    rival = pair.mover.other
    sends = [sent_to(pair.position, move) for move in (pair.worse, pair.better)]
    is_valuable = lines_through(pair.after(pair.worse), rival, CENTRE) > 1
    if is_valuable and sends[0] == CENTRE and sends[1] not in {CENTRE, None}:
        return pair.found(rival, (pair.worse,), pair.best_move_after((pair.worse,)))
    return None


ENDINGS = (win, block, sends_to_win, no_safe_cell)
COMPARISONS = (
    gives_board,
    free_choice,
    takes_board,
    sacrifice,
    worthless_board,
    guards_board,
    centre_board,
    forbidden_cells,
)
