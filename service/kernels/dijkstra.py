"""Dijkstra's search on arrays: from both ends towards the middle, or from one start to everywhere."""

from typing import NamedTuple, Self

import numpy as np

from service.kernels.arrays import ArcArrays, untouched
from service.kernels.compiling import Array, inlined, kernel, prefetch, unsigned
from service.kernels.heap import FAR, PADDING, pop, push
from service.kernels.running import GENERATED, MAX_FRONTIER, REFUSED, spend

NOWHERE = -1
_WAITING, _REACHED = range(2)


class Side(NamedTuple):
    """One direction of a search. Its arrays are used again and again: only what a search touched is reset."""

    distance: Array
    parent: Array
    reached: Array
    keys: Array
    items: Array
    sizes: Array
    """Of the heap, and of `reached`."""

    @classmethod
    def over(cls, arcs: ArcArrays) -> Self:
        states, entries = len(arcs.offsets) - 1, len(arcs.targets) + len(arcs.offsets) + PADDING
        sums = np.promote_types(arcs.costs.dtype, np.int64)
        return cls(
            np.full(states, FAR, sums),
            np.empty(states, np.int32),
            np.empty(states, np.int32),
            # Room for the worst case. Pages that are never written take no memory.
            untouched(entries, sums),
            untouched(entries, np.int32),
            np.zeros(16, np.int64),
        )


def corridors(forward: ArcArrays, backward: ArcArrays) -> Array:
    """Which states have just two neighbours, and arcs to and from both. On a road map most have."""
    marks = (np.diff(forward.offsets) == 2) & (np.diff(backward.offsets) == 2)
    states = np.flatnonzero(marks)
    a, b, c, d = (arcs.targets[arcs.offsets[states] + nth] for arcs in (forward, backward) for nth in (0, 1))
    marks[states] = (a != b) & ((a == c) & (b == d) | (a == d) & (b == c))
    return marks


@kernel
def meet(
    forward: ArcArrays,
    backward: ArcArrays,
    corridor: Array,
    near: Side,
    far: Side,
    start: int,
    goals: Array,
    meter: Array,
) -> int:
    """Search from both ends, always on the smaller frontier. Returns a state on a cheapest path, or NOWHERE."""
    _reset(near)
    _reset(far)
    _begin_at(near, start)
    for goal in goals:
        _begin_at(far, goal)
    best, middle = far.distance[start], start
    while near.sizes[_WAITING] and far.sizes[_WAITING] and near.keys[0] + far.keys[0] < best and not meter[REFUSED]:
        meter[MAX_FRONTIER] = max(meter[MAX_FRONTIER], near.sizes[_WAITING] + far.sizes[_WAITING])
        if near.sizes[_WAITING] <= far.sizes[_WAITING]:
            best, middle = _expand(forward, corridor, near, far.distance, best, middle, meter)
        else:
            best, middle = _expand(backward, corridor, far, near.distance, best, middle, meter)
    return middle if best < FAR else NOWHERE


@kernel
def spread(forward: ArcArrays, corridor: Array, near: Side, start: int, meter: Array) -> None:
    """Find cheapest paths from the start to every state."""
    _reset(near)
    _begin_at(near, start)
    while near.sizes[_WAITING] and not meter[REFUSED]:
        _expand(forward, corridor, near, near.distance, near.distance[start], start, meter)


@kernel
def walk_back(parent: Array, state: int, trail: Array) -> int:
    """Write the states from this one back to where its search began. Returns how many there are."""
    length = 0
    while state != NOWHERE:
        trail[length] = state
        state, length = parent[unsigned(state)], length + 1
    return length


@inlined
def _reset(side: Side) -> None:
    for entry in range(side.sizes[_REACHED]):
        side.distance[unsigned(side.reached[entry])] = FAR
    side.sizes[_WAITING] = side.sizes[_REACHED] = 0


@inlined
def _begin_at(side: Side, state: int) -> None:
    _label(side, state, 0, NOWHERE)
    side.sizes[_WAITING] = push(side.keys, side.items, side.sizes[_WAITING], 0, state)


@inlined
def _label(side: Side, state: int, distance: int, parent: int) -> None:
    if side.distance[unsigned(state)] == FAR:
        side.reached[unsigned(side.sizes[_REACHED])] = state
        side.sizes[_REACHED] += 1
    side.distance[unsigned(state)], side.parent[unsigned(state)] = distance, parent


@inlined
def _expect(arcs: ArcArrays, side: Side, state: int) -> None:
    """Have the next state's arcs on their way from memory while this one is expanded."""
    prefetch(side.distance, state)
    prefetch(arcs.targets, arcs.offsets[unsigned(state)])
    prefetch(arcs.costs, arcs.offsets[unsigned(state)])


@inlined
def _expand(
    arcs: ArcArrays, corridor: Array, side: Side, opposite: Array, best: int, middle: int, meter: Array
) -> tuple[int, int]:
    """Expand the nearest state. Returns the cheapest whole path so far, and the state where its halves meet."""
    so_far, state = side.keys[0], side.items[0]
    waiting = pop(side.keys, side.items, side.sizes[_WAITING])
    _expect(arcs, side, side.items[0])
    if so_far == side.distance[unsigned(state)] and spend(meter):
        first, last = arcs.offsets[unsigned(state)], arcs.offsets[unsigned(state + 1)]
        meter[GENERATED] += last - first
        for arc in range(first, last):
            source, target, distance = state, arcs.targets[unsigned(arc)], so_far + arcs.costs[unsigned(arc)]
            while distance < side.distance[unsigned(target)]:
                _label(side, target, distance, source)
                if distance + opposite[unsigned(target)] < best:
                    best, middle = distance + opposite[unsigned(target)], target
                if not corridor[unsigned(target)]:
                    waiting = push(side.keys, side.items, waiting, distance, target)
                    break
                # There is only one way on, so it is taken at once, without a turn on the heap.
                onward = arcs.offsets[unsigned(target)]
                onward += arcs.targets[unsigned(onward)] == source
                source, target = target, arcs.targets[unsigned(onward)]
                distance += arcs.costs[unsigned(onward)]
    side.sizes[_WAITING] = waiting
    return best, middle
