"""Stored problems."""

from sqlalchemy import Column, LargeBinary, String, Table

from service.store.tables import identity, metadata

problems = Table(
    "problems",
    metadata,
    *identity(),
    Column("kind", String(32), nullable=False),
    # JSON, compressed with zlib.
    Column("body", LargeBinary, nullable=False),
)
