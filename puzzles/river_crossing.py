"""Merchants and robbers cross a river. On neither bank may robbers outnumber the merchants who are there."""

from collections.abc import Iterator
from typing import Any

from puzzles.errors import InvalidInput
from puzzles.path_problem import Move, PathProblem, tuple_name

Bank = tuple[int, int, str]
"""The merchants and robbers on the left bank, and the boat's side."""


class RiverCrossing(PathProblem[Bank]):
    def __init__(self, merchants: int, robbers: int, boat: int) -> None:
        if 0 < merchants < robbers:
            detail = f"{robbers} robbers outnumber {merchants} merchants before anyone crosses. Give fewer robbers."
            raise InvalidInput(detail, "/robbers")
        if merchants + robbers == 0:
            raise InvalidInput("Nobody has to cross. Give at least one merchant or robber.", "/merchants")
        self.merchants, self.robbers, self.boat = merchants, robbers, boat
        self.start = (merchants, robbers, "L")

    def successors(self, state: Bank) -> Iterator[Move[Bank]]:
        merchants, robbers, side = state
        if side == "L":
            for m, r in self._safe_loads(merchants, robbers):
                yield (merchants - m, robbers - r, "R"), 1, f"{m}M {r}R →"
        else:
            for m, r in self._safe_loads(self.merchants - merchants, self.robbers - robbers):
                yield (merchants + m, robbers + r, "L"), 1, f"{m}M {r}R ←"

    def _safe_loads(self, merchants: int, robbers: int) -> Iterator[tuple[int, int]]:
        """The loads that can leave a bank where these people stand.

        They are worked out, not tried one by one: a huge boat has billions of unsafe loads between two safe ones.
        """
        for m in self._merchant_loads(merchants, robbers):
            staying, across = merchants - m, self.merchants - merchants + m
            fewest = max(robbers - staying if staying else 0, 0 if m else 1)
            most = min(robbers, self.boat - m, across - (self.robbers - robbers) if across else robbers)
            for r in range(fewest, most + 1):
                yield m, r

    def _merchant_loads(self, merchants: int, robbers: int) -> Iterator[int]:
        """None, some, or all. If only some go, both banks have merchants and need robbers to match."""
        yield 0
        fewest = max(1, (self.robbers - robbers) - (self.merchants - merchants))
        most = min(merchants - 1, self.boat, (self.boat + merchants - robbers) // 2)
        yield from range(fewest, most + 1)
        if 0 < merchants <= self.boat:
            yield merchants

    def is_goal(self, state: Bank) -> bool:
        return state == (0, 0, "R")

    def name(self, state: Bank) -> str:
        return tuple_name(state)

    def data(self, state: Bank) -> list[Any]:
        return list(state)
