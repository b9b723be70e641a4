"""`pathmark solve`."""

import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, BinaryIO

import click

from puzzles.errors import InvalidInput, did_you_mean
from service import examples
from service.cli.progress import progress_bar
from service.formats.json_text import BrokenJson, decode, encode
from service.formats.texts import LANGUAGES, say
from service.operations.calls import Context
from service.operations.drawings import drawing_document
from service.operations.exports import Finished, export
from service.operations.problem_drawings import problem_drawing
from service.operations.runs import unstored
from service.operations.solving import DEFAULT_TRACED_STEPS, solve_request
from service.operations.tasks import load_task
from service.schemas.base import load
from service.schemas.exports import DRAWING_FORMATS, DRAWINGS, TRACE_FORMATS, VIEWS, TraceQuery
from service.schemas.runs import RunRequestSchema
from service.settings import Settings
from service.store.traces.chunk import Chunk

Json = dict[str, Any]

_INTERRUPTED = 130
_OUR_JSON = re.compile(rb'"(problem|problem_id|kind)"\s*:')
_NAMED_STATES = ("graph", "and_or_graph")


def _pairs(context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    if wrong := [each for each in typed if "=" not in each]:
        raise click.BadParameter(f"Write it as NAME=VALUE, such as {wrong[0]}=….")
    return {name.strip(): value for name, _, value in (each.partition("=") for each in typed)}


def _named_values(flag: str, name: str, about: str) -> Any:
    return click.option(flag, name, multiple=True, metavar="NAME=VALUE", callback=_pairs, help=f"{about} Repeatable.")


@click.command()
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--example", metavar="NAME", help="A classic exercise, in place of FILE.")
@click.option("--algorithm", "-a", help="Such as bfs, astar or alpha_beta. With none, only the answer is printed.")
@click.option("--convention", "-c", help="A course's set of rules, such as list_l or open_closed.")
@click.option("--start", metavar="STATE", help="Replaces the problem's own start.")
@click.option("--goal", "goals", multiple=True, metavar="STATE", help="Replaces the problem's own goal. Repeatable.")
@_named_values("--rule", "rules", "A rule, such as ties=name.")
@_named_values("--option", "options", "An option, such as depth_limit=3.")
@_named_values("--limit", "limits", "max_steps or max_seconds.")
@click.option("--trace/--no-trace", default=None, help="--no-trace prints only the answer, and is quicker.")
@click.option("--format", "-f", type=click.Choice([*TRACE_FORMATS, "json"]), default="text", show_default=True)
@click.option("--lang", type=click.Choice(LANGUAGES), help="The language of headings and sentences.")
@click.option("--drawing", type=click.Choice(DRAWINGS), help="What dot and svg show: the search tree by default.")
@click.option("--view", type=click.Choice(VIEWS), help="negamax shows a game's values in the mover's view.")
@click.option("--frontier-limit", type=click.IntRange(0, 10_000), help="Cuts each frontier to this length.")
def solve(file: BinaryIO | None, example: str | None, **flags: Any) -> None:
    """Solve a problem, and print the table of steps and the answer.

    FILE holds a request, a problem, or a graph, maze or game tree in any format that can be imported. With - it is
    read from standard input. No server is needed.
    """
    if (file is None) == (example is None):
        raise click.UsageError(f"Give either FILE or --example, with one of: {', '.join(examples.every())}.")
    try:
        context = Context(Settings.from_environment())
        given = _read(context, file.read(), flags) if file else _example(example or "")
        request = load(RunRequestSchema, _with_flags(given, flags))
        output = click.get_binary_stream("stdout")
        output.writelines(_answer(context, request, flags))
        output.flush()
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        sys.exit(_INTERRUPTED)


def _example(name: str) -> Json:
    known = examples.every()
    if name not in known:
        raise InvalidInput(f"No example '{name}'.{did_you_mean(name, known)} Known: {', '.join(known)}.")
    return dict(known[name]["request"])


def _read(context: Context, content: bytes, flags: Json) -> Json:
    data = decode(content, context.settings.max_nesting)
    return {"problem": data} if "kind" in data else data


def _with_flags(given: Json, flags: Json) -> Json:
    request = given | {
        name: flags[name] for name in ("algorithm", "convention", "lang", "trace") if flags[name] is not None
    }
    for group in ("rules", "options", "limits"):
        if flags[group] and isinstance(own := request.get(group) or {}, dict):
            request[group] = own | {name: _value(typed) for name, typed in flags[group].items()}
    problem = request.get("problem")
    state = str if isinstance(problem, dict) and problem.get("kind") in _NAMED_STATES else _puzzle_state
    if flags["start"] is not None:
        request["start"] = state(flags["start"])
    if goals := list(map(state, flags["goals"])):
        request |= (
            {"goal": None, "goals": goals} if state is str or len(goals) > 1 else {"goal": goals[0], "goals": None}
        )
    return request


def _value(typed: str) -> Any:
    """3, true and [0, 4] are read as JSON; anything else is text."""
    try:
        return decode(typed.encode(errors="replace"))
    except BrokenJson:
        return typed


def _puzzle_state(typed: str) -> Any:
    """As JSON, or as tables write it: (0,4) or 1,2,3/4,5,6/7,8,0."""
    if not re.fullmatch(r"\(?[\d\s]+(,[\d\s,/]+)+\)?", typed):
        return _value(typed)
    rows = [_value(f"[{row}]") for row in typed.strip("()").split("/")]
    return rows if len(rows) > 1 else rows[0]


def _answer(context: Context, request: Json, flags: Json) -> Iterable[bytes]:
    lang, as_json = request["lang"], flags["format"] == "json"
    asked = {name: flags[name] for name in ("format", "drawing", "view", "frontier_limit")}
    query = load(TraceQuery, asked | {"lang": lang} | ({"format": None} if as_json else {}))
    if flags["drawing"] == "problem" and flags["format"] in DRAWING_FORMATS:
        return drawing_document(context, problem_drawing(context, request, {}, lang), query["format"], "problem").parts
    finished = _run(context, request)
    if as_json:
        return [encode(finished.run), b"\n"]
    _warn(finished.run["warnings"], lang)
    return export(context, finished, query).parts


def _run(context: Context, request: Json) -> Finished:
    chunks: list[Chunk] = []
    task = load_task(context, request)
    traced = task.method and request["trace"] and request["store"]
    most_steps = request.get("limits", {}).get("max_steps", DEFAULT_TRACED_STEPS if traced else None)
    with progress_bar(most_steps) as supervisor:
        solved = solve_request(replace(context, supervisor=supervisor), task, request, chunks.append)
    return Finished(unstored(solved), chunks, lambda: request)


def _warn(warnings: list[Json], lang: str) -> None:
    for warning in warnings:
        click.echo(say("tables.warning", lang, message=warning["message"]), err=True)
