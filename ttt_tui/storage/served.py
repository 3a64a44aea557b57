"""What a server stores beside its games, and how it reads and writes them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from ttt_tui.errors import BadInput
from ttt_tui.match import Mark, Match
from ttt_tui.storage.history import find, list_games
from ttt_tui.storage.records import Filter, ListedGame
from ttt_tui.storage.rows import game_values, move_values
from ttt_tui.storage.tables import GameRow, MoveRow, RoomRow

_new_game = insert(GameRow)
CHANGING = ("updated_at", "winner", "ending", "o_name", "position", "move_count", "checksum")
PUT_GAME = _new_game.on_conflict_do_update(
    index_elements=["id"], set_={name: _new_game.excluded[name] for name in CHANGING}
)
PUT_ROOM = insert(RoomRow).prefix_with("OR REPLACE")
ADD_MOVE = insert(MoveRow)
INVITE_PREFIXES: dict[Mark, str] = {"X": "X:", "O": ""}
"""What stands before the hash of an invite, to say whose seat it is for."""


class Seating(NamedTuple):
    """The columns of a game's row in `rooms`."""

    series: str
    """The id of the first game, of which this may be a rematch."""
    x_token_hash: str
    o_token_hash: str | None = None
    invite_hash: str | None = None
    rematch_offers: str = ""
    next_game: str | None = None
    called_off: bool = False
    reinviting: bool = False

    @property
    def invited(self) -> Mark:
        return "X" if (self.invite_hash or "").startswith(INVITE_PREFIXES["X"]) else "O"


class StoredRoom(NamedTuple):
    """A game on a server, with its seats."""

    match: Match
    seating: Seating
    earlier_results: Counter[str]
    """How often each mark, and a tie, won the games of the series before this one."""


class Change(NamedTuple):
    """A game to be written, with the number of its moves that are stored already."""

    match: Match
    stored_moves: int
    seating: Seating | None
    """The new seating, or None if it is unchanged."""


def write_changes(session: Session, changes: Sequence[Change]) -> None:
    games = [game_values(change.match) for change in changes]
    moves = [row for match, stored, _ in changes for row in move_values(match, stored)]
    rooms = [{"game_id": str(match.id), **new._asdict()} for match, _, new in changes if new]
    for statement, rows in ((PUT_GAME, games), (ADD_MOVE, moves), (PUT_ROOM, rooms)):
        if rows:
            session.connection().execute(statement, rows)


def load_room(session: Session, game_id: str) -> StoredRoom | None:
    if not (room := session.get(RoomRow, game_id)):
        return None
    seating = Seating(*(getattr(room, name) for name in Seating._fields))
    return StoredRoom(find(session, game_id), seating, _earlier_results(session, room))


def game_id_for_invite(session: Session, invite_hash: str) -> str | None:
    """Return the id of the game that an invite is, or was, for."""
    stored = [prefix + invite_hash for prefix in INVITE_PREFIXES.values()]
    return session.scalar(select(RoomRow.game_id).where(RoomRow.invite_hash.in_(stored)))


def finished_page(
    session: Session, after: UUID | None, limit: int, *, between_people: bool
) -> list[ListedGame]:
    """Return finished games that were played on a server, whatever else the file holds."""
    before = None
    if after:
        if not (last := session.get(GameRow, str(after))):
            raise BadInput("unknown_page")
        before = last.created_at, last.id
    conditions: list[ColumnElement[bool]] = [exists().where(RoomRow.game_id == GameRow.id)]
    if not between_people:
        conditions.append(GameRow.o_opponent.is_not(None))  # On a server, a computer is always O.
    return list(list_games(session, Filter(result="finished", before=before), limit, *conditions))


def _earlier_results(session: Session, room: RoomRow) -> Counter[str]:
    """Count a series' earlier results. It follows the rematches, since a clock can be set back."""
    query = select(RoomRow.next_game, GameRow.id, GameRow.winner).join_from(RoomRow, GameRow)
    rows = session.execute(query.where(RoomRow.series == room.series))
    before = {following: (game_id, winner) for following, game_id, winner in rows}
    results, game_id = Counter[str](), room.game_id
    while game_id in before:
        game_id, winner = before.pop(game_id)
        if winner:
            results[winner] += 1
    return results
