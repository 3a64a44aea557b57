"""Writes games: move by move as they are played, or finished and in bulk."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import Any
from uuid import UUID, uuid5

from sqlalchemy import Row, bindparam, delete, insert, select, update
from sqlalchemy.orm import Session

from ttt_tui.match import Match
from ttt_tui.rules import name_of
from ttt_tui.storage.rows import game_values, move_values
from ttt_tui.storage.tables import GameRow, MoveRow

THIS_GAME = GameRow.id == bindparam("game")
READ_GAME = select(GameRow.position, GameRow.winner, GameRow.remote, GameRow.assisted).where(
    THIS_GAME
)
CHANGE_GAME = update(GameRow).where(THIS_GAME)
DELETE_MOVES = delete(MoveRow).where(
    MoveRow.game_id == bindparam("game"), MoveRow.ply > bindparam("kept")
)


def save_match(session: Session, match: Match, before: Match | None) -> None:
    """Make the rows agree with a match. One in which a person has yet to move is not stored."""
    connection, (game_id, row) = session.connection(), _find_place(session, match, before)
    this_game = {"game": str(game_id)}
    if row and row.winner:
        return  # Another window has stored this very ending.
    has_only_computer_moved = match.computer and match.ply == match.start_ply + 1
    if match.ply == match.start_ply or (
        has_only_computer_moved and match.to_move.is_local_person and not match.outcome
    ):
        connection.execute(delete(GameRow).where(THIS_GAME), this_game)
        return
    # Like an undo, a copy is a second try at one game, which must not be rated twice.
    is_second_try = game_id != match.id and match.computer is not None
    assisted = match.assisted or is_second_try or bool(row and row.assisted)
    match = replace(match, id=game_id, assisted=assisted)
    old_moves = match.game.parse(row.position) if row else ()
    kept = sum(takewhile(bool, map(eq, old_moves, match.moves)))
    values = game_values(match) | {"abandoned": False}
    connection.execute(*((CHANGE_GAME, values | this_game) if row else (insert(GameRow), values)))
    connection.execute(DELETE_MOVES, this_game | {"kept": kept})
    if moves := move_values(match, kept):
        connection.execute(insert(MoveRow), moves)


def abandon_match(session: Session, match: Match) -> None:
    """Leave an unfinished match in the history, but do not offer to continue it."""
    game_id, _ = _find_place(session, match, match)
    session.connection().execute(CHANGE_GAME, {"game": str(game_id), "abandoned": True})


def _find_place(
    session: Session, match: Match, before: Match | None
) -> tuple[UUID, Row[*tuple[Any, ...]] | None]:
    """Return the id under which a match is to be stored, and the row that has that id now.

    If another window has changed the game, its version stays, and this one becomes a copy. A copy's
    id follows from the original's, so that the next move finds it again.
    """
    game_id, moves = match.id, name_of(*match.moves)
    remote = next((player.mark for player in match.players if player.remote), None)
    while row := session.connection().execute(READ_GAME, {"game": str(game_id)}).first():
        if remote:  # The server has the last word, and the row may be behind.
            is_ours = row.remote == remote and moves.startswith(str(row.position))
        else:
            is_ours = before is not None and row.position == name_of(*before.moves)
        if (row.position, row.winner) == (moves, match.result) or (is_ours and not row.winner):
            break
        game_id = uuid5(game_id, "copy")
    return game_id, row


def add_finished(session: Session, matches: Iterable[Match]) -> None:
    """Store many new games, through Core: ORM objects would take several times as long."""
    if matches := list(matches):
        connection = session.connection()
        connection.execute(insert(GameRow), [game_values(match) for match in matches])
        if moves := [row for match in matches for row in move_values(match)]:
            connection.execute(insert(MoveRow), moves)
