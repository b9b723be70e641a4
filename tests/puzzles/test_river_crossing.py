from itertools import product

from puzzles.river_crossing import RiverCrossing


def tried_one_by_one(puzzle, state):
    merchants, robbers, side = state
    sign = -1 if side == "L" else 1
    for m, r in product(range(puzzle.boat + 1), repeat=2):
        left = merchants + sign * m, robbers + sign * r
        right = puzzle.merchants - left[0], puzzle.robbers - left[1]
        if 0 < m + r <= puzzle.boat and min(*left, *right) >= 0 and safe(*left) and safe(*right):
            yield (*left, "R" if side == "L" else "L")


def safe(merchants, robbers):
    return merchants == 0 or merchants >= robbers


def test_the_loads_worked_out_are_those_that_trying_all_would_find():
    for merchants, robbers, boat in product(range(7), range(7), range(1, 7)):
        if merchants + robbers and safe(merchants, robbers):
            puzzle = RiverCrossing(merchants, robbers, boat)
            for state in product(range(merchants + 1), range(robbers + 1), "LR"):
                assert [move[0] for move in puzzle.successors(state)] == list(tried_one_by_one(puzzle, state))
