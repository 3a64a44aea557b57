"""Moves of any width, games that were given up, and the player's progress."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    _games()
    _rooms()
    _progress()
    _learners()


def _games() -> None:
    op.add_column("games", sa.Column("move_count", sa.Integer, nullable=False, server_default="0"))
    op.add_column("games", sa.Column("abandoned", sa.Boolean, nullable=False, server_default="0"))
    op.execute("UPDATE games SET move_count = length(position)")  # Each move was one digit.
    finished = sa.text("winner IS NOT NULL AND (x_opponent IS NULL OR o_opponent IS NULL)")
    kind = "x_opponent", "o_opponent", "remote", "assisted", "start_ply", "winner"
    for name, columns in ("results_by_time", ("updated_at", *kind)), ("results_by_kind", kind):
        op.create_index(name, "games", ["game_type", *columns], sqlite_where=finished)


def _rooms() -> None:
    op.add_column("rooms", sa.Column("called_off", sa.Boolean, nullable=False, server_default="0"))
    op.create_index("ix_rooms_series", "rooms", ["series"])
    op.create_index("ix_rooms_invite_hash", "rooms", ["invite_hash"])
    # A game that was given up before its first move, or before anyone joined, has no winner.
    op.execute(
        "UPDATE rooms SET called_off = 1 WHERE EXISTS (SELECT 1 FROM games"
        " WHERE id = game_id AND ending = 'resigned'"
        " AND (position = '' OR (invite_hash IS NOT NULL AND o_token_hash IS NULL)))"
    )
    op.execute(
        "UPDATE games SET winner = NULL, ending = NULL"
        " WHERE id IN (SELECT game_id FROM rooms WHERE called_off)"
    )


def _progress() -> None:
    op.create_table(
        "puzzles",
        sa.Column("game_type", sa.String, primary_key=True),
        sa.Column("level", sa.Integer, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("best", sa.Integer, nullable=False),
        sa.Column("missed", sa.JSON, nullable=False),
        sa.Column("daily", sa.String),
        sa.Column("daily_slips", sa.Integer, nullable=False),
        sa.Column("daily_solved", sa.Boolean, nullable=False),
    )
    op.create_table(
        "reviews",
        sa.Column(
            "game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("position", sa.String, nullable=False),
        sa.Column("accuracy", sa.Double),
        sa.Column("mistakes", sa.JSON, nullable=False),
    )


def _learners() -> None:
    op.create_table(
        "weights",
        sa.Column("learner", sa.String, sa.ForeignKey("learners.name"), primary_key=True),
        sa.Column("checksum", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "grades",
        sa.Column("learner", sa.String, sa.ForeignKey("learners.name"), primary_key=True),
        sa.Column("games", sa.Integer, primary_key=True),
        sa.Column("scores", sa.JSON, nullable=False),
    )
