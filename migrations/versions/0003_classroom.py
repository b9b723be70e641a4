"""Classes, students, assignments and submissions."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _create(table: str, owners: dict[str, str], *parts: Any, identified: bool = True) -> None:
    """`owners` maps a column to the table that it points at. The last of them gets an index."""
    identity: list[Any] = [
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite")),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.UniqueConstraint("id", name=f"uq_{table}_id"),
    ]
    op.create_table(
        table,
        *(identity if identified else []),
        *(sa.Column(column, sa.String(32), nullable=False) for column in owners),
        *parts,
        sa.PrimaryKeyConstraint(*(["number"] if identified else owners), name=f"pk_{table}"),
        *(
            sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE")
            for column, owner in owners.items()
        ),
    )
    for column in list(owners)[-1:]:
        op.create_index(f"ix_{table}_{column}", table, [column])


def upgrade() -> None:
    _create("classes", {}, sa.Column("name", sa.Text, nullable=False))
    _create(
        "students",
        {"class_id": "classes"},
        sa.Column("name", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("id_number", "email", "section", "canvas_id", "login")),
        sa.Column("token", sa.String(64), nullable=False),
        sa.Column("token_digest", sa.String(64), nullable=False),
        sa.UniqueConstraint("token_digest", name="uq_students_token_digest"),
    )
    _create(
        "assignments",
        {"class_id": "classes"},
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("due", sa.String(40)),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("feedback", sa.String(16), nullable=False),
        sa.Column("max_points", sa.Double, nullable=False),
        sa.Column("late_penalty", sa.Double, nullable=False),
        sa.Column("secret", sa.String(64), nullable=False),
    )
    _create(
        "exercises",
        {"assignment_id": "assignments"},
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("instructions", sa.Text),
        sa.Column("weight", sa.Double, nullable=False),
        sa.Column("setting", sa.LargeBinary, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
    )
    _create(
        "own_problems",
        {"exercise_id": "exercises", "student_id": "students"},
        sa.Column("problem", sa.LargeBinary, nullable=False),
        identified=False,
    )
    _create(
        "extensions",
        {"assignment_id": "assignments", "student_id": "students"},
        sa.Column("due", sa.String(40), nullable=False),
        identified=False,
    )
    _create(
        "submissions",
        {"exercise_id": "exercises", "student_id": "students"},
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("source", sa.String(16), nullable=False),
        sa.Column("idempotency_key", sa.String(64)),
        sa.Column("answer", sa.LargeBinary, nullable=False),
        sa.Column("read", sa.LargeBinary),
        sa.Column("revision", sa.Integer),
        sa.Column("retries", sa.Integer, nullable=False),
        sa.Column("auto_score", sa.Double),
        sa.Column("diagnoses", sa.Text, nullable=False),
        sa.Column("grading", sa.LargeBinary),
        sa.Column("teacher_score", sa.Double),
        sa.Column("reason", sa.Text),
        sa.Column("marked_at", sa.DateTime),
        sa.Column("appeal", sa.Text),
        sa.Column("appealed_at", sa.DateTime),
        sa.UniqueConstraint(
            "exercise_id", "student_id", "attempt", name="uq_submissions_exercise_id_student_id_attempt"
        ),
    )
