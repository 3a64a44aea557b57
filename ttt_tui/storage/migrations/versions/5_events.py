"""Puzzle progress as events, finished lessons, forfeits, and reviews that can be redone."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("games", sa.Column("forfeit", sa.String))
    op.add_column("rooms", sa.Column("reinviting", sa.Boolean, nullable=False, server_default="0"))
    op.execute(  # A ttt of schema 3 that was still open did not set it.
        "UPDATE games SET move_count = length(position) WHERE game_type != 'ultimate'"
    )
    _create_tables()
    _carry_over_puzzles()


def _create_tables() -> None:
    op.drop_table("reviews")  # They are worked out again from the games.
    op.create_table(
        "reviews",
        sa.Column(
            "game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("position", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("findings", sa.JSON, nullable=False),
    )
    op.create_table(
        "puzzle_events",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game_type", sa.String, nullable=False),
        sa.Column("created_at", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("position", sa.String, nullable=False),
        sa.Column("wrong_tries", sa.Integer, nullable=False),
        sa.Column("daily", sa.String),
        sa.Column("depth", sa.Integer),
        sa.Column("idea", sa.String),
        sa.Column("difficulty", sa.Double),
        sa.Column("value", sa.Integer),
    )
    op.create_table(
        "lessons",
        sa.Column("game_type", sa.String, primary_key=True),
        sa.Column("lesson", sa.String, primary_key=True),
        sa.Column("finished_at", sa.String, nullable=False),
    )


def _carry_over_puzzles() -> None:
    """Turn each game's row of totals into events that lead to the same totals."""
    missed = "json_each(CASE WHEN json_valid(CAST(missed AS TEXT)) THEN CAST(missed AS TEXT) END)"
    for kind_position_tries_daily_value in (
        f"'wrong', CAST(atom AS TEXT), 1, NULL, NULL FROM puzzles, {missed} WHERE atom NOT NULL",
        "'streak', '', 0, NULL, best FROM puzzles",
        "'streak', '', 0, NULL, streak FROM puzzles",
        "'level', '', 0, NULL, level FROM puzzles",
        "CASE WHEN daily_solved THEN 'solved' ELSE 'wrong' END, '', daily_slips, daily, NULL"
        " FROM puzzles WHERE daily NOT NULL",
    ):
        op.get_bind().exec_driver_sql(
            "INSERT INTO puzzle_events"
            " (game_type, created_at, kind, position, wrong_tries, daily, value)"
            " SELECT game_type, strftime('%Y-%m-%dT%H:%M:%f000+00:00', 'now'), "
            + kind_position_tries_daily_value
        )
    op.drop_table("puzzles")
