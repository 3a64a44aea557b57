"""Brings a file's schema up to date."""

from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, inspect, text, update

from ttt_tui.errors import TttError
from ttt_tui.storage.conditions import CHECKSUM, IS_PLAYABLE
from ttt_tui.storage.tables import REVISION, GameRow

_alembic = Lock()
"""Alembic keeps the migration under way in globals."""


def is_current(connection: Connection, path: Path) -> bool:
    """Return whether the file needs no migration. Raise if it is newer, or not ttt's at all."""
    tables = inspect(connection).get_table_names()
    if tables and "alembic_version" not in tables:
        raise TttError("database_foreign", file=path)
    query = text("SELECT version_num FROM alembic_version")
    revision = str(connection.scalar(query)) if tables else "0"
    if not revision.isdecimal():  # Alembic's usual revisions are hashes, and ours are numbers.
        raise TttError("database_foreign", file=path)
    if int(revision) > int(REVISION):
        raise TttError("database_newer", file=path)
    return revision == REVISION


def check_revision(connection: Connection, path: Path) -> None:
    """Refuse to write to a file that a newer ttt has migrated since this one opened it."""
    if connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() != REVISION:
        raise TttError("database_newer", file=path)


def migrate(connection: Connection, path: Path) -> None:
    """Run every migration that the file lacks, in one transaction."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")  # Of two processes, the second finds it done.
    with _alembic:
        from alembic import command, config, util

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "ttt_tui.storage:migrations")
        try:
            command.upgrade(settings, "head")
        except util.CommandError as error:
            raise TttError("database_foreign", file=path) from error
    unchecked = GameRow.checksum.is_(None) & IS_PLAYABLE
    connection.execute(update(GameRow).where(unchecked).values(checksum=CHECKSUM))
    connection.commit()
