"""Runs, their traces and jobs, and stored problems."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _identity(table: str) -> list[Any]:
    return [
        sa.Column("number", _SERIAL),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("number", name=f"pk_{table}"),
        sa.UniqueConstraint("id", name=f"uq_{table}_id"),
    ]


def upgrade() -> None:
    op.create_table(
        "runs",
        *_identity("runs"),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("algorithm", sa.String(32), nullable=False),
        sa.Column("convention", sa.String(32), nullable=False),
        sa.Column("step_count", sa.BigInteger, nullable=False),
        sa.Column("idempotency_key", sa.String(64)),
        sa.Column("report", sa.LargeBinary, nullable=False),
        sa.Column("request", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    keyed = sa.text("idempotency_key IS NOT NULL")
    op.create_index(
        "ix_runs_idempotency_key", "runs", ["idempotency_key"], unique=True, sqlite_where=keyed, postgresql_where=keyed
    )
    op.create_table(
        "jobs",
        sa.Column("run_number", _SERIAL),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("workers_lost", sa.Integer, nullable=False),
        sa.Column("lease_until", sa.DateTime),
        sa.Column("steps", sa.BigInteger, nullable=False),
        sa.Column("seconds", sa.Float, nullable=False),
        sa.PrimaryKeyConstraint("run_number", name="pk_jobs"),
        sa.ForeignKeyConstraint(["run_number"], ["runs.number"], name="fk_jobs_run_number", ondelete="CASCADE"),
    )
    op.create_table(
        "trace_chunks",
        sa.Column("run_number", _SERIAL),
        sa.Column("first_step", sa.BigInteger),
        sa.Column("step_count", sa.Integer, nullable=False),
        sa.Column("packing", sa.String(16), nullable=False),
        sa.Column("packed", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("run_number", "first_step", name="pk_trace_chunks"),
        sa.ForeignKeyConstraint(["run_number"], ["runs.number"], name="fk_trace_chunks_run_number", ondelete="CASCADE"),
    )
    op.create_table(
        "problems",
        *_identity("problems"),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
