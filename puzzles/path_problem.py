"""The contract of path search: a start, successors, a heuristic and a goal test."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Any, Generic, TypeAlias, TypeVar

from puzzles.exact import Units

State = TypeVar("State", bound=Hashable)

Move: TypeAlias = tuple[State, int, str]
"""A successor, the cost of getting there in units, and the action's name (empty for a plain edge)."""


class PathProblem(ABC, Generic[State]):
    start: State

    scale: int = 1
    """Costs and heuristic values are whole numbers of 1/scale."""

    has_heuristic: bool = False

    consistent: bool = True
    """The heuristic is known to be consistent. A user's own heuristic is not."""

    solvable: bool = True
    """False where it is known without any search that no goal can be reached."""

    @abstractmethod
    def successors(self, state: State) -> Iterable[Move[State]]:
        """The moves from a state, in the given order. Each must cost little to make: they are counted, not timed."""

    @abstractmethod
    def is_goal(self, state: State) -> bool: ...

    @abstractmethod
    def name(self, state: State) -> str:
        """The state as every reply writes it."""

    def heuristic(self, state: State) -> Units:
        return 0

    def data(self, state: State) -> Any:
        """The state as JSON, or None where its name says it all."""
        return None


def action_name(action: str, source: str, target: str) -> str:
    return action or f"{source}→{target}"


def tuple_name(parts: Iterable[object]) -> str:
    return f"({','.join(map(str, parts))})"
