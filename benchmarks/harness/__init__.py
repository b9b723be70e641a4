"""What all jobs share: their inputs, their figures, and a clock."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")


class WrongAnswer(Exception):
    """The time of a wrong answer counts for nothing, so this ends the job."""


def check(holds: object, what: str) -> None:
    if not holds:
        raise WrongAnswer(what)


@dataclass(frozen=True)
class Bench:
    data: Path
    quick: bool = False

    def size(self, full: T, quick: T) -> T:
        return quick if self.quick else full


@dataclass(frozen=True)
class Figure:
    """One line of the report. Without bounds it only informs."""

    what: str
    value: float
    unit: str = "×"
    basis: str = ""
    """What the value was worked out from: our time, the peer's, the sample."""
    at_least: float = -inf
    at_most: float = inf

    @property
    def target(self) -> str:
        bounds = (("≥", self.at_least), ("≤", self.at_most))
        return " ".join(f"{sign} {bound:g}" for sign, bound in bounds if abs(bound) != inf)

    @property
    def on_target(self) -> bool:
        return self.at_least <= self.value <= self.at_most


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """The job's own heaps of test data are kept from the collector, which would charge them to whoever allocates."""
    gc.freeze()
    try:
        started = perf_counter()
        result = work()
        return perf_counter() - started, result
    finally:
        gc.unfreeze()


def in_turns(rounds: int, contenders: dict[str, Callable[[], Any]]) -> tuple[dict[str, float], dict[str, Any]]:
    """Each one's median seconds, and its last result. They take turns, so that a slow spell hits them alike."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    results = {}
    for _ in range(rounds):
        for name, work in contenders.items():
            seconds, results[name] = timed(work)
            times[name].append(seconds)
    return {name: median(each) for name, each in times.items()}, results


def duration(seconds: float) -> str:
    unit, factor = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * factor:.4g} {unit}"


def durations(seconds: dict[str, float]) -> str:
    return ", ".join(f"{name} {duration(each)}" for name, each in seconds.items())
