"""Describes a position for the page: panels of squares, each with the move that it stands for."""

from typing import cast

from ttt_tui.match import Mark, Match
from ttt_tui.opponents.names import name_player
from ttt_tui.rules import Cell, NestedPosition, Outcome, Side, name_of
from ttt_tui.shapes import CellGrid, ColumnGrid, NestedGrid
from ttt_tui.text import say

STYLES = {CellGrid: "grid", ColumnGrid: "columns", NestedGrid: "nested"}
"""The class in board.css for each shape of board."""

Json = dict[str, object]


def board_of(match: Match, my_turn: bool) -> Json:
    """Describe a match's board. Its squares can be played only if it is the visitor's turn.

    A panel is a small board, or the whole of a board that has none.
    """
    game, squares = match.game, _squares(match, my_turn)
    style = STYLES[type(game.shape)]
    if game.shape.small_board_of(0) is not None:
        panels = _small_boards(match, squares)
    else:
        panels = [
            {"label": say("page.board"), "squares": squares, "closed": False, "in_play": False}
        ]
    return {"style": style, "rows": game.rows, "columns": game.columns, "panels": panels}


def _squares(match: Match, my_turn: bool) -> list[Json]:
    game, position = match.game, match.position
    legal = position.legal_moves() if my_turn else ()
    landings = {position.cell_for(move) for move in legal}
    last = match.cell_of(match.ply - 1) if match.moves else None
    winning = position.outcome.cells if position.outcome else frozenset()

    def square(cell: Cell, side: Side | None) -> Json:
        move, (row, column) = game.move_at(cell), divmod(cell, game.columns)
        content = say("page.empty") if side is None else name_player(match, match.players[side])
        lands = cell in landings
        leads_to = game.shape.sends_to(position, move) if lands else []
        return {
            "row": row,
            "column": column,
            "label": f"{place_of(match, cell)}: {content}",
            "mark": _mark_of(match, side),
            "name": name_of(move),
            "playable": move in legal,
            # Whether a move that may be played now would fill this very square.
            "lands": lands,
            # The panels to which that would send the other side, and the same in words.
            "leads_to": leads_to,
            "sends": _describe_sending(match, leads_to),
            "last": cell == last,
            "winning": cell in winning,
        }

    return [square(cell, side) for cell, side in enumerate(position.cells)]


def _describe_sending(match: Match, boards: list[int]) -> str:
    if not boards:
        return ""
    name = name_player(match, match.players[match.position.turn.other])
    if len(boards) > 1:
        return say("page.sends_anywhere", name=name)
    return say("page.sends", name=name, board=boards[0] + 1)


def _small_boards(match: Match, squares: list[Json]) -> list[Json]:
    in_play = [] if match.outcome else match.game.shape.small_boards_in_play(match.position)
    boards = [match.game.shape.small_board_of(cell) for cell in range(match.game.size)]

    def panel(board: int, ending: Outcome | None) -> Json:
        winner = ending.winner if ending else None
        label = say("page.small_board", board=board + 1)
        if winner is not None:
            name = name_player(match, match.players[winner])
            label = say("page.small_board_won", board=board + 1, name=name)
        return {
            "label": label,
            "squares": [square for cell, square in enumerate(squares) if boards[cell] == board],
            "owner": _mark_of(match, winner),
            "closed": ending is not None,
            "in_play": board in in_play,
        }

    endings = cast(NestedPosition, match.position).boards
    return [panel(board, ending) for board, ending in enumerate(endings)]


def place_of(match: Match, cell: Cell) -> str:
    """Say where a cell is, for someone who hears the board rather than sees it."""
    game = match.game
    if game.shape.small_board_of(cell) is not None:
        return say("page.nested_place", **game.shape.place_of(game.move_at(cell))[1])
    row, column = divmod(cell, game.columns)
    return say("page.place", row=row + 1, column=column + 1)


def _mark_of(match: Match, side: Side | None) -> Mark | None:
    return None if side is None else match.players[side].mark
