"""An explicit graph. Its states are numbers, and its arcs lie in flat arrays that kernels can share."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, repeat
from math import inf
from typing import Self

from puzzles.errors import InvalidInput, did_you_mean, some_of
from puzzles.exact import Exact, Units, common_scale, to_units
from puzzles.path_problem import Move, PathProblem

Edge = tuple[str, str, Exact]


@dataclass(frozen=True, eq=False)
class Arcs:
    """The arcs that leave state s are those from `offsets[s]` up to `offsets[s + 1]`."""

    offsets: Sequence[int]
    targets: Sequence[int]
    costs: Sequence[int]

    @classmethod
    def build(cls, state_count: int, edges: Iterable[tuple[int, int, int]], directed: bool) -> Self:
        rows: list[list[int]] = [[] for _ in range(state_count)]
        for source, target, cost in edges:
            rows[source] += target, cost
            if not directed and source != target:
                rows[target] += source, cost
        flat = list(chain.from_iterable(rows))
        costs = flat[1::2]
        return cls(
            offsets=array("i", accumulate((len(row) // 2 for row in rows), initial=0)),
            targets=array("i", flat[0::2]),
            costs=array("q", costs) if max(costs, default=0) < 2**63 else costs,
        )

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        for source in range(len(self.offsets) - 1):
            for arc in range(self.offsets[source], self.offsets[source + 1]):
                yield source, self.targets[arc], self.costs[arc]


@dataclass(frozen=True, eq=False)
class Graph:
    """States and arcs, without a start or a goal: one stored graph serves many searches."""

    names: Sequence[str]
    numbers: Mapping[str, int]
    arcs: Arcs
    scale: int
    directed: bool
    direction_given: bool
    estimates: Sequence[Units] | None
    unestimated: Sequence[int]
    """The states that the heuristic leaves out. They count as 0, and must be goals."""

    @classmethod
    def build(
        cls,
        edges: Sequence[Edge],
        directed: bool | None = None,
        states: Iterable[str] = (),
        heuristic: Mapping[str, Exact | float] | None = None,
    ) -> Self:
        names = list(dict.fromkeys(chain(chain.from_iterable(edge[:2] for edge in edges), states)))
        numbers = {name: number for number, name in enumerate(names)}
        costs = {edge[2] for edge in edges}
        scale = common_scale(chain(costs, (heuristic or {}).values()))
        units = {cost: to_units(cost, scale) for cost in costs}
        numbered = ((numbers[source], numbers[target], units[cost]) for source, target, cost in edges)
        one_way = directed is not False
        arcs = Arcs.build(len(names), numbered, one_way)
        if not heuristic:
            return cls(names, numbers, arcs, scale, one_way, directed is not None, None, ())
        typed = (heuristic.get(name, 0) for name in names)
        estimates = [inf if isinstance(h, float) else to_units(h, scale) for h in typed]
        unestimated = [number for number, name in enumerate(names) if name not in heuristic]
        return cls(names, numbers, arcs, scale, one_way, directed is not None, estimates, unestimated)

    def number(self, name: str, pointer: str) -> int:
        try:
            return self.numbers[name]
        except KeyError:
            hint = did_you_mean(name, self.names) or " A state without edges must be listed in 'states'."
            raise InvalidInput(f"No state '{name}'.{hint}", pointer) from None


class GraphProblem(PathProblem[int]):
    def __init__(self, graph: Graph, start: int, goals: Iterable[int]) -> None:
        self.graph = graph
        self.start = start
        self.goals = frozenset(goals)
        self.scale = graph.scale
        self.has_heuristic = graph.estimates is not None
        self.consistent = not self.has_heuristic
        if gaps := [graph.names[state] for state in graph.unestimated if state not in self.goals]:
            detail = f"The heuristic has no value for {some_of(gaps)}. Give each a number, or \"inf\" at a dead end."
            raise InvalidInput(detail, "/heuristic")

    def successors(self, state: int) -> Iterable[Move[int]]:
        arcs = self.graph.arcs
        first, last = arcs.offsets[state], arcs.offsets[state + 1]
        return zip(arcs.targets[first:last], arcs.costs[first:last], _UNNAMED)  # noqa: B905

    def is_goal(self, state: int) -> bool:
        return state in self.goals

    def name(self, state: int) -> str:
        return self.graph.names[state]

    def heuristic(self, state: int) -> Units:
        estimates = self.graph.estimates
        return estimates[state] if estimates else 0


_UNNAMED = repeat("")
