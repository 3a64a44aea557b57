"""No more triggers, and a checksum for each game."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    for name in "added", "changed":
        op.execute(f"DROP TRIGGER IF EXISTS count_moves_when_{name}")
    op.add_column("games", sa.Column("checksum", sa.Integer))
