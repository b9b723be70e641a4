"""Grades. One never changes, and is only ever fetched whole."""

from sqlalchemy import Column, LargeBinary, Table

from service.store.tables import identity, metadata

grades = Table(
    "grades",
    metadata,
    *identity(),
    # The reply as JSON, compressed with zlib.
    Column("body", LargeBinary, nullable=False),
)
