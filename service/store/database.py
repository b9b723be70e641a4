"""Connections and transactions. SQLite's defaults lose writes under several processes, so none is left as it is."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, create_engine, event, make_url

_SQLITE_PRAGMAS = ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")


class Database:
    def __init__(self, url: str) -> None:
        parsed = make_url(url)
        self.file = Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None
        self.engine = create_engine(parsed)
        if self.file:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            event.listen(self.engine, "connect", _set_up_sqlite)

    def reading(self) -> AbstractContextManager[Connection]:
        return self.engine.connect()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with self.engine.begin() as connection:
            if self.file:
                # A transaction that reads first could otherwise fail at its first write, however long it may wait.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection


def _set_up_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
