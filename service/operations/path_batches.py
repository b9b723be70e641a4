"""Cheapest paths between many pairs of states of one stored problem."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from puzzles.errors import InvalidInput
from puzzles.exact import plain
from puzzles.graph import GraphProblem
from puzzles.grid import GridProblem
from service.operations import auto
from service.operations.calls import Call, Context, Refusal, Reply, not_found
from service.operations.problems import stored_definition
from service.schemas.problems import Definition
from service.schemas.stored_problems import PathsRequestSchema
from service.search.algorithms import Family
from service.search.budget import Budget, LimitReached

Pairs = list[list[Any]]
Result = dict[str, Any]

_PAIRS_BETWEEN_CHECKS = 1_000


def find_paths(context: Context, call: Call) -> Reply:
    request = context.read(call, PathsRequestSchema)
    if (definition := stored_definition(context, call.parameters["id"])) is None:
        raise not_found("problem")
    if definition.family is not Family.PATH:
        raise Refusal(422, f"A problem of the kind '{definition.kind}' has no paths. POST /runs solves it.")
    batch = definition, request["pairs"], request["paths"], context.budget(request.get("limits"))
    return Reply({"results": _all_at_once(*batch) or list(_one_by_one(*batch))})


def _problem(definition: Definition, pairs: Pairs, index: int) -> Any:
    start, goal = pairs[index]
    try:
        return definition.build({"start": start, "goal": goal})
    except InvalidInput as error:
        raise InvalidInput(error.detail, f"/pairs/{index}/{int(not error.pointer.startswith('/start'))}") from None


def _result(cost: int | None, scale: int, path: list[str] | None) -> Result:
    return {"cost": None if cost is None else plain(cost, scale), "path": path}


def _one_by_one(definition: Definition, pairs: Pairs, with_paths: bool, budget: Budget) -> Iterator[Result]:
    for index in range(len(pairs)):
        budget.check()
        problem = _problem(definition, pairs, index)
        found, _ = auto.cheapest_path(problem, budget)
        if found.limit:
            raise LimitReached(found.limit)
        path = list(map(problem.name, found.states)) if found.states and with_paths else None
        yield _result(found.cost, problem.scale, path)


def _all_at_once(definition: Definition, pairs: Pairs, with_paths: bool, budget: Budget) -> list[Result] | None:
    """In a kernel, on all cores. None where no kernel fits."""
    if not pairs or not auto.worth_compiling(first := _problem(definition, pairs, 0), len(pairs)):
        return None
    budget.supervisor.before_heavy_work()
    from service.kernels import graphs, grids
    from service.kernels.routes import Route, named

    name: Callable[[int], str]
    routes: list[Route | None] | None
    numbered = list(_numbered(definition, pairs, first, budget))
    if isinstance(first, GridProblem):
        name, routes = partial(grids.name_at, first), grids.cheapest_routes(first.grid, numbered, budget)
    else:
        name, routes = first.graph.names.__getitem__, graphs.cheapest_routes(first.graph, numbered, budget)
    if routes is None:
        return None
    paths = iter(named([route[1] for route in routes if route and with_paths], name))
    return [_result(route and route[0], first.scale, next(paths, None) if route else None) for route in routes]


def _numbered(
    definition: Definition, pairs: Pairs, first: GraphProblem | GridProblem, budget: Budget
) -> Iterator[tuple[int, int]]:
    """The schema takes as long as a search does, so it reads only the pairs that are not plainly right."""
    for index, pair in enumerate(pairs):
        start, goal = _plain_number(first, pair[0]), _plain_number(first, pair[1])
        if start is None or goal is None:
            read = _problem(definition, pairs, index)
            on_grid = isinstance(read, GridProblem)
            start, goal = map(read.grid.index, (read.start, read.goal)) if on_grid else (read.start, *read.goals)
        if not index % _PAIRS_BETWEEN_CHECKS:
            budget.check()
        yield start, goal


def _plain_number(problem: GraphProblem | GridProblem, state: Any) -> int | None:
    if isinstance(problem, GraphProblem):
        return problem.graph.numbers.get(str(state)) if type(state) in (str, int) else None
    if type(state) is not list or list(map(type, state)) != [int, int]:
        return None
    try:
        return problem.grid.index(problem.grid.cell(state, ""))
    except InvalidInput:
        return None
