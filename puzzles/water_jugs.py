"""Water jugs: fill, empty and pour until the wanted amount stands in a jug."""

from collections.abc import Iterator, Sequence

from puzzles.errors import InvalidInput
from puzzles.path_problem import Move, PathProblem, tuple_name

Amounts = tuple[int, ...]


class WaterJugs(PathProblem[Amounts]):
    """The goal is `target` litres in any jug, or else `goal`: an amount for each jug, None for any."""

    def __init__(
        self,
        capacities: Sequence[int],
        target: int | None = None,
        goal: Sequence[int | None] | None = None,
        start: Sequence[int] | None = None,
    ) -> None:
        self.capacities = tuple(capacities)
        self.target = target
        self.goal = goal
        self.start = (0,) * len(capacities) if start is None else tuple(start)
        if (target is None) == (goal is None):
            raise InvalidInput("Give either 'target' (an amount in any jug) or 'goal' (one for each jug).", "/target")
        self._check_fits(self.start, "start")
        if goal is not None:
            self._check_fits(goal, "goal")

    def _check_fits(self, amounts: Sequence[int | None], field: str) -> None:
        if len(amounts) != len(self.capacities):
            raise InvalidInput(f"Give one amount for each of the {len(self.capacities)} jugs.", f"/{field}")
        for jug, (amount, capacity) in enumerate(zip(amounts, self.capacities, strict=True)):
            if amount is not None and amount > capacity:
                raise InvalidInput(f"Jug {jug + 1} holds at most {capacity}, not {amount}.", f"/{field}/{jug}")

    def successors(self, state: Amounts) -> Iterator[Move[Amounts]]:
        for jug, capacity in enumerate(self.capacities):
            if state[jug] < capacity:
                yield _with(state, jug, capacity), 1, f"fill {jug + 1}"
        for jug, amount in enumerate(state):
            if amount:
                yield _with(state, jug, 0), 1, f"empty {jug + 1}"
        for source, amount in enumerate(state):
            for sink, capacity in enumerate(self.capacities):
                if source != sink and (poured := min(amount, capacity - state[sink])):
                    after = _with(_with(state, source, amount - poured), sink, state[sink] + poured)
                    yield after, 1, f"pour {source + 1} into {sink + 1}"

    def is_goal(self, state: Amounts) -> bool:
        if self.goal is None:
            return self.target in state
        return all(wanted in (None, amount) for wanted, amount in zip(self.goal, state, strict=True))

    def name(self, state: Amounts) -> str:
        return tuple_name(state)

    def data(self, state: Amounts) -> list[int]:
        return list(state)


def _with(amounts: Amounts, jug: int, amount: int) -> Amounts:
    return (*amounts[:jug], amount, *amounts[jug + 1 :])
