"""The towers of Hanoi: move all disks from the first peg to the last, and never put one on a smaller one."""

from collections.abc import Iterator

from puzzles.path_problem import Move, PathProblem, tuple_name

Pegs = tuple[int, ...]
"""Each disk's peg, from 1, the smallest disk first."""

MAX_DISKS = 64
MAX_PEGS = 20


class Hanoi(PathProblem[Pegs]):
    def __init__(self, disks: int, pegs: int = 3) -> None:
        self.pegs = pegs
        self.start = (1,) * disks
        self.goal = (pegs,) * disks

    def successors(self, state: Pegs) -> Iterator[Move[Pegs]]:
        """By the peg that is left, then by the peg that is reached."""
        tops = {peg: state.index(peg) for peg in sorted(set(state))}
        for source, disk in tops.items():
            for target in range(1, self.pegs + 1):
                if tops.get(target, len(state)) > disk:
                    yield (*state[:disk], target, *state[disk + 1 :]), 1, f"disk {disk + 1}: {source}→{target}"

    def is_goal(self, state: Pegs) -> bool:
        return state == self.goal

    def name(self, state: Pegs) -> str:
        return tuple_name(state)

    def data(self, state: Pegs) -> list[int]:
        return list(state)
