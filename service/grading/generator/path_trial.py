"""Run a path search rightly, and then under each misconception, to see where the two part."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations, islice, zip_longest
from typing import Any

from puzzles.path_problem import PathProblem
from service.grading.generator.trials import Showing, Slip
from service.grading.misconceptions.paths import Bend, misconceptions_of
from service.search.algorithms import Key, Placement
from service.search.budget import Budget
from service.search.method import Method
from service.search.paths.engine import GOAL, ITERATION, Search
from service.search.paths.steps import IN_ORDER, Node, Step
from service.search.paths.variants import Beam, BranchAndBound, start_search
from service.search.rules import IF_CHEAPER

ORDER_AS_PATH: Slip = ("order_as_path", 0)


@lru_cache(maxsize=256)
def _bends(method: Method) -> dict[Slip, Bend]:
    return {(name, way): bend for name, bends in misconceptions_of(method).items() for way, bend in enumerate(bends)}


class PathTrial:
    def __init__(
        self, problem: PathProblem[Any], method: Method, most_steps: int, budget: Budget | None = None
    ) -> None:
        self.problem, self.method, self.most_steps, self.budget = problem, method, most_steps, budget or Budget()
        self.taken: list[Step] = []
        self.open_choices: list[list[Node]] = []
        """Wherever several nodes might have been taken."""
        self.ties = 0
        """Those choices, and also equal keys further back on the frontier, which leave its written order open."""
        search = start_search(problem, method, self.budget)
        sorts = search.placement in (Placement.SORTED, Placement.SORTED_AT_FRONT) or isinstance(search, Beam)
        for step in _steps(search, most_steps):
            self.taken.append(step)
            if sorts:
                self._note_ties(search, step)
        self.ended, self.goal = search.finished(), search.best
        self.solved = self.ended and self.goal is not None
        self.order = [step.node.state for step in self.taken if step.node and step.type in IN_ORDER]
        self.rows, self.steps = len(self.order), len(self.taken)

    def _note_ties(self, search: Search, step: Step) -> None:
        waiting = search.frontier.waiting
        keys = set(map(search.key, waiting))
        if isinstance(search, BranchAndBound) and search.bound in keys:
            self.ties += 1
        if len(keys) < len(waiting) and not search.finished():
            new = {each.node for each in step.successors}
            pairs = (pair for pair in combinations(waiting, 2) if pair[0] in new or pair[1] in new)
            self.ties += any(search.tied(*pair) for pair in pairs)
            if len(allowed := search.allowed()) > 1:
                self.open_choices.append(allowed)

    @cached_property
    def _bent(self) -> dict[Slip, Bend]:
        return _bends(self.method)

    @property
    def slips(self) -> list[tuple[Slip, Showing]]:
        most = {ORDER_AS_PATH: Showing.CONCLUSION} | dict.fromkeys(self._bent, Showing.ORDER)
        lower = {("depth_off_by_one", 2): Showing.TABLE}  # The same passes, numbered from 1.
        if self.method.algorithm.key is Key.H:  # A goal has the lowest h, so it is taken as soon as it is generated.
            lower |= {("goal_on_generation", 0): Showing.TABLE, ("goal_on_generation", 1): Showing.NOWHERE}
        if self.method.algorithm.name == "hill_climbing" and not self.method.rules.backtrack:
            # While h keeps falling, the best successor is the best node of all, and nothing is taken but the path.
            lower |= {("whole_frontier", way): Showing.TABLE for way in (0, 1)} | {ORDER_AS_PATH: Showing.NOWHERE}
        return [(slip, level) for slip in most if (level := lower.get(slip, most[slip]))]

    def showing(self, slip: Slip) -> Showing:
        levels = (Showing.CONCLUSION,) if slip == ORDER_AS_PATH else (Showing.ORDER, Showing.TABLE)
        return next((level for level in levels if self.shows(slip, level)), Showing.NOWHERE)

    def shows(self, slip: Slip, wanted: Showing) -> bool:
        if slip == ORDER_AS_PATH:
            return self.goal is not None and self.order != [node.state for node in self.goal.path()]
        search = self._bent[slip].start(self.problem, self.budget)
        if wanted is Showing.ORDER:
            return self._leaves_the_order(search)
        return any(row != right for row, right in zip_longest(self._table(search), self._right_table))

    def _leaves_the_order(self, search: Search) -> bool:
        """Whether the marker would refuse this search's order, however its own ties were broken."""
        right = iter(self.taken)
        for step in _steps(search, 2 * self.most_steps):
            if step.node and step.type in IN_ORDER:
                state = step.node.state
                # A row may also stand for one of the right run's optional steps.
                due = next((s.node for s in right if s.node and (s.type in IN_ORDER or s.node.state == state)), None)
                if due is None:
                    return True
                if due.state != state:
                    rivals = (node for node in search.frontier.waiting if node.state == due.state)
                    return not any(search.tied(step.node, node) for node in rivals)
        left_out = [step.type for step in right if step.type in IN_ORDER]
        return left_out not in ([], [GOAL])

    @cached_property
    def _right_table(self) -> list[Any]:
        return list(self._table(start_search(self.problem, self.method, self.budget)))

    def _table(self, search: Search) -> Iterator[Any]:
        with_g = self.method.algorithm.key in (Key.G, Key.F) or self.method.rules.duplicates in IF_CHEAPER
        name = self.problem.name
        for step in _steps(search, self.most_steps):
            if step.type is ITERATION:
                yield step.bound
            elif step.node and step.type in IN_ORDER:
                waiting = () if search.done else search.frontier.waiting
                yield step.node.state, sorted((name(node.state), node.g if with_g else 0) for node in waiting)


def _steps(search: Search, most: int) -> Iterator[Step]:
    return islice(iter(lambda: None if search.finished() else search.step(), None), most)
