"""Problems on which a right answer proves something.

What can show depends on the algorithm, each rule and option, and the size. So it is found out rather than listed: a
pilot search, with a seed of its own and once for each recipe, goes for everything. What the pilot achieves is the aim
that every seed's problem then has to meet. All limits are counts of tries, so no result depends on the clock.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from statistics import median_high
from typing import Any

from puzzles.errors import InvalidInput
from service.grading.generator.dice import Dice
from service.grading.generator.graphs import GraphDraft
from service.grading.generator.search import Aim, Draft, descend, wander
from service.grading.generator.trees import TreeDraft
from service.grading.generator.trials import Showing
from service.search.algorithms import Family
from service.search.budget import Budget
from service.search.method import Method

FEWEST_STATES, MOST_STATES = 6, 12

_USUAL_STATES = {Family.PATH: 9, Family.GAME: 12}
_SURVEYED, _PROMISING = 120, 15
_TRIES = 4_000
_WANDERING_TRIES = 600


@dataclass(frozen=True)
class Recipe:
    method: Method
    states: int | None = None
    """Of a game tree, its leaves."""
    chance: bool = False
    """A game tree has chance nodes."""

    def __post_init__(self) -> None:
        algorithm = self.method.algorithm
        if algorithm.family is Family.AND_OR or algorithm.name == "oracle_minimax":
            detail = (
                f"Nothing is generated for '{algorithm.name}'. Use a path algorithm, 'minimax' or 'alpha_beta'."
            )
            raise InvalidInput(detail, "/algorithm")

    def draw(self, dice: Dice) -> Draft:
        family = self.method.algorithm.family
        size = self.states or _USUAL_STATES[family]
        if family is Family.GAME:
            return TreeDraft.drawn(self.method, size, self.chance, dice)
        return GraphDraft.drawn(self.method, size, dice)


@dataclass(frozen=True)
class Generated:
    problem: dict[str, Any]
    separates: list[str]
    """The misconceptions that give another table."""
    also_separates: list[str]
    """Those that by their nature leave the table as it is, and give another path or best move."""


def usual_options(algorithm: str, states: int | None) -> dict[str, int]:
    return {"depth_limited": {"depth_limit": 3}, "beam": {"beam_width": 2}}.get(algorithm, {})


def generate(recipe: Recipe, seed: str, budget: Budget | None = None) -> Generated:
    if budget:
        budget.check()
    aim, pilot = _pilot(recipe)
    dice = Dice(f"{recipe.method.algorithm.name} {seed}")
    draft = _flawless(recipe, aim, dice) or wander(pilot, aim, dice, _WANDERING_TRIES)
    showings = {name: showing for (name, way), showing in sorted(aim.showings.items()) if way == 0}
    return Generated(
        draft.problem(),
        [name for name, showing in showings.items() if showing >= Showing.TABLE],
        [name for name, showing in showings.items() if showing is Showing.CONCLUSION],
    )


def _flawless(recipe: Recipe, aim: Aim, dice: Dice) -> Draft | None:
    return next((draft for faults, draft in islice(descend(recipe.draw, aim.faults, dice), _TRIES) if not faults), None)


@lru_cache(maxsize=256)
def _pilot(recipe: Recipe) -> tuple[Aim, Draft]:
    """The aim of a recipe, and a draft that proves it can be met."""
    dice = Dice("pilot")
    wish = _wish(recipe, dice)
    if draft := _flawless(recipe, wish, dice):
        return wish, draft
    _, draft = min(islice(descend(recipe.draw, wish.shortfall, dice), _TRIES), key=lambda each: each[0])
    trial = draft.trial()
    showings = {slip: showing for slip, most in wish.showings.items() if (showing := min(most, trial.showing(slip)))}
    return Aim(showings, _around(trial.rows), _around(trial.steps), trial.solved), draft


def _wish(recipe: Recipe, dice: Dice) -> Aim:
    """Everything shows, in a table as long as those of the most telling among some random drafts."""
    trials = [recipe.draw(dice).trial() for _ in range(_SURVEYED)]
    slips = dict(each for trial in trials for each in trial.slips)
    shown = {trial: [slip for slip, most in trial.slips if trial.shows(slip, most)] for trial in trials}
    promising = sorted(trials, key=lambda trial: (not trial.solved, -len(shown[trial])))[:_PROMISING]
    rarest_first = sorted(slips, key=lambda slip: sum(slip in each for each in shown.values()))
    rows, steps = median_high(trial.rows for trial in promising), median_high(trial.steps for trial in promising)
    return Aim({slip: slips[slip] for slip in rarest_first}, _around(rows), _around(steps))


def _around(length: int) -> range:
    return range(length - 1, length + 2)
