"""`pathmark worker`."""

import click

from service.jobs.logs import log_to_stderr
from service.settings import Settings


@click.command()
def worker() -> None:
    """Take long runs from a broker, for a server on this machine or another.

    It needs the server's PATHMARK_BROKER_URL and PATHMARK_DATABASE_URL. PATHMARK_JOB_WORKERS is how many runs it takes
    at once. SIGTERM or Ctrl-C puts them back in the queue, and ends all of its processes.
    """
    from service.app import open_store
    from service.cli.server import working_crew

    settings = Settings.from_environment()
    if not settings.broker_url:
        raise click.ClickException("Set PATHMARK_BROKER_URL. Without a broker, `pathmark serve` runs its own workers.")
    log_to_stderr(settings)
    crew = working_crew(open_store(settings))
    click.echo(f"Pathmark is taking runs, {settings.workers} at a time.")
    crew.run()
