"""One row for each move, streamed in constant memory."""

import csv
import json
from collections.abc import Iterable, Sequence
from typing import IO, Any

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session

from ttt_tui.storage.tables import GameRow, MoveRow

COLUMNS = (
    MoveRow.game_id, GameRow.game_type, GameRow.created_at, GameRow.winner,
    MoveRow.ply, MoveRow.player, MoveRow.row, MoveRow.col, MoveRow.timestamp,
    GameRow.first, GameRow.x_name, GameRow.x_opponent, GameRow.o_name, GameRow.o_opponent,
    GameRow.start_ply, GameRow.assisted, GameRow.ending,
)  # fmt: skip
HEADINGS = [column.key for column in COLUMNS]
FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def move_rows(
    session: Session, game_id: str | None = None, columns: Sequence[Any] = COLUMNS
) -> Iterable[Sequence[object]]:
    """The rows of one game or of all, oldest game first."""
    query = select(*columns).join_from(GameRow, MoveRow)
    if game_id:
        query = query.where(GameRow.id == game_id)
    query = query.order_by(GameRow.created_at, GameRow.id, MoveRow.ply)
    return session.connection().execute(query.execution_options(yield_per=1000))


def as_record(row: Sequence[object]) -> dict[str, object]:
    return dict(zip(HEADINGS, row, strict=True))


def write_csv(session: Session, file: IO[str]) -> None:
    columns = [_inert(each) if each.key.endswith("_name") else each for each in COLUMNS]
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(HEADINGS)
    writer.writerows(move_rows(session, columns=columns))


def write_jsonl(session: Session, file: IO[str]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    file.writelines(encode(as_record(row)) + "\n" for row in move_rows(session))


def _inert(name: Any) -> ColumnElement[str]:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return case((func.substr(name, 1, 1).in_(FORMULA_STARTS), "'" + name), else_=name)
