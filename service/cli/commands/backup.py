"""`pathmark backup`."""

import sqlite3
from contextlib import closing
from pathlib import Path

import click

from service.settings import Settings
from service.store.backups import BackupError, back_up
from service.store.database import Database


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, force: bool) -> None:
    """Copy the database into FILE. This is safe while serving.

    FILE is a SQLite database, also when it is taken from PostgreSQL. `pathmark restore` reads it.
    """
    if file.exists() and not force:
        raise click.ClickException(f"{file} exists. Name another file, or add --force.")
    with closing(Database(Settings.from_environment().database)) as database:
        try:
            back_up(database, file)
        except BackupError as error:
            raise click.ClickException(str(error)) from None
        except (OSError, sqlite3.Error) as error:
            raise click.ClickException(f"No backup was made at {file}: {getattr(error, 'strerror', error)}.") from None
    click.echo(f"Wrote {file} ({file.stat().st_size:,} bytes).")
