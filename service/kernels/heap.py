"""A 4-ary heap in two arrays. It is half as deep as a binary one, and a node's children lie side by side."""

from service.kernels.compiling import Array, inlined, unsigned

FAR = 2**62 - 1
"""Beyond any cost that a kernel accepts. Twice this still fits 64 bits."""

PADDING = 4
"""How much longer than the heap its arrays must be."""


@inlined
def push(keys: Array, items: Array, size: int, key: int, item: int) -> int:
    """Returns the new size."""
    hole = size
    while hole > 0:
        parent = (hole - 1) >> 2
        if keys[unsigned(parent)] <= key:
            break
        keys[unsigned(hole)], items[unsigned(hole)] = keys[unsigned(parent)], items[unsigned(parent)]
        hole = parent
    keys[unsigned(hole)], items[unsigned(hole)] = key, item
    return size + 1


@inlined
def pop(keys: Array, items: Array, size: int) -> int:
    """Drop the least entry, which is at index 0. Returns the new size."""
    size -= 1
    key, item = keys[size], items[size]
    # With FAR behind the last entry every node has four children, and the least is found without a branch.
    keys[size] = keys[size + 1] = keys[size + 2] = FAR
    hole = 0
    while 4 * hole + 1 < size:
        first = 4 * hole + 1
        a, b = keys[unsigned(first)], keys[unsigned(first + 1)]
        c, d = keys[unsigned(first + 2)], keys[unsigned(first + 3)]
        left, right = min(a, b), min(c, d)
        if min(left, right) >= key:
            break
        of_left, of_right = first + (b < a), first + 2 + (d < c)
        child = of_left + (right < left) * (of_right - of_left)
        keys[unsigned(hole)], items[unsigned(hole)] = min(left, right), items[unsigned(child)]
        hole = child
    keys[unsigned(hole)], items[unsigned(hole)] = key, item
    return size
