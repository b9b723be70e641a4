"""A graph's arcs as kernels see them, and which costs are safe to add up there."""

import mmap
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from puzzles.graph import Arcs
from puzzles.packed import WideIntegers
from service.kernels.compiling import Array
from service.kernels.heap import FAR

T = TypeVar("T")

_MOST_PLACES = 100


class ArcArrays(NamedTuple):
    offsets: Array
    targets: Array
    costs: Array

    def reversed(self) -> "ArcArrays":
        states = len(self.offsets) - 1
        order = np.argsort(self.targets, kind="stable")
        sources = np.repeat(np.arange(states, dtype=np.int32), np.diff(self.offsets))
        offsets = np.append(0, np.bincount(self.targets, minlength=states).cumsum()).astype(np.int32)
        return ArcArrays(offsets, sources[order], self.costs[order])


def untouched(length: int, dtype: Any) -> Array:
    """An array that takes memory page by page, as it is written. NumPy's own large arrays come in pages of 2 MB."""
    return np.frombuffer(mmap.mmap(-1, length * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY), dtype)


def kept_with_owner(make: Callable[..., T]) -> Callable[..., T]:
    """Remember a result for as long as the first argument lives. That must settle the result, and be no part of it."""
    kept: WeakKeyDictionary[Any, T] = WeakKeyDictionary()

    @wraps(make)
    def get(owner: object, *details: object) -> T:
        if owner not in kept:
            kept[owner] = make(owner, *details)
        return kept[owner]

    return get


@kept_with_owner
def dearest_path(arcs: Arcs) -> float:
    """More than any path costs that enters no state twice, with one arc to spare. Infinite if a cost is too wide."""
    if isinstance(arcs.costs, WideIntegers):
        return np.inf
    costs = np.asarray(arcs.costs)
    dearest = float(costs.max(initial=0))
    return 1.001 * min(costs.sum(dtype=float) + dearest, dearest * len(arcs.offsets))


def exact_arrays(arcs: Arcs) -> ArcArrays | None:
    """The graph's own memory, not a copy. None if a sum could overflow."""
    if dearest_path(arcs) >= FAR:
        return None
    return ArcArrays(np.asarray(arcs.offsets), np.asarray(arcs.targets), np.asarray(arcs.costs))


def rounded_arrays(arcs: Arcs, scale: int) -> ArcArrays | None:
    """Costs as doubles, if they look like doubles that were printed: fractions of 15 to 17 digits."""
    places = next((places for places in range(_MOST_PLACES) if 10**places % scale == 0), 0)
    if not places or max(arcs.costs) * len(arcs.offsets) >= FAR * scale:
        return None
    to_digits = 10**places // scale
    if not 15 <= max(len(str(cost * to_digits).rstrip("0")) for cost in arcs.costs) <= 17:
        return None
    costs = np.fromiter((cost / scale for cost in arcs.costs), float, len(arcs.costs))
    return ArcArrays(np.asarray(arcs.offsets), np.asarray(arcs.targets), costs)
