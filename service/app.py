"""The Flask application."""

from typing import Any

from flask import Flask
from sqlalchemy import select

from service import release
from service.api.errors import add_error_handlers
from service.api.openapi import add_openapi
from service.api.views import add_routes
from service.jobs.dispatcher import Dispatcher
from service.operations.calls import Context
from service.settings import Settings
from service.store.database import Database
from service.store.migrate import migrate


def create_app(settings: Settings) -> Flask:
    database = Database(settings.database)
    migrate(database)
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=settings.max_body_bytes, MAX_FORM_MEMORY_SIZE=settings.max_body_bytes)
    add_routes(app, Dispatcher(Context(settings, database)))
    add_error_handlers(app)
    add_openapi(app)

    @app.get("/healthz")
    def health() -> dict[str, Any]:
        with database.reading() as connection:
            connection.execute(select(1))
        return {
            "status": "ok",
            "version": release(),
            "key_required": bool(settings.key),
            "public_solver": settings.public_solver,
        }

    return app
