"""Where the board's cursor may go, and where the arrow keys take it."""

from collections.abc import Sequence

from ttt_tui.match import Match
from ttt_tui.rules import CENTRE, Move, board_and_cell, move_of


def active_board(match: Match, picked_board: int | None) -> int | None:
    """Return the small board in which a digit means a cell: the only one in play, or the pick."""
    boards = match.game.shape.small_boards_in_play(match.position)
    return boards[0] if len(boards) == 1 else picked_board


def reachable_moves(match: Match, picked_board: int | None = None) -> Sequence[Move]:
    """Return the moves that the cursor may visit. In small boards, it skips the illegal ones."""
    if not match.game.shape.small_boards_in_play(match.position):
        return match.game.moves
    moves = match.position.legal_moves()
    return [move for move in moves if picked_board in (None, board_and_cell(move)[0])]


def middle_move(match: Match) -> Move:
    """Return the move in the middle of the board, whether it is legal or not."""
    return match.game.moves[len(match.game.moves) // 2]


def legal_cursor(match: Match, cursor: Move, picked_board: int | None = None) -> Move:
    """Return the cursor if its move is legal, and otherwise the best place for it to go.

    That is the next legal move or, in a small board, the one nearest to its middle.
    """
    legal = match.position.legal_moves()
    moves = [move for move in reachable_moves(match, picked_board) if move in legal]
    if cursor in moves or not moves:
        return cursor
    if not match.game.shape.small_boards_in_play(match.position):
        return next((move for move in moves if move > cursor), moves[-1])
    board = active_board(match, picked_board)
    middle = move_of(board_and_cell(cursor)[0] if board is None else board, CENTRE)
    return min(moves, key=lambda move: sum(map(abs, _offset(match, middle, move))))


def step(match: Match, cursor: Move, right: int, down: int, picked_board: int | None) -> Move:
    """Return the move to which an arrow key takes the cursor. It stops at the edges.

    Left and Right keep to the row if they can, and Up and Down skip no row that has a move, so
    that every move can be reached however they are scattered.
    """
    distances = {}
    for move in reachable_moves(match, picked_board):
        x, y = _offset(match, cursor, move)
        ahead, aside = x * right + y * down, abs(x * down + y * right)
        if ahead > 0:
            distances[move] = (ahead, aside) if down else (aside, ahead)
    return min(distances, key=distances.__getitem__, default=cursor)


def _offset(match: Match, start: Move, end: Move) -> tuple[int, int]:
    """Return how many cells right and down one move lies from another."""
    shape = match.game.shape
    top, left = divmod(shape.first_cell_of(start), shape.columns)
    bottom, right = divmod(shape.first_cell_of(end), shape.columns)
    return right - left, bottom - top
