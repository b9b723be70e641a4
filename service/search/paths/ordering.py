"""The orders of a search: of names, of successors, and of nodes by their sort key and ties."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from puzzles.exact import Units
from puzzles.path_problem import Move, PathProblem
from service.search.algorithms import Key
from service.search.method import Method
from service.search.paths.steps import Node
from service.search.rules import Rules, StackOrder, SuccessorOrder, Ties

SortKey = Callable[[Node], Units]
Rank = Callable[[Node], Any]

_DIGIT_RUNS = re.compile(r"([0-9]+)")


@lru_cache(maxsize=4096)
def natural(name: str) -> tuple[Any, ...]:
    """Digit runs compare as numbers (S2 before S10), the rest without regard to case, and then as typed."""
    parts: list[Any] = _DIGIT_RUNS.split(name.casefold())
    parts[1::2] = map(int, parts[1::2])
    return tuple(parts), name


def sort_key(method: Method) -> SortKey:
    """The algorithm's key. With a weight of p/q it is q times g + weight * h, so that it stays whole."""
    p, q = method.options.weight.as_integer_ratio()
    if method.algorithm.key is Key.H:
        return attrgetter("h")
    if method.algorithm.key is not Key.F or p == 0:
        return attrgetter("g")
    if p == q:
        return lambda node: node.g + node.h
    return lambda node: q * node.g + p * node.h


def ranking(problem: PathProblem[Any], rules: Rules, key: SortKey) -> Rank:
    """A total order: by key, then by `ties`, then oldest first. The node comes last, for a heap to hand back."""
    sibling = -1 if rules.stack_order is StackOrder.LAST_CHILD else 1
    ranks: dict[Ties, Rank] = {
        Ties.OLDEST: lambda node: (key(node), node.serial, node),
        Ties.NEWEST: lambda node: (key(node), -node.turn, sibling * node.serial, node),
        Ties.HIGH_G: lambda node: (key(node), -node.g, node.serial, node),
        Ties.LOW_G: lambda node: (key(node), node.g, node.serial, node),
        Ties.NAME: lambda node: (key(node), natural(problem.name(node.state)), node.serial, node),
        Ties.PATH: lambda node: (key(node), _ByPath(problem, node), node),
    }
    return ranks[rules.ties]


class _ByPath:
    """Compares whole paths name by name, and then age. It holds no copy of the path: most nodes never tie."""

    __slots__ = ("node", "problem")

    def __init__(self, problem: PathProblem[Any], node: Node) -> None:
        self.problem = problem
        self.node = node

    def __lt__(self, other: "_ByPath") -> bool:
        mine, theirs = self.node.fork(other.node)
        for a, b in zip(mine, theirs, strict=False):
            if a.state != b.state:
                return natural(self.problem.name(a.state)) < natural(self.problem.name(b.state))
        return (len(mine), self.node.serial) < (len(theirs), other.node.serial)


def successors_in_order(
    problem: PathProblem[Any], order: SuccessorOrder, counted: Callable[[Iterable[Move[Any]]], Iterable[Move[Any]]]
) -> Callable[[Any], Iterable[Move[Any]]]:
    """The problem's successor function, in this order. Sorting needs them all, so each is `counted` as it is made."""
    if order is SuccessorOrder.GIVEN:
        return problem.successors
    keys: dict[str, Callable[[Move[Any]], Any]] = {
        "given": lambda move: 0,
        "name": lambda move: natural(problem.name(move[0])),
        "h": lambda move: problem.heuristic(move[0]),
        "cost": lambda move: move[1],
    }
    key, direction = keys[order.removeprefix("-")], -1 if order.startswith("-") else 1
    return lambda state: sorted(counted(problem.successors(state)), key=key)[::direction]
