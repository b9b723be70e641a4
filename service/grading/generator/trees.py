"""Drafts of a game tree for a sheet of paper."""

from dataclasses import dataclass, replace
from typing import Any, Self

from puzzles.game_tree import GameTree
from service.grading.generator.dice import Dice
from service.grading.generator.game_trial import GameTrial
from service.search.budget import Budget
from service.search.method import Method

_DEEPEST = 4
"""A deep cut-off needs four levels."""
_WIDEST = 3
_HIGHEST, _HIGHEST_BY_CHANCE = 15, 10
_ODDS = (("1/4", "3/4"), ("3/4", "1/4"), ("1/2", "1/2"))
_INNER_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

Place = tuple[int, ...]
"""Which child to take at each level, from the root down."""


@dataclass(frozen=True)
class TreeDraft:
    method: Method
    chance: bool
    values: dict[Place, int]
    """Of every node, from left to right. An inner node's is its estimate, shown only at a depth limit."""
    odds: dict[Place, tuple[str, str]]
    """Of the chance nodes."""

    @classmethod
    def drawn(cls, method: Method, leaves: int, chance: bool, dice: Dice) -> Self:
        places = _shape(leaves, _DEEPEST if method.algorithm.name == "alpha_beta" and not chance else 3, dice)
        pairs = [place for place in places if place and (*place, 1) in places and (*place, 2) not in places]
        level = len(dice.pick(pairs)) if chance and pairs else None
        odds = {place: dice.pick(_ODDS) for place in pairs if len(place) == level}
        return cls(method, chance, {place: _value(chance, dice) for place in places}, odds)

    def changed(self, dice: Dice) -> Self:
        """A neighbour, for the local search. It often copies a value, since some rules show only on equal ones."""
        if self.odds and dice.chance(0.15):
            return replace(self, odds=self.odds | {dice.pick(list(self.odds)): dice.pick(_ODDS)})
        shown = [place for place in self.values if self._has_value(place)]
        value = self.values[dice.pick(shown)] if dice.chance(0.3) else _value(self.chance, dice)
        return replace(self, values=self.values | {dice.pick(shown): value})

    def _has_value(self, place: Place) -> bool:
        moves = sum(place[:level] not in self.odds for level in range(len(place)))
        return (*place, 0) not in self.values or moves == self.method.options.depth_limit

    def trial(self) -> GameTrial:
        problem = self.problem()
        return GameTrial(GameTree(problem["tree"], "max", problem.get("value_bounds")), self.method, Budget())

    def problem(self) -> dict[str, Any]:
        """Inner nodes are A, B, C by level, and leaves L1, L2, L3 from the left."""
        inner = sorted((place for place in self.values if (*place, 0) in self.values), key=len)
        leaves = [place for place in self.values if place not in inner]
        names = dict(zip(inner, _INNER_NAMES, strict=False)) | {leaf: f"L{n}" for n, leaf in enumerate(leaves, 1)}
        nodes: dict[Place, dict[str, Any]] = {}
        for place, value in self.values.items():
            node = nodes[place] = {"name": names[place]}
            if place in self.odds:
                node["type"] = "chance"
            if self._has_value(place):
                node["value"] = value
            if place and place[:-1] in self.odds:
                node["p"] = self.odds[place[:-1]][place[-1]]
            if place:
                nodes[place[:-1]].setdefault("children", []).append(node)
        bounds = {"value_bounds": [0, _HIGHEST_BY_CHANCE]} if self.chance else {}
        return {"kind": "game_tree", "root": "max", "tree": nodes[()], **bounds}


def _value(chance: bool, dice: Dice) -> int:
    return dice.between(1, _HIGHEST_BY_CHANCE - 1 if chance else _HIGHEST)


def _shape(leaves: int, deepest: int, dice: Dice) -> list[Place]:
    """Grows from one branch that goes all the way down, by splitting a leaf, mostly a shallow one, or adding a sibling."""
    places: set[Place] = {()}
    tip: Place = ()
    for _ in range(deepest):
        places |= {(*tip, 0), (*tip, 1)}
        tip = (*tip, int(dice.chance(0.7)))
    for _ in range(leaves - deepest - 1):
        open_ = sorted(place for place in places if len(place) < deepest and (*place, _WIDEST - 1) not in places)
        place = min(dice.pick(open_), dice.pick(open_), key=lambda place: len(place) + 2 * ((*place, 0) in places))
        places |= {(*place, 2)} if (*place, 0) in places else {(*place, 0), (*place, 1)}
    return sorted(places)
