"""Make, keep, list and delete runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from service.formats.json_text import decode, encode
from service.operations.calls import API, Call, Context, Reply, not_found
from service.operations.solving import solve_request
from service.operations.tasks import load_task
from service.schemas.runs import RunRequestSchema
from service.store import rows
from service.store.runs import SUMMARY, insert_run
from service.store.tables import new_identity
from service.store.tables.runs import runs
from service.store.traces.chunk import Chunk

_IN_COLUMNS = ("kind", "algorithm", "convention", "step_count")


def create_run(context: Context, call: Call) -> Reply:
    request = context.read(call, RunRequestSchema)
    chunks: list[Chunk] = []
    solved = solve_request(context, load_task(context, request), request, chunks.append)
    if not request["store"]:
        return Reply(unstored(solved))
    run = keep_run(context, call.body, solved, chunks)
    return Reply(run, 201, run["links"]["self"])


def unstored(solved: Mapping[str, Any]) -> dict[str, Any]:
    return {"id": None, "status": "done", **solved, "links": {}}


def keep_run(
    context: Context, request_body: bytes, solved: Mapping[str, Any], chunks: Sequence[Chunk]
) -> dict[str, Any]:
    """Store a finished run in one transaction, and give it as the API does."""
    columns = new_identity() | {"status": "done"} | {name: solved[name] for name in _IN_COLUMNS}
    report = {name: value for name, value in solved.items() if name not in _IN_COLUMNS}
    row = columns | {"report": encode(report), "request": request_body}
    with context.database.writing() as connection:
        insert_run(connection, row, chunks)
    return _view(columns, report)


def stored_run(context: Context, id: str) -> tuple[int, dict[str, Any]]:
    """The run's row number, which its chunks refer to, and the run as the API gives it."""
    with context.database.reading() as connection:
        row = rows.find(connection, runs, id, *SUMMARY, runs.c.report)
    if row is None:
        raise not_found("run")
    return row.number, _view(row._asdict(), decode(row.report))


def get_run(context: Context, call: Call) -> Reply:
    return Reply(stored_run(context, call.parameters["id"])[1])


def list_runs(context: Context, call: Call) -> Reply:
    limit = call.parameters["limit"]
    with context.database.reading() as connection:
        page, before = rows.newest(connection, runs, SUMMARY, limit, call.parameters.get("before"))
    listed = [_view(row._asdict(), {}) for row in page]
    return Reply({"runs": listed, "next": before and f"{API}/runs?limit={limit}&before={before}"})


def delete_run(context: Context, call: Call) -> Reply:
    with context.database.writing() as connection:
        if not rows.remove(connection, runs, call.parameters["id"]):
            raise not_found("run")
    return Reply(status=204)


def _view(columns: Mapping[str, Any], report: Mapping[str, Any]) -> dict[str, Any]:
    address = f"{API}/runs/{columns['id']}"
    links = {"self": address, "view": f"/#/runs/{columns['id']}"}
    links |= {part: f"{address}/{part}" for part in ("steps", "trace", "request")}
    return {name: columns[name] for name in ("id", "status", "created_at", *_IN_COLUMNS)} | {**report, "links": links}
