"""`pathmark serve`."""

import click
from flask import Flask
from gunicorn.app.base import BaseApplication

from service.app import create_app
from service.settings import Settings
from service.store.database import Database
from service.store.migrate import NewerDatabase, migrate


class _Server(BaseApplication):
    def __init__(self, settings: Settings, options: dict[str, object]) -> None:
        self.settings, self.options = settings, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return create_app(self.settings)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=2, show_default=True, type=click.IntRange(1), help="HTTP processes.")
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database and serve the API."""
    settings = Settings.from_environment()
    try:
        migrate(Database(settings.database))
    except NewerDatabase as error:
        raise click.ClickException(str(error)) from None
    _Server(settings, {"bind": f"{host}:{port}", "workers": workers, "worker_class": "gthread", "threads": 8}).run()
