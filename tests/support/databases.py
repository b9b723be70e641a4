"""Fixtures that run a test on SQLite, and again on PostgreSQL where PATHMARK_TEST_POSTGRES_URL names a server.

Import `database_url` and `make_api` into a conftest.py. Every test below it that asks for `api` then runs on both.
"""

import os
import secrets
import shutil
from contextlib import ExitStack, closing, contextmanager

import pytest
from sqlalchemy import make_url

from service.settings import Settings
from service.store.database import Database
from tests.support.api import Api


def server_url(name):
    """`name` is POSTGRES or REDIS."""
    variable = f"PATHMARK_TEST_{name}_URL"
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set.")


@contextmanager
def empty_postgres():
    """The URL of a new database on the test server."""
    url, name = server_url("POSTGRES"), f"pathmark_test_{secrets.token_hex(8)}"
    with closing(Database(url)) as server, server.reading() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield make_url(url).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, migrated_file, tmp_path):
    """An empty database. It has its tables once it is migrated, as it is by any application that opens it."""
    if request.param == "sqlite":
        yield f"sqlite:///{shutil.copy(migrated_file, tmp_path)}"
    else:
        with empty_postgres() as url:
            yield url


@pytest.fixture
def make_api(database_url):
    with ExitStack() as stack:

        def make(**settings):
            api = Api(Settings(**{"database_url": database_url, **settings}))
            stack.callback(api.app.extensions["pathmark"].database.close)
            return api

        yield make
