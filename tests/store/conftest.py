from contextlib import closing

import pytest

from service.store.database import Database
from service.store.migrate import migrate
from tests.support.databases import database_url  # noqa: F401


@pytest.fixture
def database(database_url):  # noqa: F811
    with closing(Database(database_url)) as database:
        migrate(database)
        yield database
