"""A student who works minimax and alpha-beta on a small tree, recursively and from the documented rules alone."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from random import Random
from typing import Any

BELIEFS = (
    "max_min_swapped",
    "no_pruning",
    "unweighted_chance",
    "no_deep_cutoffs",
    "root_alpha_not_shared",
    "last_equal_move",
    "late_chance_cutoff",
    "cutoff_rule_swapped",
)


def random_tree(dice: Random, with_chance: bool) -> dict[str, Any]:
    def node(name: str, levels: list[str]) -> dict[str, Any]:
        if not levels:
            return {"name": name, "value": dice.randint(0, 9)}
        children = [node(f"{name}{i}", levels[1:]) for i in range(1, dice.choice((2, 2, 3)) + 1)]
        for child, p in zip(children, ("1/4", "3/4") if len(children) == 2 else ("1/2", "1/6", "1/3"), strict=True):
            child |= {"p": p} if levels[0] == "chance" else {}
        return {"name": name, "type": levels[0], "children": children}

    levels = ["max", "chance", "min"] if with_chance else ["max", "min", "max", "min"][: dice.randint(2, 4)]
    return {"kind": "game_tree", "tree": node("N", levels)} | ({"value_bounds": [0, 9]} if with_chance else {})


@dataclass
class Player:
    problem: dict[str, Any]
    prunes: bool
    rules: dict[str, Any]
    belief: str | None = None
    slip_at: str | None = None
    values: dict[str, Any] = field(default_factory=dict)
    evaluated: list[str] = field(default_factory=list)
    best_move: str | None = None

    def answer(self) -> dict[str, Any]:
        self.bounds = tuple(self.problem.get("value_bounds", (-inf, inf)))
        self.prunes = self.prunes and self.belief != "no_pruning"
        value = self.visit(self.problem["tree"], *self.bounds)
        values = {name: str(each) for name, each in self.values.items()}
        return {"value": str(value), "best_move": self.best_move, "evaluated": self.evaluated, "values": values}

    def reaches(self, value: Any, bound: Any) -> bool:
        strict = (self.rules["cutoff"] == "strict") != (self.belief == "cutoff_rule_swapped")
        return self.prunes and (value > bound if strict else value >= bound)

    def visit(self, node: dict[str, Any], alpha: Any, beta: Any) -> Any:
        if "children" not in node:
            self.evaluated.append(node["name"])
            return node["value"]
        value = (self.weigh if node["type"] == "chance" else self.choose)(node, alpha, beta)
        self.values[node["name"]] = value + (node["name"] == self.slip_at)
        return self.values[node["name"]]

    def choose(self, node: dict[str, Any], alpha: Any, beta: Any) -> Any:
        sign = 1 if (node["type"] == "max") != (self.belief == "max_min_swapped") else -1
        returns, at_root = self.rules["returns"] if self.prunes else "soft", node is self.problem["tree"]
        value = -sign * inf if returns == "soft" else alpha if sign > 0 else beta
        for child in node["children"]:
            window = (alpha, beta)
            if self.belief == "no_deep_cutoffs":
                window = (alpha, self.bounds[1]) if sign > 0 else (self.bounds[0], beta)
            x = self.visit(child, *(self.bounds if at_root and self.belief == "root_alpha_not_shared" else window))
            if at_root and (
                not self.best_move or sign * x > sign * value or (x == value and self.belief == "last_equal_move")
            ):
                self.best_move = child["name"]
            value = sign * max(sign * value, sign * x)
            alpha, beta = (max(alpha, value), beta) if sign > 0 else (alpha, min(beta, value))
            if self.reaches(value, beta) if sign > 0 else self.reaches(alpha, value):
                return value if returns != "hard" else beta if sign > 0 else alpha
        return value

    def weigh(self, node: dict[str, Any], alpha: Any, beta: Any) -> Any:
        low, high = (-inf, inf) if self.belief == "late_chance_cutoff" else self.bounds
        total, left = Fraction(0), Fraction(1)
        for child in node["children"]:
            p = Fraction(1, len(node["children"])) if self.belief == "unweighted_chance" else Fraction(child["p"])
            left -= p
            least, most = (left * low, left * high) if left else (0, 0)
            a, b = (alpha - total - most) / p, (beta - total - least) / p
            x = self.visit(child, max(a, low), min(b, high))
            total += p * x
            if self.reaches(a, x) or self.reaches(x, b):
                return total + (most if self.reaches(a, x) else least)
        return total
