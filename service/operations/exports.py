"""Write a run as a table, as data or as a drawing."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from puzzles.errors import InvalidInput
from service.formats.document import Document
from service.formats.tables.and_or import and_or_table
from service.formats.tables.games import game_table
from service.formats.tables.html import write_html
from service.formats.tables.latex import write_latex
from service.formats.tables.paths import path_table
from service.formats.tables.plain import write_csv, write_markdown, write_text
from service.formats.tables.table import Table
from service.formats.texts import say
from service.formats.trace import Trace
from service.operations.calls import Call, Context, Reply
from service.operations.runs import stored_run
from service.operations.solving import steps_of
from service.schemas.problems import KINDS
from service.search.algorithms import Family
from service.store.runs import chunks_from
from service.store.traces import read_steps
from service.store.traces.chunk import Chunk

_TABLES = {Family.PATH: path_table, Family.GAME: game_table, Family.AND_OR: and_or_table}

_WRITERS: dict[str, tuple[Callable[[Table], Iterator[str]], str, str]] = {
    "text": (write_text, "text/plain", "txt"),
    "markdown": (write_markdown, "text/markdown", "md"),
    "csv": (write_csv, "text/csv", "csv"),
    "latex": (write_latex, "text/x-tex", "tex"),
    "html": (write_html, "text/html", "html"),
}
MEDIA_TYPES = tuple(media for _, media, _ in _WRITERS.values())


def get_trace(context: Context, call: Call) -> Reply:
    number, run = stored_run(context, call.parameters["id"])
    return Reply(export(run, chunks_from(context.database, number, 0), call.parameters))


def export(run: dict[str, Any], chunks: Iterable[Chunk], query: Mapping[str, Any]) -> Document:
    family, lang = KINDS[run["kind"]].family, query["lang"]
    if query["view"] == "negamax" and family is not Family.GAME:
        raise InvalidInput("Only a game's values can be shown as negamax does. Leave 'view' out.", "/view")
    limit = query.get("frontier_limit", 1000 if run["step_count"] <= 200 else 20)
    steps = read_steps(chunks, 0, limit) if family is Family.PATH else steps_of(run, chunks, lang, limit)
    table = _TABLES[family](Trace(run, steps, lang, limit, query["view"] == "negamax"))
    if not run["step_count"]:
        table = replace(table, headings=(), answer=[*table.answer, say("tables.no_steps", lang)])
    write, media_type, extension = _WRITERS[query["format"]]
    return Document(map(str.encode, write(table)), media_type, f"{run['algorithm']}.{extension}")
