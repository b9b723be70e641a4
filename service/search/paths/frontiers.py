"""Frontiers. Any node can be taken at once: it leaves the set `waiting`, and its entry is dropped when it surfaces."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from heapq import heappop, heappush
from operator import attrgetter
from typing import Any, Self

from service.search.paths.ordering import Rank
from service.search.paths.steps import Node


class Frontier(ABC):
    waiting: set[Node]

    rank: Rank
    """Orders any nodes that were ever on this frontier as the frontier would."""

    @abstractmethod
    def first(self) -> Node: ...

    @abstractmethod
    def nodes(self) -> list[Node]:
        """Next-to-be-taken first."""

    @abstractmethod
    def add(self, nodes: Iterable[Node]) -> None:
        """At the back of a line, or each in its place in a heap."""

    @abstractmethod
    def copy(self) -> Self: ...


class Line(Frontier):
    """A queue or a stack: nodes join at either end and leave at the front."""

    def __init__(self) -> None:
        self.waiting = set()
        self.rank = attrgetter("place")
        self._line: deque[Node] = deque()
        self._joined = 0

    def first(self) -> Node:
        line = self._line
        while line[0] not in self.waiting:
            line.popleft()
        return line[0]

    def nodes(self) -> list[Node]:
        return [node for node in self._line if node in self.waiting]

    def add(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            node.place = self._joined = self._joined + 1
            self._line.append(node)
            self.waiting.add(node)

    def add_in_front(self, nodes: list[Node]) -> None:
        """The first of these nodes ends up first."""
        for node in reversed(nodes):
            self._joined += 1
            node.place = -self._joined
            self._line.appendleft(node)
            self.waiting.add(node)

    def copy(self) -> Self:
        twin = type(self)()
        twin.waiting, twin._line, twin._joined = self.waiting.copy(), self._line.copy(), self._joined
        return twin


class Heap(Frontier):
    """A frontier that is kept sorted."""

    def __init__(self, rank: Rank) -> None:
        self.waiting = set()
        self.rank = rank
        self._heap: list[Any] = []

    def first(self) -> Node:
        heap = self._heap
        while (node := heap[0][-1]) not in self.waiting:
            heappop(heap)
        return node

    def nodes(self) -> list[Node]:
        return [entry[-1] for entry in sorted(self._heap) if entry[-1] in self.waiting]

    def add(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            heappush(self._heap, self.rank(node))
            self.waiting.add(node)

    def copy(self) -> Self:
        twin = type(self)(self.rank)
        twin.waiting, twin._heap = self.waiting.copy(), self._heap.copy()
        return twin
