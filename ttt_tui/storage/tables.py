"""The schema. docs/programmers/database.md documents it, and each change needs a migration."""

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

REVISION = "6"
"""The last migration. A file that is already there opens without importing Alembic."""
FINISHED_BY_A_PERSON = "winner IS NOT NULL AND (x_opponent IS NULL OR o_opponent IS NULL)"
KIND_OF_RESULT = "x_opponent", "o_opponent", "remote", "assisted", "start_ply", "winner"
"""All that a person's record asks of a game. Two indexes hold it, so that no row need be read."""


class Base(DeclarativeBase):
    """The base of every table. Times are ISO 8601 text in UTC, so that they sort."""


class GameRow(Base):
    """One game, finished or not."""

    __tablename__ = "games"
    __table_args__ = (
        Index("games_by_time", "created_at", "id"),
        Index("games_unfinished", "updated_at", sqlite_where=text("winner IS NULL")),
        *(
            Index(name, "game_type", *columns, sqlite_where=text(FINISHED_BY_A_PERSON))
            for name, columns in [
                ("results_by_time", ("updated_at", *KIND_OF_RESULT, "first")),
                ("results_by_kind", KIND_OF_RESULT),
            ]
        ),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    created_at: Mapped[str]
    updated_at: Mapped[str]
    game_type: Mapped[str]
    winner: Mapped[str | None]
    ending: Mapped[str | None]
    first: Mapped[str]
    x_name: Mapped[str]
    x_opponent: Mapped[str | None]
    o_name: Mapped[str]
    o_opponent: Mapped[str | None]
    remote: Mapped[str | None]
    start_ply: Mapped[int]
    assisted: Mapped[bool]
    position: Mapped[str]
    """The moves again, as digits, so that lists and statistics need no join."""
    move_count: Mapped[int] = mapped_column(server_default="0")
    """The number of moves. The name `ply` would make people's joins with `moves` ambiguous."""
    abandoned: Mapped[bool] = mapped_column(server_default="0")
    """Whether the player left it for a new game, and does not want to continue it."""
    forfeit: Mapped[str | None]
    """Why a bot lost by forfeit. The `ending` of such a game is `resigned`."""
    checksum: Mapped[int | None]
    """By this a row that nobody has edited is known to be sound, without replaying its moves."""


class MoveRow(Base):
    """One move of a game."""

    __tablename__ = "moves"
    __table_args__ = (UniqueConstraint("game_id", "ply"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    ply: Mapped[int]
    player: Mapped[str]
    row: Mapped[int]
    col: Mapped[int]
    timestamp: Mapped[str]


class ReviewRow(Base):
    """How well the person at this keyboard played a game. It can be worked out again."""

    __tablename__ = "reviews"

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    position: Mapped[str]
    """The moves that were reviewed."""
    version: Mapped[int]
    """The version of the coach that made the review. An older one is worked out again."""
    findings: Mapped[dict[str, object]] = mapped_column(JSON)


class PuzzleEventRow(Base):
    """One thing that happened in a puzzle. Rows are only ever added. See `PuzzleEvent`."""

    __tablename__ = "puzzle_events"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_type: Mapped[str]
    created_at: Mapped[str]
    kind: Mapped[str]
    position: Mapped[str]
    wrong_tries: Mapped[int]
    daily: Mapped[str | None]
    depth: Mapped[int | None]
    idea: Mapped[str | None]
    difficulty: Mapped[float | None]
    value: Mapped[int | None]


class LessonRow(Base):
    """A lesson of the course that the player has finished."""

    __tablename__ = "lessons"

    game_type: Mapped[str] = mapped_column(primary_key=True)
    lesson: Mapped[str] = mapped_column(primary_key=True)
    finished_at: Mapped[str]


class LearnerRow(Base):
    """How many games a learner has learnt from."""

    __tablename__ = "learners"

    name: Mapped[str] = mapped_column(primary_key=True)
    resets: Mapped[int]
    """How often it was reset. By this a process can tell that its own copy is from before one."""
    games: Mapped[int]


class BagRow(Base):
    """The beads that a matchbox learner has for one position."""

    __tablename__ = "bags"

    learner: Mapped[str] = mapped_column(ForeignKey("learners.name"), primary_key=True)
    pattern: Mapped[str] = mapped_column(primary_key=True)
    beads: Mapped[list[int]] = mapped_column(JSON)


class WeightsRow(Base):
    """The memory of a learner that has too many positions to keep a bag for each."""

    __tablename__ = "weights"

    learner: Mapped[str] = mapped_column(ForeignKey("learners.name"), primary_key=True)
    checksum: Mapped[int]
    """The CRC-32 of `data`."""
    data: Mapped[bytes]


class GradeRow(Base):
    """A point on a learner's curves."""

    __tablename__ = "grades"

    learner: Mapped[str] = mapped_column(ForeignKey("learners.name"), primary_key=True)
    games: Mapped[int] = mapped_column(primary_key=True)
    scores: Mapped[dict[str, float]] = mapped_column(JSON)


class RoomRow(Base):
    """The seats of an online game. Only a server has these rows."""

    __tablename__ = "rooms"

    game_id: Mapped[str] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    series: Mapped[str] = mapped_column(index=True)
    x_token_hash: Mapped[str]
    o_token_hash: Mapped[str | None]
    invite_hash: Mapped[str | None] = mapped_column(index=True)
    rematch_offers: Mapped[str]
    next_game: Mapped[str | None]
    called_off: Mapped[bool] = mapped_column(server_default="0")
    """Whether it ended without a result, and so counts for nobody."""
    reinviting: Mapped[bool] = mapped_column(server_default="0")
    """Whether the invite may be used although its seat is taken, to hand that seat on."""
