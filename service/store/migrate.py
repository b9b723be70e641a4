"""Bring a database up to this release's tables."""

from contextlib import nullcontext
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock

from service.store.database import Database

# Found by place, not by import: the working folder may hold somebody else's `migrations` package.
_SCRIPTS = Path(__file__).resolve().parents[2] / "migrations"


class NewerDatabase(Exception):
    def __str__(self) -> str:
        return "This database was written by a newer release of Pathmark. Upgrade Pathmark; nothing has been changed."


def migrate(database: Database) -> None:
    config = Config()
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with FileLock(f"{database.file}.lock") if database.file else nullcontext(), database.reading() as connection:
        if database.file:
            # Altering a table in SQLite copies it and drops the old one, which would delete its children's rows.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        try:
            if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
                raise NewerDatabase
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            connection.commit()
        finally:
            connection.invalidate()
