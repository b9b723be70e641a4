"""Drafts of a graph for a sheet of paper.

States stand in columns, and an edge joins neighbours only, so none cross. Every edge leads to the right or along its
column, so there is no cycle and the search ends under any rules. Each state's successors are in alphabetical order, so
the drawing says it all.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, Self

from puzzles.path_problem import Move, PathProblem
from service.grading.generator.dice import Dice
from service.grading.generator.path_trial import PathTrial
from service.search.algorithms import Key
from service.search.method import Method
from service.search.rules import IF_CHEAPER

_LETTERS = "ABCDEFHKMN"
_COLUMNS, _TALLEST = 3, 4
"""After the start's."""
_COLUMN_GAP, _ROW_GAP = 150, 100
_DEAREST = 9
_MOST_SLACK = 7
_MOST_CONSISTENT_SLACK = 4
_DEAD_END = 11
"""What h stays below where no goal can be reached."""
_MOST_STEPS = 60

Link = tuple[int, int]


@dataclass(frozen=True)
class GraphDraft:
    method: Method
    columns: tuple[range, ...]
    goal: int
    links: tuple[Link, ...]
    """Where an edge may be."""
    costs: tuple[int, ...]
    """Of each link; 0 where there is no edge."""
    slack: tuple[int, ...]
    """How far each state's h lies below the most that it could be."""
    names: tuple[str, ...]

    @classmethod
    def drawn(cls, method: Method, states: int, dice: Dice) -> Self:
        columns = _columns(states, dice)
        limit = method.options.depth_limit
        goal = dice.pick(columns[-1 if limit is None else max(1, min(limit, _COLUMNS))])
        links = [link for left, right in pairwise(columns) for link in _ladder(left, right, dice)]
        along = (pair for column in columns for pair in pairwise(column))
        links += [(b, a) if a == goal or (b != goal and dice.chance(0.5)) else (a, b) for a, b in along]
        costs = [dice.between(1, _DEAREST) if dice.chance(0.75) else 0 for _ in links]
        for state in range(1, states):
            ways_in = [index for index, link in enumerate(links) if link[1] == state]
            if not any(costs[index] for index in ways_in):
                costs[dice.pick(ways_in)] = dice.between(1, _DEAREST)
        names = ["S", *dice.shuffled(_LETTERS)[: states - 2]]
        names.insert(goal, "G")
        slack = tuple(_slack(method, dice) for _ in names)
        return cls(method, columns, goal, tuple(links), tuple(costs), slack, tuple(names))

    def changed(self, dice: Dice) -> Self:
        """A neighbour, for the local search."""
        changes: list[Callable[[Dice], Self]] = [self._toggled, self._toggled, self._turned, self._renamed]
        if self.method.algorithm.key or self.method.rules.duplicates in IF_CHEAPER:
            changes += [self._repriced] * 4
        if self.method.algorithm.key in (Key.H, Key.F):
            changes += [self._re_estimated] * 4
        if self.method.rules.successor_order.endswith(("h", "cost")):
            changes += [self._repriced, self._re_estimated]
        while True:
            draft = dice.pick(changes)(dice)
            if draft is not self and draft._holds_together():
                return draft

    def _toggled(self, dice: Dice) -> Self:
        index = dice.between(0, len(self.links) - 1)
        return replace(self, costs=_put(self.costs, index, 0 if self.costs[index] else dice.between(1, _DEAREST)))

    def _repriced(self, dice: Dice) -> Self:
        index = dice.pick([index for index, cost in enumerate(self.costs) if cost])
        return replace(self, costs=_put(self.costs, index, dice.between(1, _DEAREST)))

    def _turned(self, dice: Dice) -> Self:
        index = dice.between(0, len(self.links) - 1)
        source, target = self.links[index]
        if target == self.goal or not any(source in column and target in column for column in self.columns):
            return self
        return replace(self, links=_put(self.links, index, (target, source)))

    def _re_estimated(self, dice: Dice) -> Self:
        return replace(self, slack=_put(self.slack, dice.between(1, len(self.names) - 1), _slack(self.method, dice)))

    def _renamed(self, dice: Dice) -> Self:
        a, b = dice.shuffled(state for state in range(1, len(self.names)) if state != self.goal)[:2]
        return replace(self, names=_put(_put(self.names, a, self.names[b]), b, self.names[a]))

    def _holds_together(self) -> bool:
        """Every state can be reached, and some in more than one way."""
        targets = [target for (_, target), cost in zip(self.links, self.costs, strict=True) if cost]
        return len(set(targets)) == len(self.names) - 1 and len(targets) > len(self.names)

    @cached_property
    def _moves(self) -> list[list[Move[int]]]:
        moves: list[list[Move[int]]] = [[] for _ in self.names]
        edges = sorted(zip(self.links, self.costs, strict=True), key=lambda edge: self.names[edge[0][1]])
        for (source, target), cost in edges:
            if cost:
                moves[source].append((target, cost, ""))
        return moves

    @cached_property
    def _estimates(self) -> list[int]:
        """Never above the true cost. Where it must be consistent too, never above a successor's h and its edge."""
        consistent, floors = _wants_consistency(self.method), {self.goal: 0}

        def floor(state: int) -> int:
            if state not in floors:
                most = min((cost + floor(target) for target, cost, _ in self._moves[state]), default=_DEAD_END)
                floors[state] = max(1, most - self.slack[state]) if consistent else most
            return floors[state]

        if self.method.algorithm.key is Key.H:  # An h that knows too much leads a greedy search straight to the goal.
            return [min(floor(state), 1 + slack) for state, slack in enumerate(self.slack)]
        states = range(len(self.names))
        return [floor(s) if consistent or s == self.goal else max(1, floor(s) - self.slack[s]) for s in states]

    def trial(self) -> PathTrial:
        trial = PathTrial(_Sketch(self._moves, self._estimates, self.names, self.goal), self.method, _MOST_STEPS)
        by = self.method.rules.successor_order.removeprefix("-")
        for moves in self._moves if by in ("h", "cost") else ():
            trial.ties += len(moves) - len({self._estimates[state] if by == "h" else cost for state, cost, _ in moves})
        return trial

    def problem(self) -> dict[str, Any]:
        names = self.names
        states = sorted(range(len(names)), key=lambda state: (state > 0, names[state]))
        places = {
            state: [x * _COLUMN_GAP, (2 * row + _TALLEST - len(column)) * _ROW_GAP // 2]
            for x, column in enumerate(self.columns)
            for row, state in enumerate(column)
        }
        return {
            "kind": "graph",
            "directed": True,
            "edges": [[names[state], names[to], cost] for state in states for to, cost, _ in self._moves[state]],
            "heuristic": {names[state]: self._estimates[state] for state in states},
            "positions": {names[state]: places[state] for state in states},
            "start": "S",
            "goal": "G",
        }


class _Sketch(PathProblem[int]):
    """A draft as the engine sees it. A `Graph` would take longer to build than to search."""

    start = 0
    has_heuristic = True

    def __init__(self, moves: list[list[Move[int]]], estimates: list[int], names: tuple[str, ...], goal: int) -> None:
        self.moves, self.estimates, self.names, self.goal = moves, estimates, names, goal

    def successors(self, state: int) -> Iterable[Move[int]]:
        return self.moves[state]

    def is_goal(self, state: int) -> bool:
        return state == self.goal

    def name(self, state: int) -> str:
        return self.names[state]

    def heuristic(self, state: int) -> int:
        return self.estimates[state]


def _wants_consistency(method: Method) -> bool:
    """A* reopens a state only under an inconsistent heuristic. No other exercise gains by one."""
    reopens = method.rules.duplicates in IF_CHEAPER and method.rules.reopen
    return method.algorithm.key is not Key.H and not (method.algorithm.name == "astar" and reopens)


def _slack(method: Method, dice: Dice) -> int:
    if method.algorithm.key is Key.H:
        return dice.between(0, 11)
    return dice.between(0, _MOST_CONSISTENT_SLACK if _wants_consistency(method) else _MOST_SLACK)


def _columns(states: int, dice: Dice) -> tuple[range, ...]:
    heights = [2, 2, 1]
    tallest = _TALLEST if states > 9 else _TALLEST - 1
    while sum(heights) < states - 1:
        heights[dice.pick([index for index, height in enumerate(heights) if height < tallest])] += 1
    return tuple(range(*ends) for ends in pairwise(accumulate([1, *heights], initial=0)))


def _ladder(left: range, right: range, dice: Dice) -> list[Link]:
    """As many links between two columns as can be without a crossing."""
    links = [(left[0], right[0])]
    for lowers_left in dice.shuffled([True] * (len(left) - 1) + [False] * (len(right) - 1)):
        links.append((links[-1][0] + lowers_left, links[-1][1] + (not lowers_left)))
    return links


def _put(things: tuple[Any, ...], index: int, thing: Any) -> tuple[Any, ...]:
    return (*things[:index], thing, *things[index + 1 :])
