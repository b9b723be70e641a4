"""Cheapest paths between many pairs of states of one stored problem."""

from typing import Any

from puzzles.errors import InvalidInput
from puzzles.exact import plain
from service.operations import auto
from service.operations.calls import Call, Context, Refusal, Reply, not_found
from service.operations.problems import stored_definition
from service.schemas.stored_problems import PathsRequestSchema
from service.search.algorithms import Family
from service.search.budget import LimitReached


def find_paths(context: Context, call: Call) -> Reply:
    request = context.read(call, PathsRequestSchema)
    if (definition := stored_definition(context, call.parameters["id"])) is None:
        raise not_found("problem")
    if definition.family is not Family.PATH:
        raise Refusal(422, f"A problem of the kind '{definition.kind}' has no paths. POST /runs solves it.")
    budget = context.budget(request.get("limits"))
    results: list[dict[str, Any]] = []
    for index, (start, goal) in enumerate(request["pairs"]):
        try:
            problem = definition.build({"start": start, "goal": goal})
        except InvalidInput as error:
            raise InvalidInput(error.detail, f"/pairs/{index}/{int(not error.pointer.startswith('/start'))}") from None
        found, _ = auto.cheapest_path(problem, budget)
        if found.limit:
            raise LimitReached(found.limit)
        path = found.states and request["paths"] and list(map(problem.name, found.states))
        results.append({"cost": None if found.cost is None else plain(found.cost, problem.scale), "path": path or None})
    return Reply({"results": results})
