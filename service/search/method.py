"""A way to search: an algorithm with its rules and options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from service.search.algorithms import ALGORITHMS, Algorithm
from service.search.conventions import rules_for
from service.search.rules import Rules


@dataclass(frozen=True)
class Options:
    depth_limit: int | None = None
    depth_start: int | None = None
    depth_step: int | None = None
    weight: Fraction = Fraction(1)
    beam_width: int | None = None
    time_budget_ms: int | None = None
    move_ordering: str = "given"
    opponent: str | Mapping[str, str] = "optimal"


@dataclass(frozen=True)
class Method:
    algorithm: Algorithm
    rules: Rules
    options: Options = field(default_factory=Options)

    @classmethod
    def of(
        cls, algorithm: str, convention: str = "standard", rules: Mapping[str, Any] | None = None, **options: Any
    ) -> "Method":
        chosen = ALGORITHMS[algorithm]
        return cls(chosen, rules_for(chosen, convention, rules), Options(**options))
