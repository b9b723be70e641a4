"""The nodes of a game search, and the steps that it takes."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from math import inf
from typing import Any, TypeAlias

from msgspec import Struct

from puzzles.game import Player, Value

Line: TypeAlias = "tuple[str | None, Line] | None"
"""A move and the line of play after it. None in place of the move is a turn of chance."""


class Node(Struct, eq=False):
    """A position while the walk is in it. Its fields change until it returns."""

    position: Any
    parent: "Node | None"
    move: str | None
    player: Player
    serial: int
    """Counts up as nodes are visited."""
    depth: int
    ply: int
    """The players' moves since the start: `depth` without the turns of chance."""
    alpha: Value = -inf
    beta: Value = inf
    p: Fraction | None = None
    """Its weight, under a chance node."""
    value: Value = 0
    """v. At a chance node, the weighted sum so far."""
    low: Value = 0
    high: Value = 0
    """Once it has returned, its true value lies from `low` to `high`. They differ where something was pruned."""
    line: Line = None
    children: Iterator[tuple[str, Any]] | None = None
    """Those that are still to be visited. None at a leaf."""
    left: Fraction = Fraction(1)
    """At a chance node, the probability of the outcomes still to be visited."""
    likeliest: Fraction = Fraction(-1)
    """At a chance node, the probability of the outcome that `line` follows."""

    @property
    def best_move(self) -> str | None:
        return self.line[0] if self.line else None


class StepType(StrEnum):
    ENTER = "enter"
    EVALUATE = "evaluate"
    UPDATE = "update"
    CUTOFF = "cutoff"
    RETURN = "return"
    ITERATION = "iteration"


class Step(Struct):
    """A watcher must read `node` at once. At `return`, it has its value and its last window."""

    type: StepType
    node: Node | None
    child: Node | None = None
    """The child that has just returned, at `update` and `cutoff`."""
    pruned: Sequence[tuple[str, Any]] = ()
    """Moves and their positions."""
    range: tuple[Value, Value] | None = None
    estimated: bool = False
    bound: int | None = None
