"""Connect Four's transposition table: what is known of a position, in one machine word.

The table's first word is its epoch and the second its size. Entries of another epoch count as empty, so each solve
starts afresh, and gives the same answer every time, without the table being wiped.
"""

import numpy as np

from service.kernels.compiling import Array, inlined, prefetch, unsigned

NO_MOVE = 7
_NOTHING = NO_MOVE << 12 | 63 << 6

_EPOCH, _INDEX_BITS, _HEADER = 0, 1, 2
_KEY_BITS, _MIN_INDEX_BITS, _MAX_INDEX_BITS = 49, 16, 22
_EPOCHS = 2**9
_FACT_BITS = 21
"""Six each for the lower bound, the upper bound and the effort, and three for the move."""

_SCRAMBLER = 0x13C6EF372FE95
"""Odd, so no two keys scramble to the same number. Its top bits choose a pair of slots, and the rest are stored."""


def new_table() -> Array:
    return np.zeros(_HEADER + (2 << _MAX_INDEX_BITS), np.int64)


def start_afresh(table: Array, stones: int) -> None:
    """A late position gets a part of the table that is small enough for the processor's cache."""
    if table[_EPOCH] == _EPOCHS - 1:
        table.fill(0)
    table[_EPOCH] += 1
    table[_INDEX_BITS] = min(max(27 - stones * 2 // 3, _MIN_INDEX_BITS), _MAX_INDEX_BITS)


@inlined
def _locate(table: Array, key: int) -> tuple[int, int]:
    scrambled = key * _SCRAMBLER & (1 << _KEY_BITS) - 1
    slot = _HEADER + 2 * (scrambled >> _KEY_BITS - table[_INDEX_BITS])
    return slot, (scrambled & (1 << _KEY_BITS - _MIN_INDEX_BITS) - 1) * _EPOCHS + table[_EPOCH]


@inlined
def expect(table: Array, key: int) -> None:
    prefetch(table, _locate(table, key)[0])


@inlined
def recall(table: Array, key: int) -> tuple[int, int, int]:
    """A lower bound on the score, an upper bound, and the column that reached the lower one."""
    slot, label = _locate(table, key)
    first, second = table[unsigned(slot)], table[unsigned(slot + 1)]
    facts = first if first >> _FACT_BITS == label else second if second >> _FACT_BITS == label else _NOTHING
    return (facts & 63) - 32, (facts >> 6 & 63) - 32, facts >> 12 & 7


@inlined
def remember(table: Array, key: int, lower: int, upper: int, column: int, effort: int) -> None:
    """The first slot of a pair keeps the position that took most effort, and the second the latest."""
    slot, label = _locate(table, key)
    first = table[unsigned(slot)]
    entry = label << _FACT_BITS | effort << 15 | column << 12 | upper + 32 << 6 | lower + 32
    if first >> _FACT_BITS == label or (first >> _FACT_BITS) % _EPOCHS != table[_EPOCH]:
        table[unsigned(slot)] = entry
    elif effort >= first >> 15 & 63:
        table[unsigned(slot)], table[unsigned(slot + 1)] = entry, first
    else:
        table[unsigned(slot + 1)] = entry
