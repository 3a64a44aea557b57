"""Exports one row for each move, streamed in constant memory."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import IO

from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import SQLColumnExpression, case, func, select
from sqlalchemy.orm import Session

from ttt_tui.games import game_named
from ttt_tui.rules import Game, Moves, name_of
from ttt_tui.storage.conditions import UNDAMAGED
from ttt_tui.storage.tables import GameRow, MoveRow

Row = Sequence[object]

COLUMNS = (
    MoveRow.game_id, GameRow.game_type, GameRow.created_at, GameRow.winner,
    MoveRow.ply, MoveRow.player, MoveRow.row, MoveRow.col, MoveRow.timestamp,
    GameRow.first, GameRow.x_name, GameRow.x_opponent, GameRow.o_name, GameRow.o_opponent,
    GameRow.start_ply, GameRow.assisted, GameRow.ending,
)  # fmt: skip
HEADINGS = [column.key for column in COLUMNS]
FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def move_rows(
    session: Session,
    game_id: str | None = None,
    *extra: SQLColumnExpression[str],
    for_spreadsheet: bool = False,
) -> Iterable[Row]:
    """Stream the rows of one game, or of all that are not damaged, oldest game first."""
    columns = [
        _never_a_formula(each)
        if for_spreadsheet and each.key.endswith(("_name", "_opponent"))
        else each
        for each in COLUMNS
    ]
    query = select(*columns, *extra).join_from(GameRow, MoveRow)
    # As a condition on the join, damage would be checked again for every move.
    damaged = select(GameRow.id).where(~UNDAMAGED, *([GameRow.id == game_id] if game_id else []))
    query = query.where(GameRow.id.not_in(damaged.correlate(None)))
    if game_id:
        query = query.where(GameRow.id == game_id)
    query = query.order_by(GameRow.created_at, GameRow.id, MoveRow.ply)
    return session.connection().execute(query.execution_options(yield_per=1000))


def analysed_games(
    session: Session, annotate: Callable[[Game, Moves], Sequence[Row]], for_spreadsheet: bool
) -> Iterator[list[Row]]:
    """Yield each game's rows, each with its move's name and what `annotate` says of that move."""
    all_rows = move_rows(session, None, GameRow.position, for_spreadsheet=for_spreadsheet)
    for _, group in groupby(all_rows, itemgetter(0)):
        rows = list(group)
        _, game_type, *_, position = rows[0]
        game = game_named(str(game_type))
        moves = game.parse(str(position))
        notes = zip(rows, moves, annotate(game, moves), strict=True)
        yield [(*row[:-1], name_of(move), *note) for row, move, note in notes]


def write_csv(file: IO[str], headings: list[str], rows: Iterable[Row]) -> None:
    """Write a line of headings, and then the rows."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(headings)
    writer.writerows(rows)


def write_jsonl(file: IO[str], headings: list[str], rows: Iterable[Row]) -> None:
    """Write each row as a JSON object on a line of its own."""
    encode = TypeAdapter(dict[str, object], config=ConfigDict(ser_json_bytes="hex")).dump_json
    file.writelines(encode(dict(zip(headings, row, strict=True))).decode() + "\n" for row in rows)


def _never_a_formula(name: SQLColumnExpression[object]) -> SQLColumnExpression[object]:
    """Put an apostrophe before a name that a spreadsheet would run as a formula."""
    return case((func.substr(name, 1, 1).in_(FORMULA_STARTS), func.printf("'%s", name)), else_=name)
