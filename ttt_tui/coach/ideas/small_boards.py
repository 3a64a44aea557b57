"""What anyone can see on a board of small boards: who can win which, and which ones matter."""

from typing import cast

from ttt_tui.rules import (
    SIDES,
    Cell,
    Move,
    Moves,
    NestedPosition,
    Position,
    Side,
    board_and_cell,
    cell_at,
    lines_on,
)
from ttt_tui.shapes import NestedGrid
from ttt_tui.threats import loses_at_once

LINES = lines_on(3, 3, 3)
"""The lines of a small board's cells, which are also the lines of the small boards."""
GRID = NestedGrid()
CELLS_OF = [[cell_at(board, cell) for cell in range(9)] for board in range(9)]


def sent_to(position: Position, move: Move) -> int | None:
    """Return the board to which a move sends the other side, or None if they may choose."""
    boards = GRID.sends_to(position, move)
    return boards[0] if len(boards) == 1 else None


def wins_board(position: Position, side: Side, move: Move) -> bool:
    """Return whether `side` would win a small board with this legal move, were it their turn."""
    board, place = board_and_cell(move)
    cells = position.cells
    held = {place} | {each for each in range(9) if cells[CELLS_OF[board][each]] is side}
    return any(held.issuperset(line) for line in LINES)


def pairs_in(position: Position, side: Side, board: int) -> set[Cell]:
    """Return the cells of those lines of a small board in which a side needs one more piece."""
    cells = position.cells
    lines = ([CELLS_OF[board][place] for place in line] for line in LINES)
    held = ((line, [cells[cell] for cell in line]) for line in lines)
    return {c for line, row in held if row.count(side) == 2 and None in row for c in line}


def open_pairs(position: Position, side: Side) -> dict[int, set[Cell]]:
    """Return a side's pairs in those boards that are still open, and matter."""
    boards = (n for n, ending in enumerate(cast(NestedPosition, position).boards) if not ending)
    pairs = {board: pairs_in(position, side, board) for board in boards if matters(position, board)}
    return {board: cells for board, cells in pairs.items() if cells}


def ways_to_two(position: Position) -> list[Move]:
    """Return the moves that give the side to move a first two in a row in a small board."""

    def has_two(then: Position, move: Move) -> bool:
        return bool(pairs_in(then, position.turn, board_and_cell(move)[0]))

    return [
        m for m in position.legal_moves() if has_two(position.after(m), m) > has_two(position, m)
    ]


def open_lines(position: Position, side: Side) -> list[tuple[int, ...]]:
    """Return the lines in which `side` has won, or could still win, each of the boards."""
    boards, cells = cast(NestedPosition, position).boards, position.cells

    def is_lost(board: int) -> bool:
        if ending := boards[board]:
            return ending.winner is not side
        blocked = {place for place in range(9) if cells[CELLS_OF[board][place]] is side.other}
        return all(blocked.intersection(line) for line in LINES)

    lost = set(filter(is_lost, range(9)))
    return [line for line in LINES if lost.isdisjoint(line)]


def lines_through(position: Position, side: Side, board: int) -> int:
    """Return how many of the lines that `side` could still complete pass through a board."""
    return sum(board in line for line in open_lines(position, side))


def matters(position: Position, board: int) -> bool:
    """Return whether a board lies on a line that either side could still complete."""
    return any(lines_through(position, side, board) for side in SIDES)


def boards_needed(position: Position, side: Side) -> list[int]:
    """Return the boards that would complete the line on which `side` has got furthest, if any."""
    boards = cast(NestedPosition, position).boards
    needs = ([board for board in line if not boards[board]] for line in open_lines(position, side))
    return min((each for each in needs if len(each) < 3), key=len, default=[])


def prizes(position: Position) -> list[Move]:
    """Return the moves with which the side to move wins a board that matters."""
    wins = (move for move in position.legal_moves() if wins_board(position, position.turn, move))
    return [move for move in wins if matters(position, board_and_cell(move)[0])]


def forcing_of_gift(position: Position, turns: int, likely: Moves = ()) -> Moves:
    """Return a line by which the side to move leaves the other only cells that give a board away.

    They can do so within `turns` moves against any defence. The `likely` moves are tried first.
    If they cannot, the line is empty.
    """
    for move in sorted(position.legal_moves(), key=lambda each: each not in likely):
        if (after := position.after(move)).outcome:
            continue
        lines = []
        for reply in (each for each in after.legal_moves() if not prizes(after.after(each))):
            rest = forcing_of_gift(after.after(reply), turns - 1, likely) if turns > 1 else ()
            if not rest:
                break
            lines.append((move, reply, *rest))
        else:
            return max(lines, key=lambda line: line[1] in likely, default=(move,))
    return ()


def boards_given(position: Position, move: Move) -> list[int]:
    """Return the boards that matter which a move lets the other side win at once."""
    return sorted({board_and_cell(each)[0] for each in prizes(position.after(move))})


def has_safe_cell(position: Position) -> bool:
    """Return whether the side to move has a cell that gives no board away."""
    return not all(boards_given(position, move) for move in position.legal_moves())


def trade_after(position: Position, move: Move) -> Moves:
    """Return a move that takes a board which is given away, and one that then wins a board back.

    There are none unless that answers each way to take a board, and does not lose the game at once.
    """
    after = position.after(move)
    takes = prizes(after)
    answers = [
        {each for each in prizes(then) if not loses_at_once(then, each)}
        for then in map(after.after, takes)
    ]
    always = set.intersection(*answers) if answers else ()
    return (takes[0], min(always)) if always else ()
