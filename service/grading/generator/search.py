"""Local search for a draft that meets an aim."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import Any, Protocol, Self

from service.grading.generator.dice import Dice
from service.grading.generator.trials import Showing, Slip, Trial
from service.search.budget import Budget

_PATIENCE = 100
"""Changes that may bring nothing before the search begins again from another layout. Many faults shorten it."""

_TIE, _UNSOLVED, _ROW, _HIDDEN = 2, 24, 1, 2
"""What each kind of fault weighs."""


class Draft(Protocol):
    def changed(self, dice: Dice) -> Self: ...

    def trial(self, budget: Budget) -> Trial: ...

    def problem(self) -> dict[str, Any]:
        """As a request writes it."""


@dataclass(frozen=True)
class Aim:
    """What a problem must be like, besides free of ties."""

    showings: Mapping[Slip, Showing]
    """The rarest first."""
    rows: range
    steps: range
    solved: bool = True

    def faults(self, trial: Trial, enough: float = inf) -> int:
        """Each misconception costs a run, so all after the first that stays hidden count as hidden too.

        That also makes the search win the rarest first, and hold on to it.
        """
        faults = self._faults_of_form(trial)
        for index, (slip, wanted) in enumerate(self.showings.items()):
            if faults > enough:
                break
            if not trial.shows(slip, wanted):
                return faults + _HIDDEN * (len(self.showings) - index)
        return faults

    def shortfall(self, trial: Trial, enough: float = inf) -> int:
        """For an aim that may be out of reach: here every misconception counts by itself, and half a showing too."""
        faults = self._faults_of_form(trial) + _UNSOLVED * trial.ties
        for slip, wanted in self.showings.items():
            if faults > enough:
                break
            faults += _HIDDEN * max(0, wanted - trial.showing(slip))
        return faults

    def _faults_of_form(self, trial: Trial) -> int:
        off = max(_outside(trial.rows, self.rows), _outside(trial.steps, self.steps))
        return _TIE * trial.ties + _UNSOLVED * (self.solved and not trial.solved) + _ROW * off


def _outside(length: int, window: range) -> int:
    return max(window[0] - length, length - window[-1], 0)


def descend(
    draw: Callable[[Dice], Draft], count: Callable[[Trial, float], int], dice: Dice, budget: Budget
) -> Iterator[tuple[int, Draft]]:
    """Where the search stands after each try, with its faults. It keeps a harmless change, to cross plateaus."""
    while True:
        draft = draw(dice)
        faults, stalled = count(draft.trial(budget), inf), 0
        while stalled * faults < _PATIENCE:
            yield faults, draft
            other = draft.changed(dice)
            found = count(other.trial(budget), faults)
            stalled = 0 if found < faults else stalled + 1
            if found <= faults:
                faults, draft = found, other


def find(draw: Callable[[Dice], Draft], aim: Aim, dice: Dice, budget: Budget, tries: int) -> Draft | None:
    tried = islice(descend(draw, aim.faults, dice, budget), tries)
    return next((draft for faults, draft in tried if not faults), None)


def wander(draft: Draft, aim: Aim, dice: Dice, budget: Budget, tries: int) -> Draft:
    """From a draft that meets the aim to a distant one that does too."""
    for _ in range(tries):
        if not aim.faults((other := draft.changed(dice)).trial(budget), 0):
            draft = other
    return draft
