"""Seeded graphs whose states are the numbers from 0."""

import random
from dataclasses import dataclass
from functools import cached_property
from typing import Any

Edge = tuple[int, int, float]


@dataclass(frozen=True)
class Network:
    name: str
    states: int
    edges: list[Edge]
    directed: bool

    @property
    def problem(self) -> dict[str, Any]:
        return {"kind": "graph", "edges": self.edges, "directed": self.directed}

    @cached_property
    def arcs(self) -> dict[tuple[int, int], float]:
        both_ways = [] if self.directed else [(b, a, cost) for a, b, cost in self.edges]
        return {(a, b): cost for a, b, cost in self.edges + both_ways}


def lattice(side: int) -> Network:
    """Each state is joined to its four neighbours, at costs from 1 to 100."""
    rng, states = random.Random(side), side * side
    ends = [(state, state + 1) for state in range(states) if (state + 1) % side]
    ends += [(state, state + side) for state in range(states - side)]
    return Network("lattice", states, [(a, b, rng.randint(1, 100)) for a, b in ends], False)


def scattered(states: int) -> Network:
    """Five one-way arcs from each state: one to the next, so that all can be reached, and four to anywhere."""
    rng = random.Random(states)
    hops = ((state, hop) for state in range(states) for hop in (1, *rng.sample(range(2, states), 4)))
    return Network("random graph", states, [(a, (a + hop) % states, rng.randint(1, 100)) for a, hop in hops], True)
