"""The plain values that queries take and return. They need no SQLAlchemy, so they load quickly."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple, Self

from ttt_tui.match import MARKS, TIE, Mark, Match
from ttt_tui.rules import name_of


def stamp(time: datetime) -> str:
    """Return a time as it is stored."""
    return time.isoformat(timespec="microseconds")


@dataclass(frozen=True)
class StoredGame:
    """A game's row in the history, without the times of its moves."""

    id: str
    created_at: str
    updated_at: str
    game: str
    winner: str | None
    ending: str | None
    first: str
    x_name: str
    x_opponent: str | None
    o_name: str
    o_opponent: str | None
    remote: str | None
    start_ply: int
    assisted: bool
    moves: str
    ply: int
    forfeit: str | None
    """Why a bot lost by forfeit."""

    @classmethod
    def of(cls, match: Match) -> Self:
        """Return the row that a match is stored as."""
        x, o = (match.players[match.side_of(mark)] for mark in MARKS)
        return cls(
            id=str(match.id),
            created_at=stamp(match.created_at),
            updated_at=stamp(match.played_at[-1] if match.moves else match.created_at),
            game=match.game.key,
            winner=match.result,
            ending=_ending(match),
            first=match.players[0].mark,
            x_name=x.name,
            x_opponent=x.opponent,
            o_name=o.name,
            o_opponent=o.opponent,
            remote="X" if x.remote else "O" if o.remote else None,
            start_ply=match.start_ply,
            assisted=match.assisted,
            moves=name_of(*match.moves),
            ply=len(match.moves),
            forfeit=match.forfeit,
        )


@dataclass(frozen=True)
class ListedGame(StoredGame):
    """A stored game, with what SQL works out about it."""

    mine: Mark | None
    """The mark of the one person at this keyboard. None if there were two, or none."""
    damaged: bool
    """Whether an edit or a fault has put values in its rows that no game could have."""

    def as_json(self) -> dict[str, object]:
        """Return the fields that `ttt history --json` prints."""
        return {name: value for name, value in vars(self).items() if name != "damaged"}


def _ending(match: Match) -> str | None:
    if match.resigned is not None:
        return "resigned"
    return match.result and ("full_board" if match.result == TIE else "line")


FRIEND, ONLINE = "friend", "online"


class Terms(NamedTuple):
    """All that decides what a person's game counts for."""

    opponent: str
    """A computer's name, or `FRIEND` at the same keyboard, or `ONLINE`."""
    is_set_up: bool
    assisted: bool


class Filter(NamedTuple):
    """Which stored games are wanted. An empty field lets everything through."""

    game: str = ""
    opponent: str = ""
    """An opponent's name, or `friend`, `anyone` or `online`."""
    result: str = ""
    """`won`, `lost`, `drawn`, `x_won`, `o_won`, `unfinished` or `finished`."""
    before: tuple[str, str] | None = None
    """The `created_at` and `id` of the last game on the previous page."""


@dataclass
class Tally:
    """A count of wins, draws and losses, as one side saw them."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, result: str, count: int = 1) -> None:
        """Add to the count that `result` names: `wins`, `draws` or `losses`."""
        setattr(self, result, getattr(self, result) + count)


@dataclass(kw_only=True)
class Record(Tally):
    """The results of the person at this keyboard against one opponent."""

    opponent: str
    assisted: bool


EventKind = Literal[
    "wrong", "conceded", "solved", "dealt", "from_game", "level", "placed", "streak"
]
"""The first four happen to a puzzle, and `from_game` makes one of a mistake in a game. The `value`
is a dealt puzzle's goal, the level that was picked, the level that games suggest, or the streak.
"""


class PuzzleEvent(NamedTuple):
    """One thing that happened in a game's puzzles. The fields are the columns of its row."""

    game_type: str
    created_at: datetime
    kind: EventKind
    position: str = ""
    """The moves that lead to the puzzle."""
    wrong_tries: int = 0
    """How many there have been in this attempt, this event included."""
    daily: date | None = None
    """The day whose daily puzzle this is."""
    depth: int | None = None
    """The puzzle's level."""
    idea: str | None = None
    difficulty: float | None = None
    """The puzzle's rating, if it has one."""
    value: int | None = None


class Memory(NamedTuple):
    """All that a learner knew at one moment. It has bags or weights, and a new one has neither."""

    games: int = 0
    bags: Mapping[str, list[int]] = {}
    weights: bytes = b""
