"""From a match to its rows, and back."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from ttt_tui.errors import TttError
from ttt_tui.games import game_named
from ttt_tui.match import TIE, Match, Player, read_time
from ttt_tui.opponents.registry import check_opponent
from ttt_tui.rules import Game, Side, name_of
from ttt_tui.storage.tables import GameRow
from ttt_tui.text import printable


def stamp(time: datetime) -> str:
    return time.isoformat(timespec="microseconds")


def game_values(match: Match) -> dict[str, Any]:
    first, second = match.players
    x, o = (first, second) if first.mark == "X" else (second, first)
    winner, ending = match.result, None
    if outcome := match.outcome:
        ending = "line" if outcome.cells else "full_board" if winner == TIE else "resigned"
    return {
        "id": str(match.id),
        "created_at": stamp(match.created_at),
        "updated_at": stamp(match.played_at[-1] if match.moves else match.created_at),
        "game_type": match.game.key,
        "winner": winner,
        "ending": ending,
        "first": first.mark,
        "x_name": x.name,
        "x_opponent": x.opponent,
        "o_name": o.name,
        "o_opponent": o.opponent,
        "remote": "X" if x.remote else "O" if o.remote else None,
        "start_ply": match.start_ply,
        "assisted": match.assisted,
        "position": name_of(*match.moves),
    }


def move_values(match: Match, skip: int = 0) -> list[dict[str, Any]]:
    """The rows of the moves after the first `skip`."""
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


def to_match(row: GameRow, times: Sequence[str]) -> Match:
    """People edit databases, so the row is checked like any other input."""
    try:
        game = game_named(row.game_type)
        x = Player(printable(row.x_name), "X", _opponent(game, row.x_opponent), row.remote == "X")
        o = Player(printable(row.o_name), "O", _opponent(game, row.o_opponent), row.remote == "O")
        players = (x, o) if row.first == "X" else (o, x)
        moves = game.parse(row.position)
        game.position_after(moves)
        played_at = [read_time(time) for _, time in zip(moves, times, strict=True)]
        resigned = Side(row.winner == row.first) if row.ending == "resigned" else None
        created_at = read_time(row.created_at)
        if not 0 <= row.start_ply <= len(moves):
            raise ValueError(row.start_ply)
        details = row.start_ply, row.assisted, resigned, UUID(row.id), created_at
        return Match(game, players, moves, tuple(played_at), *details)
    except (TttError, TypeError, ValueError) as error:
        raise TttError("game_damaged", id=row.id) from error


def _opponent(game: Game, name: str | None) -> str | None:
    return name and check_opponent(game, name)


def describe(values: dict[str, Any]) -> dict[str, Any]:
    """A game as `ttt history --json` and the HTTP API give it, from the columns of its row."""
    names = {"game_type": "game", "position": "moves"}
    return {names.get(column, column): value for column, value in values.items()}
