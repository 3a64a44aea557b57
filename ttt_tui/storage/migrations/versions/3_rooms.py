"""The seats of games on a server."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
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
