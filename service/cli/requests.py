"""A request from what was typed: an example or a file, with the flags laid over it."""

import re
from collections.abc import Mapping
from typing import Any

import click

from puzzles.errors import InvalidInput, did_you_mean
from service import examples
from service.formats.json_text import BrokenJson, decode
from service.operations.calls import Context

Json = dict[str, Any]

_OUR_JSON = re.compile(r'\W*\{.*"(problem|problem_id|kind)"\s*:', re.DOTALL)
_NAMED_STATES = ("graph", "and_or_graph")
_NUMBERS = re.compile(r"\(?[\d\s]+,[\d\s,/]+\)?")


def _pairs(context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    if wrong := [each for each in typed if "=" not in each]:
        raise click.BadParameter(f"Write it as NAME=VALUE, such as {wrong[0]}=….")
    return {name.strip(): value for name, _, value in (each.partition("=") for each in typed)}


def named_values(flag: str, name: str, about: str) -> Any:
    return click.option(flag, name, multiple=True, metavar="NAME=VALUE", callback=_pairs, help=f"{about} Repeatable.")


def example_request(name: str) -> Json:
    known = examples.every()
    if name not in known:
        raise InvalidInput(f"No example '{name}'.{did_you_mean(name, known)} Known: {', '.join(known)}.")
    return dict(known[name]["request"])


def json_request(context: Context, content: bytes) -> Json | None:
    """None if the file is neither a request nor a problem, and so is one to import."""
    try:
        data = decode(content, context.settings.max_nesting)
    except BrokenJson:
        # Whoever meant to write a request is better served by where it is broken than by a list of other formats.
        if _OUR_JSON.match(content[:100_000].decode(errors="replace")):
            raise
        return None
    if isinstance(data, dict) and ("problem" in data or "problem_id" in data):
        return data
    return {"problem": data} if isinstance(data, dict) and isinstance(data.get("kind"), str) else None


def with_flags(given: Json, flags: Mapping[str, Any]) -> Json:
    request = given | {
        name: flags[name] for name in ("algorithm", "convention", "lang", "trace") if flags[name] is not None
    }
    for group in ("rules", "options", "limits"):
        if flags[group] and isinstance(own := request.get(group) or {}, dict):
            request[group] = own | {name: _value(typed) for name, typed in flags[group].items()}
    kind = request["problem"].get("kind") if isinstance(request.get("problem"), dict) else None
    state = str if kind in _NAMED_STATES else _puzzle_state
    if flags["start"] is not None:
        request["start"] = state(flags["start"])
    if goals := list(map(state, flags["goals"])):
        several = len(goals) > 1 or kind == "and_or_graph"
        request |= {"goal": None, "goals": goals} if several else {"goal": goals[0], "goals": None}
    return request


def _value(typed: str) -> Any:
    """3, true and [0, 4] are read as JSON; anything else is text."""
    try:
        return decode(typed.encode(errors="replace"))
    except BrokenJson:
        return typed


def _puzzle_state(typed: str) -> Any:
    """As JSON, or as tables write it: (0,4) or 1,2,3/4,5,6/7,8,0."""
    if not _NUMBERS.fullmatch(typed):
        return _value(typed)
    rows = [_value(f"[{row}]") for row in typed.strip("()").split("/")]
    return rows if len(rows) > 1 else rows[0]
