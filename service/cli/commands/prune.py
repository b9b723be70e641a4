"""`pathmark prune`."""

from contextlib import closing

import click

from service.jobs.steward import days_ago
from service.settings import Settings
from service.store import runs
from service.store.database import Database
from service.store.migrate import migrate


@click.command()
@click.option("--older-than", "days", type=click.FloatRange(0), metavar="DAYS", help="Delete runs of this age or more.")
@click.option("--keep", type=click.IntRange(0, 10**18), metavar="N", help="Delete all but the newest N runs.")
@click.option("--dry-run", is_flag=True, help="Only count them.")
@click.option("--vacuum", is_flag=True, help="Then give the free space back. Writers wait meanwhile.")
def prune(days: float | None, keep: int | None, dry_run: bool, vacuum: bool) -> None:
    """Delete old runs, with their steps. This is safe while serving.

    Unfinished runs, stored problems, classes and marks always stay. With neither --older-than nor --keep, it follows
    PATHMARK_RETENTION_DAYS and PATHMARK_MAX_RUNS.
    """
    settings = Settings.from_environment()
    if days is None and keep is None:
        days, keep = settings.retention_days or None, settings.max_runs or None
    made_before = None if days is None else days_ago(days)
    with closing(Database(settings.database)) as database:
        migrate(database)
        if dry_run:
            count = sum(map(len, runs.expired(database, made_before, keep)))
        else:
            count = runs.prune(database, made_before, keep)
        if vacuum and not dry_run:
            database.vacuum()
    hint = " No age or number is set: give --older-than or --keep." if days is None and keep is None else ""
    click.echo(f"{'Would delete' if dry_run else 'Deleted'} {count:,} run{'' if count == 1 else 's'}.{hint}")
