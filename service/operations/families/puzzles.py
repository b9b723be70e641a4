"""Path problems, with what some puzzles need round the search: a pattern database, and a pointer to a late fault."""

from service.operations.families import paths
from service.operations.families.faults import faults_in_problem
from service.operations.families.solution import Solution
from service.operations.tasks import Task
from service.schemas.problems.sliding_tiles import hand_over_database
from service.search.budget import Budget
from service.store.traces.chunk import Sink

annotate = paths.annotate


@faults_in_problem()
def solve_task(task: Task, budget: Budget, sink: Sink | None) -> Solution:
    hand_over_database(task.problem, budget)
    return paths.solve_task(task, budget, sink)
