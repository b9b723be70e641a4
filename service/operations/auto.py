"""`auto`: the fastest exact method for each problem."""

from typing import Any

from puzzles.path_problem import PathProblem
from service.search.budget import Budget
from service.search.method import Method
from service.search.paths.solve import PathResult, solve
from service.search.paths.variants import start_search


def cheapest_path(problem: PathProblem[Any], budget: Budget) -> tuple[PathResult, str]:
    """A cheapest path, and the name of the method. A user's own heuristic is not trusted, and so not used."""
    algorithm = "astar" if problem.has_heuristic and problem.consistent else "uniform_cost"
    return solve(start_search(problem, Method.of(algorithm), budget)), algorithm


def compiled_path(problem: PathProblem[Any], method: Method, budget: Budget) -> PathResult | None:
    """The engine's very result from a kernel, or None where there is no such kernel."""
    return None
