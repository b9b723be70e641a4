"""How a search can end."""

from enum import StrEnum


class Outcome(StrEnum):
    SOLVED = "solved"
    NO_SOLUTION = "no_solution"
    CUTOFF = "cutoff"
    STUCK = "stuck"
    LIMIT_REACHED = "limit_reached"
