"""The tables, a file for each subject. Every change to one needs a migration."""

import secrets
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import BigInteger, Column, DateTime, Dialect, Integer, MetaData, String, TypeDecorator

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)

Serial = BigInteger().with_variant(Integer, "sqlite")
"""SQLite counts up only a column that is declared INTEGER."""


class Moment(TypeDecorator[datetime]):
    """A time with its zone. It is kept in UTC, because SQLite keeps no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def identity() -> tuple[Column[Any], ...]:
    """`number` orders rows and joins them; `id` is what users see."""
    return (
        Column("number", Serial, primary_key=True),
        Column("id", String(32), nullable=False, unique=True),
        Column("created_at", Moment, nullable=False),
    )


def new_identity() -> dict[str, Any]:
    return {"id": secrets.token_hex(16), "created_at": datetime.now(UTC)}
