"""Grids: A* whose successors are the neighbouring cells, or else jump points (Harabor and Grastien, 2011 and 2012).

Of all the equally cheap paths across open ground, jump point search follows only the one that goes diagonally first.
That path has reason to turn only at the corner of an obstacle, so only such cells ever come onto the frontier.

A cell is an index into a grid with a blocked border. Directions go clockwise from up; the odd ones are diagonal.
"""

from typing import NamedTuple, Self

import numpy as np

from puzzles.grid import DIAGONAL, STRAIGHT
from service.kernels.arrays import untouched
from service.kernels.compiling import Array, count_bits, inlined, kernel, signed, unsigned
from service.kernels.heap import PADDING, pop, push
from service.kernels.running import GENERATED, MAX_FRONTIER, spend

_TIE_BITS = 10
"""A key is f with these bits below it, which fits for grids of up to 2**25 cells."""

_G, _PARENT, _HEADING, _SEARCH = range(4)
_ANY_WAY, _EXPANDED = 8, 9
_WAITING, _SEARCHES, _GOAL, _GOAL_X, _GOAL_Y = range(5)


class Terrain(NamedTuple):
    width: int
    steps: Array
    """What a move in each direction adds to a cell."""
    moves: Array
    """For each cell, a bit for each direction in which one can leave it."""
    diagonals: bool
    reach: Array
    """For each cell and straight direction, the way to the next jump point, or minus the way to the wall."""


class Scratch(NamedTuple):
    cells: Array
    """What is known of each cell. It holds only if `_SEARCH` is the present one, so nothing is ever reset."""
    keys: Array
    items: Array
    counts: Array
    crowded: int
    """The size at which the heap is rid of outdated entries, so that one more expansion always fits."""

    @classmethod
    def over(cls, terrain: Terrain) -> Self:
        cells = len(terrain.moves)
        keys, items = (untouched(3 * cells + 8 + PADDING, dtype) for dtype in (np.int64, np.int32))
        return cls(np.zeros((cells, 4), np.int64), keys, items, np.zeros(16, np.int64), 2 * cells)


@kernel
def measure_reach(terrain: Terrain) -> None:
    """Sweep against each straight direction, so that a cell's reach follows from its neighbour's."""
    cells = len(terrain.moves)
    for direction in range(0, 8, 2):
        step = terrain.steps[direction]
        for nth in range(cells):
            cell = nth if step < 0 else cells - 1 - nth
            if terrain.moves[cell] >> direction & 1:
                further = terrain.reach[cell + step, direction >> 1]
                is_corner = _turns(terrain, cell + step, direction) != 0
                terrain.reach[cell, direction >> 1] = 1 if is_corner else further + (1 if further > 0 else -1)


@kernel
def search(terrain: Terrain, scratch: Scratch, start: int, goal: int, meter: Array) -> bool:
    cells, counts = scratch.cells, scratch.counts
    counts[_WAITING], counts[_SEARCHES] = 0, counts[_SEARCHES] + 1
    counts[_GOAL], counts[_GOAL_X], counts[_GOAL_Y] = goal, goal % terrain.width, goal // terrain.width
    _offer(terrain, scratch, start, 0, start, _ANY_WAY, meter)
    while counts[_WAITING]:
        if counts[_WAITING] > scratch.crowded:
            _drop_outdated(terrain, scratch)
        meter[MAX_FRONTIER] = max(meter[MAX_FRONTIER], counts[_WAITING])
        cell = scratch.items[0]
        counts[_WAITING] = pop(scratch.keys, scratch.items, counts[_WAITING])
        g, heading = cells[unsigned(cell), _G], cells[unsigned(cell), _HEADING]
        if cell == goal:
            return True
        if heading == _EXPANDED:
            continue
        if not spend(meter):
            break
        cells[unsigned(cell), _HEADING] = _EXPANDED
        ways = terrain.moves[unsigned(cell)] & 255
        if len(terrain.reach) and heading != _ANY_WAY:
            ways &= 1 << heading | _turns(terrain, cell, heading)
        while ways:
            direction = count_bits((ways & -ways) - 1)
            ways &= ways - 1
            if not len(terrain.reach):
                cost = DIAGONAL if direction & 1 else STRAIGHT
                _offer(terrain, scratch, cell + terrain.steps[direction], g + cost, cell, direction, meter)
            elif direction & 1:
                _jump_diagonally(terrain, scratch, cell, g, direction, meter)
            else:
                _jump_straight(terrain, scratch, cell, g, cell, direction, meter)
    return False


@kernel
def walk_back(terrain: Terrain, scratch: Scratch, goal: int, trail: Array) -> tuple[int, int]:
    """Write the cells from the goal back to the start. Returns how many they are, and how many moves are diagonal."""
    cell, length, diagonals = goal, 0, 0
    while scratch.cells[cell, _PARENT] != cell:
        parent = scratch.cells[cell, _PARENT]
        across, down = parent % terrain.width - cell % terrain.width, parent // terrain.width - cell // terrain.width
        while cell != parent:  # a jump goes diagonally and then straight, so the way back goes straight first
            dx = np.sign(across) if abs(across) >= abs(down) else 0
            dy = np.sign(down) if abs(down) >= abs(across) else 0
            trail[length] = cell
            length, diagonals = length + 1, diagonals + abs(dx * dy)
            cell, across, down = cell + dy * terrain.width + dx, across - dx, down - dy
    trail[length] = cell
    return length + 1, diagonals


@inlined
def _turns(terrain: Terrain, cell: int, heading: int) -> int:
    """The directions that open up here, as bits: to each side where the cell before had an obstacle beside it."""
    opened = terrain.moves[unsigned(cell)] & ~terrain.moves[unsigned(cell - terrain.steps[unsigned(heading)])]
    right, left = heading + 2 & 7, heading + 6 & 7
    to_right, to_left = 1 << right | 1 << heading + 1, 1 << left | 1 << left + 1
    return (opened >> right & 1) * to_right | (opened >> left & 1) * to_left


@inlined
def _jump_diagonally(terrain: Terrain, scratch: Scratch, parent: int, g: int, direction: int, meter: Array) -> None:
    cell = parent
    while terrain.moves[unsigned(cell)] >> direction & 1:
        cell, g = cell + terrain.steps[unsigned(direction)], g + DIAGONAL
        if cell == scratch.counts[_GOAL]:
            _offer(terrain, scratch, cell, g, parent, _ANY_WAY, meter)
            return
        _jump_straight(terrain, scratch, cell, g, parent, direction - 1, meter)
        _jump_straight(terrain, scratch, cell, g, parent, direction + 1 & 7, meter)


@inlined
def _jump_straight(
    terrain: Terrain, scratch: Scratch, cell: int, g: int, parent: int, direction: int, meter: Array
) -> None:
    reach, step = terrain.reach[unsigned(cell), unsigned(direction >> 1)], terrain.steps[unsigned(direction)]
    to_goal = scratch.counts[_GOAL] - cell
    if 0 < to_goal * step <= abs(reach) * step * step and to_goal % step == 0:
        reach = to_goal // step
    if reach > 0:
        _offer(terrain, scratch, cell + reach * step, g + reach * STRAIGHT, parent, direction, meter)


@inlined
def _offer(terrain: Terrain, scratch: Scratch, cell: int, g: int, parent: int, heading: int, meter: Array) -> None:
    """Put a cell on the frontier, unless a way to it is known that is as cheap."""
    known, counts = scratch.cells[unsigned(cell)], scratch.counts
    meter[GENERATED] += 1
    if known[_SEARCH] == counts[_SEARCHES] and known[_G] <= g:
        return
    known[_G], known[_PARENT], known[_HEADING], known[_SEARCH] = g, parent, heading, counts[_SEARCHES]
    counts[_WAITING] = push(scratch.keys, scratch.items, counts[_WAITING], _key(terrain, counts, cell, g), cell)


@inlined
def _key(terrain: Terrain, counts: Array, cell: int, g: int) -> int:
    y = signed(np.uint32(cell) // np.uint32(terrain.width))
    across, down = abs(cell - y * terrain.width - counts[_GOAL_X]), abs(y - counts[_GOAL_Y])
    h = (across + down) * STRAIGHT - (2 * STRAIGHT - DIAGONAL) * min(across, down) * terrain.diagonals
    nearness = min(across + down >> 1, (1 << _TIE_BITS) - 1)  # among equal f, the nearest to the goal goes first
    return g + h << _TIE_BITS | nearness


@inlined
def _drop_outdated(terrain: Terrain, scratch: Scratch) -> None:
    kept = 1  # the least entry stays, so that the heap is not left empty
    for entry in range(1, scratch.counts[_WAITING]):
        key, cell = scratch.keys[entry], scratch.items[entry]
        if key == _key(terrain, scratch.counts, cell, scratch.cells[cell, _G]):
            kept = push(scratch.keys, scratch.items, kept, key, cell)
    scratch.counts[_WAITING] = kept
