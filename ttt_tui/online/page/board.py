"""Describes a position for the page: panels of squares, each with the move that it stands for."""

from itertools import starmap
from typing import cast

from pydantic import BaseModel

from ttt_tui.match import Mark, Match
from ttt_tui.opponents.names import name_player
from ttt_tui.rules import Cell, NestedPosition, Outcome, Side, name_of
from ttt_tui.shapes import CellGrid, ColumnGrid, NestedGrid
from ttt_tui.text import say

STYLES = {CellGrid: "grid", ColumnGrid: "columns", NestedGrid: "nested"}
"""The class in board.css for each shape of board."""


class Square(BaseModel):
    """One cell of the board."""

    row: int
    column: int
    label: str
    mark: Mark | None
    name: str
    """The name of its move."""
    playable: bool
    lands: bool
    """Whether a move that may be played now would fill this very square."""
    leads_to: list[int]
    """The panels to which that would send the other side."""
    sends: str
    """The same in words."""
    last: bool
    winning: bool


class Panel(BaseModel):
    """A small board, or the whole of a board that has none."""

    label: str
    squares: list[Square]
    owner: Mark | None = None
    closed: bool = False
    in_play: bool = False


class PageBoard(BaseModel):
    """The whole board, with the class that styles it."""

    style: str
    rows: int
    columns: int
    panels: list[Panel]


def board_of(match: Match, my_turn: bool) -> PageBoard:
    """Describe a match's board. Its squares can be played only if it is the visitor's turn."""
    game, squares = match.game, _squares(match, my_turn)
    style = STYLES[type(game.shape)]
    if game.shape.small_board_of(0) is not None:
        panels = _small_boards(match, squares)
    else:
        panels = [Panel(label=say("page.board"), squares=squares)]
    return PageBoard(style=style, rows=game.rows, columns=game.columns, panels=panels)


def _squares(match: Match, my_turn: bool) -> list[Square]:
    game, position = match.game, match.position
    legal = position.legal_moves() if my_turn else ()
    landings = {position.cell_for(move) for move in legal}
    last = match.cell_of(match.ply - 1) if match.moves else None
    winning = position.outcome.cells if position.outcome else frozenset()

    def square(cell: Cell, side: Side | None) -> Square:
        move, (row, column) = game.move_at(cell), divmod(cell, game.columns)
        content = say("page.empty") if side is None else name_player(match, match.players[side])
        lands = cell in landings
        leads_to = game.shape.sends_to(position, move) if lands else []
        return Square(
            row=row,
            column=column,
            label=f"{place_of(match, cell)}: {content}",
            mark=_mark_of(match, side),
            name=name_of(move),
            playable=move in legal,
            lands=lands,
            leads_to=leads_to,
            sends=_describe_sending(match, leads_to),
            last=cell == last,
            winning=cell in winning,
        )

    return [square(cell, side) for cell, side in enumerate(position.cells)]


def _describe_sending(match: Match, boards: list[int]) -> str:
    if not boards:
        return ""
    name = name_player(match, match.players[match.position.turn.other])
    if len(boards) > 1:
        return say("page.sends_anywhere", name=name)
    return say("page.sends", name=name, board=boards[0] + 1)


def _small_boards(match: Match, squares: list[Square]) -> list[Panel]:
    in_play = [] if match.outcome else match.game.shape.small_boards_in_play(match.position)
    boards = [match.game.shape.small_board_of(cell) for cell in range(match.game.size)]

    def panel(board: int, ending: Outcome | None) -> Panel:
        winner = ending.winner if ending else None
        label = say("page.small_board", board=board + 1)
        if winner is not None:
            name = name_player(match, match.players[winner])
            label = say("page.small_board_won", board=board + 1, name=name)
        return Panel(
            label=label,
            squares=[square for cell, square in enumerate(squares) if boards[cell] == board],
            owner=_mark_of(match, winner),
            closed=ending is not None,
            in_play=board in in_play,
        )

    return list(starmap(panel, enumerate(cast(NestedPosition, match.position).boards)))


def place_of(match: Match, cell: Cell) -> str:
    """Say where a cell is, for someone who hears the board rather than sees it."""
    game = match.game
    if game.shape.small_board_of(cell) is not None:
        return say("page.nested_place", **game.shape.place_of(game.move_at(cell))[1])
    row, column = divmod(cell, game.columns)
    return say("page.place", row=row + 1, column=column + 1)


def _mark_of(match: Match, side: Side | None) -> Mark | None:
    return None if side is None else match.players[side].mark
