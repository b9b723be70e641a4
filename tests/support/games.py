"""Random game trees, and solving a game without the HTTP layers."""

from fractions import Fraction

from service.search.games.solve import solve, walk_for
from service.search.method import Method


def play(game, algorithm="alpha_beta", rules=None, watch=None, budget=None, **options):
    return solve(walk_for(game, Method.of(algorithm, rules=rules, **options), budget, watch))


def random_tree(rng, depth, chance=0.0):
    """Few distinct values, so that ties are common. Inner nodes have estimates."""
    node = {"value": rng.randint(-3, 3)}
    if depth and rng.random() < 0.9:
        node["children"] = [random_tree(rng, depth - 1, chance) for _ in range(rng.randint(1, 3))]
        if rng.random() < chance:
            node["type"] = "chance"
            weights = [rng.randint(0, 3) for _ in node["children"][1:]] + [1]
            for child, weight in zip(node["children"], weights, strict=True):
                child["p"] = f"{weight}/{sum(weights)}"
    return node


def textbook_value(node, maximising=True, depth=99):
    if "children" not in node or depth == 0:
        return node["value"]
    if node.get("type") == "chance":
        return sum(Fraction(child["p"]) * textbook_value(child, maximising, depth) for child in node["children"])
    return (max if maximising else min)(textbook_value(child, not maximising, depth - 1) for child in node["children"])
