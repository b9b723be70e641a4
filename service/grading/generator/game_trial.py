"""Search a game rightly, and then under each misconception, to see where the two part."""

from typing import Any

from puzzles.game import Game
from service.grading.generator.trials import Showing, Slip
from service.grading.misconceptions.games import Bend, misconceptions_of
from service.search.budget import Budget
from service.search.games.solve import solve
from service.search.method import Method


class GameTrial:
    def __init__(self, game: Game[Any], method: Method, budget: Budget) -> None:
        self.game, self.method, self.budget = game, method, budget
        self.result = result = solve(Bend(method).start(game, budget))
        self.solved = result.limit is None
        self.rows = self.steps = result.leaves
        self.ties = sum(low == result.value == high for low, high in result.moves.values()) - 1
        self._bends = {(name, 0): bends[0] for name, bends in misconceptions_of(method, game).items()}

    @property
    def slips(self) -> list[tuple[Slip, Showing]]:
        return [(slip, Showing.CONCLUSION if slip[0] == "last_equal_move" else Showing.ORDER) for slip in self._bends]

    def showing(self, slip: Slip) -> Showing:
        right, bent = self.result, solve(self._bends[slip].start(self.game, self.budget))
        if (bent.value, bent.evaluated) != (right.value, right.evaluated):
            return Showing.ORDER
        return Showing.CONCLUSION if bent.best_move != right.best_move else Showing.NOWHERE

    def shows(self, slip: Slip, wanted: Showing) -> bool:
        return slip in self._bends and self.showing(slip) >= wanted
