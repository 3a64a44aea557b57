"""The learners' bags."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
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
