"""Runs, and their traces in chunks."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, String, Table

from service.store.tables import Serial, identity, metadata

runs = Table(
    "runs",
    metadata,
    *identity(),
    Column("status", String(16), nullable=False),
    Column("kind", String(32), nullable=False),
    Column("algorithm", String(32), nullable=False),
    Column("convention", String(32), nullable=False),
    Column("step_count", BigInteger, nullable=False),
    # JSON: the rules in force, the result and the warnings.
    Column("report", LargeBinary, nullable=False),
    # The request's body, as it was sent.
    Column("request", LargeBinary, nullable=False),
)

trace_chunks = Table(
    "trace_chunks",
    metadata,
    Column("run_number", Serial, ForeignKey("runs.number", ondelete="CASCADE"), primary_key=True),
    Column("first_step", BigInteger, primary_key=True),
    Column("step_count", Integer, nullable=False),
    # Names the layout of `packed`, with its version.
    Column("packing", String(16), nullable=False),
    Column("packed", LargeBinary, nullable=False),
)
