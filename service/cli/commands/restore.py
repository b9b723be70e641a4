"""`pathmark restore`."""

from contextlib import closing
from pathlib import Path

import click

from service.settings import Settings
from service.store import backups
from service.store.database import Database


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace all that the database holds.")
def restore(file: Path, force: bool) -> None:
    """Fill the database from a backup. Stop the server first.

    It is all or nothing. The backup may come from an older release, and from the other kind of database.
    """
    with closing(Database(Settings.from_environment().database)) as database:
        try:
            backups.restore(file, database, replace=force)
        except backups.BackupError as error:
            raise click.ClickException(str(error)) from None
    click.echo(f"Restored {file}.")
