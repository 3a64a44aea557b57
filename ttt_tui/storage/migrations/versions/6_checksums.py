"""No more triggers, a checksum for each game, and who started in the index of results."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    for name in "added", "changed":
        op.execute(f"DROP TRIGGER IF EXISTS count_moves_when_{name}")
    op.add_column("games", sa.Column("checksum", sa.Integer))
    columns = "game_type updated_at x_opponent o_opponent remote assisted start_ply winner first"
    finished = sa.text("winner IS NOT NULL AND (x_opponent IS NULL OR o_opponent IS NULL)")
    op.drop_index("results_by_time", if_exists=True)
    op.create_index("results_by_time", "games", columns.split(), sqlite_where=finished)
