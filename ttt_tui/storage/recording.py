"""Writes games: move by move as they are played, or finished and in bulk."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import Any
from uuid import uuid4

from sqlalchemy import delete, insert
from sqlalchemy.orm import Session

from ttt_tui.match import Match
from ttt_tui.rules import name_of
from ttt_tui.storage.rows import game_values, move_values
from ttt_tui.storage.tables import GameRow, MoveRow


def save(session: Session, match: Match, stored: Match | None) -> Match | None:
    """Make the rows agree with `match`, given what this process last read or wrote of it.

    Returns the match as now stored. If another process has since taken the game elsewhere, its
    version stands and this one is stored under a new id.
    """
    match = replace(match, id=stored.id) if stored and stored.id != match.id else match
    values = game_values(match)
    row = session.get(GameRow, values["id"])
    if row and (row.position, row.winner) == (values["position"], values["winner"]):
        row.assisted |= match.assisted and not row.winner
        return match
    ours = row and not row.winner and _is_ours(row, stored, values)
    if len(match.moves) == match.start_ply:
        if ours:
            session.delete(row)
        return None
    if row and not ours:
        return save(session, replace(match, id=uuid4()), None)
    kept = sum(takewhile(bool, map(eq, row.position, values["position"]))) if row else 0
    session.merge(GameRow(**values | {"assisted": match.assisted or bool(row and row.assisted)}))
    session.execute(delete(MoveRow).where(MoveRow.game_id == values["id"], MoveRow.ply > kept))
    session.add_all(MoveRow(**move) for move in move_values(match, kept))
    return match


def _is_ours(row: GameRow, stored: Match | None, values: dict[str, Any]) -> bool:
    if values["remote"]:  # The server has the last word, and the row may be behind.
        return bool(row.remote == values["remote"] and values["position"].startswith(row.position))
    return stored is not None and row.position == name_of(*stored.moves)


def add_finished(session: Session, matches: Iterable[Match]) -> None:
    """Store many new games, through Core: ORM objects would take several times as long."""
    if matches := list(matches):
        connection = session.connection()
        connection.execute(insert(GameRow), [game_values(match) for match in matches])
        connection.execute(insert(MoveRow), [row for each in matches for row in move_values(each)])
