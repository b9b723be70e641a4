"""Connections and transactions. SQLite's defaults lose writes under several processes, so none is left as it is."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from service.settings import BadSetting
from service.store.commits import SharedCommits

_PATIENCE_SECONDS = 30
_SQLITE_PRAGMAS = (
    f"busy_timeout={_PATIENCE_SECONDS * 1000}",
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    f"journal_size_limit={64 * 2**20}",
)
_BUSY = "it is too busy"
_FULL = "its disk is full"
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "its disk is full or failing",
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_PROTOCOL: _BUSY,
    sqlite3.SQLITE_CANTOPEN: "its file cannot be opened",
    sqlite3.SQLITE_READONLY: "its file is read-only",
    sqlite3.SQLITE_CORRUPT: "its file is damaged",
    sqlite3.SQLITE_NOTADB: "its file is not a SQLite database",
}
_POSTGRES_DISK_FULL = "53100"
_BAD_URL = "PATHMARK_DATABASE_URL must be like sqlite:////folder/file.sqlite3 or postgresql://user:password@host/name."


class Unavailable(Exception):
    """The database cannot be used just now, through no fault of the request."""

    def __str__(self) -> str:
        return f"The database cannot be used: {self.args[0]}."


class NewerDatabase(Exception):
    def __str__(self) -> str:
        return "This database was written by a newer release of Pathmark. Upgrade Pathmark; nothing has been changed."


class Database:
    def __init__(self, url: str) -> None:
        parsed = _parse(url)
        self.file = Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None
        self.engine = _sqlite_engine(parsed, self.file) if self.file else _postgres_engine(parsed)
        self._writer = Lock()
        self.shared_commits = SharedCommits(self._driver_transaction) if self.file else None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.DBAPIError, exc.TimeoutError) as error:
            if cause := _cause(error):
                raise Unavailable(cause) from error
            raise

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        turn: AbstractContextManager[None] = self._turn() if self.file else nullcontext()
        with turn, self.reading() as connection, connection.begin():
            if self.file:
                # A transaction that reads first could otherwise fail at its first write, however long it may wait.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def _driver_transaction(self) -> Iterator[sqlite3.Connection]:
        with self._turn(), closing(self.engine.raw_connection()) as pooled:
            connection: Any = pooled.driver_connection
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """SQLite's writers wait by sleeping, ever longer, so one process can starve another. These wake at once."""
        if not self._writer.acquire(timeout=_PATIENCE_SECONDS):
            raise Unavailable(_BUSY)
        try:
            with _among_processes(f"{self.file}.turn"):
                yield
        finally:
            self._writer.release()

    def vacuum(self) -> None:
        with self.reading() as connection:
            if self.file:
                connection.exec_driver_sql("VACUUM")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            else:
                connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM FULL")

    def close(self) -> None:
        """Drop the connections. None may be open across a fork; new ones are made as they are needed."""
        self.engine.dispose()


@contextmanager
def _among_processes(file: str) -> Iterator[None]:
    """Only for fairness. SQLite's own locks keep the data safe where this one cannot be had."""
    with ExitStack() as stack:
        with suppress(OSError, ImportError):
            from fcntl import LOCK_EX, flock

            descriptor = os.open(file, os.O_RDONLY | os.O_CREAT, 0o600)
            stack.callback(os.close, descriptor)
            flock(descriptor, LOCK_EX)
        yield


def _parse(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise BadSetting(_BAD_URL) from None
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.get_backend_name() != "sqlite" or parsed.database in (None, "", ":memory:"):
        raise BadSetting(_BAD_URL)
    return parsed


def _sqlite_engine(url: URL, file: Path) -> Engine:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Unavailable(f"the folder {file.parent} cannot be made ({error.strerror})") from None
    # The connection that was used last has the warmest cache. Parameters stay out of errors, which are logged.
    engine = create_engine(url, hide_parameters=True, pool_size=16, max_overflow=-1, pool_use_lifo=True)
    event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _set_up_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _postgres_engine(url: URL) -> Engine:
    # A process that freezes inside a transaction must not keep its locks for good.
    defaults = {"connect_timeout": "10", "options": "-c idle_in_transaction_session_timeout=120s"}
    url = url.update_query_dict({name: value for name, value in defaults.items() if name not in url.query})
    try:
        return create_engine(url, hide_parameters=True, pool_pre_ping=True, pool_timeout=_PATIENCE_SECONDS)
    except ImportError:
        raise BadSetting("PostgreSQL needs Pathmark's extra 'scale': pip install '.[scale]'.") from None


def _cause(error: exc.DBAPIError | exc.TimeoutError) -> str | None:
    """Why the database is out of use, or None if the error is the statement's own."""
    if isinstance(error, exc.TimeoutError):
        return _BUSY
    if isinstance(error.orig, sqlite3.Error):
        return _SQLITE_CAUSES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF)
    if getattr(error.orig, "sqlstate", None) == _POSTGRES_DISK_FULL:
        return _FULL
    unreachable = isinstance(error, exc.OperationalError) or error.connection_invalidated
    return "its server is out of reach, or refuses" if unreachable else None
