"""What a teacher's own problem is worth as an exercise."""

from dataclasses import dataclass
from typing import Any

from puzzles.game import Game
from service.grading.generator.game_trial import GameTrial
from service.grading.generator.path_trial import PathTrial
from service.grading.generator.trials import Showing, Trial
from service.search.algorithms import Family
from service.search.budget import Budget
from service.search.message import Message
from service.search.method import Method

_MOST_STEPS = 2_000
_TIES_SHOWN = 5


@dataclass(frozen=True)
class Review:
    ties: tuple[tuple[str, ...], ...] = ()
    """For each choice that is left open, the states or moves among which it is made."""
    hidden: tuple[str, ...] = ()
    """The misconceptions that lead to a right answer."""
    ended: bool = True
    """False if the search goes on for longer than anyone would work by hand. Nothing else is then said."""

    @property
    def warnings(self) -> list[Message]:
        choices = [" / ".join(tie) for tie in self.ties[:_TIES_SHOWN]]
        found = [
            (self.ties, Message("generator.open_ties", {"count": len(self.ties), "choices": choices})),
            (self.hidden, Message("generator.hidden_misconceptions", {"misconceptions": self.hidden})),
        ]
        return [message for cause, message in found if cause]


def review(problem: Any, method: Method, budget: Budget) -> Review:
    if method.algorithm.family is Family.AND_OR:
        return Review()
    if isinstance(problem, Game):
        game = GameTrial(problem, method, budget)
        return Review((), _hidden(game)) if game.solved else Review(ended=False)
    path = PathTrial(problem, method, _MOST_STEPS, budget)
    if not path.ended:
        return Review(ended=False)
    return Review(tuple(tuple(problem.name(node.state) for node in tie) for tie in path.open_choices), _hidden(path))


def _hidden(trial: Trial) -> tuple[str, ...]:
    return tuple(slip[0] for slip, _ in trial.slips if not slip[1] and trial.showing(slip) is Showing.NOWHERE)
