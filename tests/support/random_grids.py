"""Seeded grids for property tests."""

import random

from puzzles.grid import Grid, GridProblem


def random_grid_problem(seed, moves, cut_corners, size=None):
    rng = random.Random(seed)
    width, height = size or rng.randint(1, 22), size or rng.randint(1, 22)
    blocked = rng.choice([0.03, 0.1, 0.2, 0.35])
    start, goal = ((rng.randrange(width), rng.randrange(height)) for _ in range(2))
    rows = [
        "".join("#" if rng.random() < blocked and (x, y) not in (start, goal) else "." for x in range(width))
        for y in range(height)
    ]
    return GridProblem(Grid(rows, moves, cut_corners), start, goal)
