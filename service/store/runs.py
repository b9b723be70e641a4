"""Queries about runs and their traces."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, func, insert, select

from service.store.database import Database
from service.store.tables.runs import runs, trace_chunks
from service.store.traces.chunk import Chunk

SUMMARY = [column for column in runs.c if column.name not in ("report", "request")]

_INSERT_RUN = insert(runs)
_INSERT_CHUNK = insert(trace_chunks)


def insert_run(connection: Connection, row: Mapping[str, Any], chunks: Sequence[Chunk]) -> None:
    key = connection.execute(_INSERT_RUN, row).inserted_primary_key
    if key and chunks:
        connection.execute(_INSERT_CHUNK, [{"run_number": key[0], **vars(chunk)} for chunk in chunks])


def chunks_from(database: Database, run_number: int, step: int) -> Iterator[Chunk]:
    """The chunk that holds this step, and then those after it. No connection is held between two of them."""
    chunk = trace_chunks.c
    of_run = chunk.run_number == run_number
    while True:
        holding = select(func.max(chunk.first_step)).where(of_run, chunk.first_step <= step).scalar_subquery()
        columns = select(chunk.first_step, chunk.step_count, chunk.packing, chunk.packed)
        with database.reading() as connection:
            row = connection.execute(columns.where(of_run, chunk.first_step == holding)).first()
        if row is None or row.first_step + row.step_count <= step:
            return
        yield Chunk(*row)
        step = row.first_step + row.step_count
