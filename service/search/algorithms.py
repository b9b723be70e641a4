"""The table of algorithms: what each sorts by, where it puts successors, and which rules and options it heeds."""

from dataclasses import dataclass
from enum import StrEnum


class Family(StrEnum):
    PATH = "path"
    AND_OR = "and_or"
    GAME = "game"


class Key(StrEnum):
    """What nodes are sorted by."""

    G = "g"
    H = "h"
    F = "f"


class Placement(StrEnum):
    """Where the successors of an expanded node go."""

    BACK = "back"
    FRONT = "front"
    SORTED_AT_FRONT = "sorted_at_front"
    SORTED = "sorted"


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    family: Family
    aliases: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    """Those of its own. Which of the common ones are in force follows from `placement` and `key`."""
    options: tuple[str, ...] = ()
    required_options: tuple[str, ...] = ()
    placement: Placement = Placement.FRONT
    key: Key | None = None
    cheapest: bool = False
    """It sets out to find a cheapest solution."""


_GAME_OPTIONS = ("depth_limit", "time_budget_ms", "move_ordering")

# fmt: off
ALGORITHMS = {algorithm.name: algorithm for algorithm in (
    Algorithm("bfs", "Breadth-first search", Family.PATH, ("breadth_first",),
              rules=("goal_test",), placement=Placement.BACK),
    Algorithm("dfs", "Depth-first search", Family.PATH, ("depth_first",), rules=("goal_test",)),
    Algorithm("depth_limited", "Depth-limited search", Family.PATH, ("dls", "depth_limited_dfs"),
              options=("depth_limit",), required_options=("depth_limit",)),
    Algorithm("iterative_deepening", "Iterative deepening", Family.PATH, ("ids", "iddfs", "dfid"),
              rules=("restart",), options=("depth_start", "depth_step", "depth_limit")),
    Algorithm("uniform_cost", "Uniform-cost search", Family.PATH, ("ucs", "dijkstra", "lowest_cost_first"),
              rules=("goal_test",), placement=Placement.SORTED, key=Key.G, cheapest=True),
    Algorithm("best_first", "Greedy best-first search", Family.PATH, ("greedy", "greedy_best_first", "gbfs"),
              rules=("goal_test",), placement=Placement.SORTED, key=Key.H),
    Algorithm("astar", "A*", Family.PATH,
              rules=("goal_test",), options=("weight",), placement=Placement.SORTED, key=Key.F, cheapest=True),
    Algorithm("hill_climbing", "Hill climbing", Family.PATH, ("hill_climb",),
              rules=("backtrack",), placement=Placement.SORTED_AT_FRONT, key=Key.H),
    Algorithm("beam", "Beam search", Family.PATH,
              options=("beam_width",), required_options=("beam_width",), placement=Placement.BACK, key=Key.H),
    Algorithm("ida_star", "IDA*", Family.PATH, ("ida",), key=Key.F, cheapest=True),
    Algorithm("branch_and_bound", "Branch-and-bound", Family.PATH, ("bnb", "b&b", "branch&bound"),
              rules=("sort_children", "prune_on_equal"), placement=Placement.SORTED_AT_FRONT, key=Key.F, cheapest=True),
    Algorithm("and_or", "AND/OR search", Family.AND_OR),
    Algorithm("ao_star", "AO*", Family.AND_OR, cheapest=True),
    Algorithm("minimax", "Minimax", Family.GAME, ("expectiminimax", "expectimax"), options=_GAME_OPTIONS),
    Algorithm("alpha_beta", "Alpha-beta", Family.GAME, ("alpha_beta_pruning", "αβ"),
              rules=("cutoff", "returns"), options=_GAME_OPTIONS),
    Algorithm("oracle_minimax", "Minimax with an oracle", Family.GAME, ("oracle",),
              options=(*_GAME_OPTIONS, "opponent")),
)}
# fmt: on


def _letters(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.casefold().replace("*", "star"))).removesuffix("search")


_BY_LETTERS = {_letters(name): each for each in ALGORITHMS.values() for name in (each.name, *each.aliases)}


def find_algorithm(typed: str) -> Algorithm | None:
    """The algorithm that people mean by `A*`, `a_star`, `UCS` or `Breadth-first search`."""
    return _BY_LETTERS.get(_letters(typed))
