"""Turns a match into rows, and rows into a match."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from uuid import UUID
from zlib import crc32

from pydantic import TypeAdapter

from ttt_tui.errors import TttError
from ttt_tui.games import game_named
from ttt_tui.match import Match, Player, read_time
from ttt_tui.opponents.registry import check_recorded
from ttt_tui.rules import Game, Side
from ttt_tui.storage.records import StoredGame, stamp
from ttt_tui.text import printable

COLUMN_OF = {"game": "game_type", "moves": "position", "ply": "move_count"}
"""The fields of a `StoredGame` whose columns go by another name."""
FIELDS = [field.name for field in fields(StoredGame)]
COLUMNS = [COLUMN_OF.get(name, name) for name in FIELDS]
"""The columns of `games` that say what a game is."""
IMPLIED = "id", "game", "winner", "ending", "first", "remote", "moves", "ply"
"""The fields that must be just as ttt would write them for the match that the row holds."""
STORED_GAME = TypeAdapter(StoredGame)


def game_values(match: Match) -> dict[str, object]:
    """Return the columns of a match's row in `games`."""
    values = vars(StoredGame.of(match)).values()
    # `conditions.CHECKSUM` works the same out in SQL.
    text = "|".join("" if v is None else str(int(v) if isinstance(v, bool) else v) for v in values)
    return dict(zip(COLUMNS, values, strict=True)) | {"checksum": crc32(text.encode())}


def move_values(match: Match, skip: int = 0) -> list[dict[str, object]]:
    """Return the rows of a match's moves, after the first `skip`."""
    game_id, columns = str(match.id), match.game.columns
    return [
        {
            "game_id": game_id,
            "ply": index + 1,
            "player": match.players[index % 2].mark,
            "row": cell // columns,
            "col": cell % columns,
            "timestamp": stamp(match.played_at[index]),
        }
        for index, cell in enumerate(map(match.cell_of, range(skip, len(match.moves))), skip)
    ]


def to_match(game: StoredGame, times: Mapping[int, str] = {}) -> Match:
    """Return the match that a row holds. `times` has the time of each move, by its number."""
    rules = game_named(game.game)
    x = Player(printable(game.x_name), "X", _opponent(rules, game.x_opponent), game.remote == "X")
    o = Player(printable(game.o_name), "O", _opponent(rules, game.o_opponent), game.remote == "O")
    moves, players = rules.parse(game.moves), (x, o) if game.first == "X" else (o, x)
    played_at = [read_time(game.updated_at)] * len(moves)
    for index in range(len(moves)):
        with suppress(KeyError, ValueError):  # A spoilt time is no reason to give up a game.
            played_at[index] = read_time(times[index + 1])
    resigned = Side(game.winner == game.first) if game.ending == "resigned" else None
    details = game.start_ply, bool(game.assisted), resigned, UUID(game.id)
    forfeit = printable(game.forfeit) if game.forfeit and resigned is not None else None
    created_at = read_time(game.created_at)
    return Match(rules, players, moves, tuple(played_at), *details, created_at, forfeit=forfeit)


def is_playable(*columns: bytes | None) -> bool:
    """Tell whether a row of `games` holds a real game. SQLite lets an edit put anything there.

    This is the one rule for damage. SQL calls it with each of `COLUMNS` as bytes.
    """
    try:
        texts = [each if each is None else each.decode(errors="replace") for each in columns]
        game = STORED_GAME.validate_python(dict(zip(FIELDS, texts, strict=True)))
        match = to_match(game)
        as_stored = StoredGame.of(match)  # This plays the moves, and so checks them.
        times = match.created_at, read_time(game.updated_at)
    except (TttError, ValueError):
        return False
    is_in_range = 0 <= game.start_ply <= game.ply and all(1970 < each.year < 3000 for each in times)
    return is_in_range and all(getattr(game, name) == getattr(as_stored, name) for name in IMPLIED)


def _opponent(game: Game, name: str | None) -> str | None:
    return name and printable(check_recorded(game, name))
