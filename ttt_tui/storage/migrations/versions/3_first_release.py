"""The first released schema: games and their moves, the learners' bags, and a server's seats."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created_at", sa.String, nullable=False),
        sa.Column("updated_at", sa.String, nullable=False),
        sa.Column("game_type", sa.String, nullable=False),
        sa.Column("winner", sa.String),
        sa.Column("ending", sa.String),
        sa.Column("first", sa.String, nullable=False),
        sa.Column("x_name", sa.String, nullable=False),
        sa.Column("x_opponent", sa.String),
        sa.Column("o_name", sa.String, nullable=False),
        sa.Column("o_opponent", sa.String),
        sa.Column("remote", sa.String),
        sa.Column("start_ply", sa.Integer, nullable=False),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.Column("position", sa.String, nullable=False),
    )
    op.create_index("games_by_time", "games", ["created_at", "id"])
    op.create_index(
        "games_unfinished", "games", ["updated_at"], sqlite_where=sa.text("winner IS NULL")
    )
    op.create_table(
        "moves",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("ply", sa.Integer, nullable=False),
        sa.Column("player", sa.String, nullable=False),
        sa.Column("row", sa.Integer, nullable=False),
        sa.Column("col", sa.Integer, nullable=False),
        sa.Column("timestamp", sa.String, nullable=False),
        sa.UniqueConstraint("game_id", "ply"),
    )
    op.create_table(
        "learners",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("resets", sa.Integer, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
    )
    op.create_table(
        "bags",
        sa.Column("learner", sa.String, sa.ForeignKey("learners.name"), primary_key=True),
        sa.Column("pattern", sa.String, primary_key=True),
        sa.Column("beads", sa.JSON, nullable=False),
    )
    op.create_table(
        "rooms",
        sa.Column(
            "game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("series", sa.String, nullable=False),
        sa.Column("x_token_hash", sa.String, nullable=False),
        sa.Column("o_token_hash", sa.String),
        sa.Column("invite_hash", sa.String),
        sa.Column("rematch_offers", sa.String, nullable=False),
        sa.Column("next_game", sa.String),
    )
