"""Compact sequences for large graphs, where a Python object for each name or cost would outweigh the arcs."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any


class PackedNames(Sequence[str]):
    """Each state's name, cut from one long text."""

    def __init__(self, names: Sequence[str]) -> None:
        self._text = "".join(names)
        self._ends = array("I", accumulate(map(len, names), initial=0))

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, state: Any) -> Any:
        if isinstance(state, slice):
            return [self[each] for each in range(len(self))[state]]
        if state < 0:
            state = range(len(self))[state]
        return self._text[self._ends[state] : self._ends[state + 1]]

    def __iter__(self) -> Iterator[str]:
        return (self._text[first:last] for first, last in pairwise(self._ends))


class PackedNumbers(Mapping[str, int]):
    """Each name's state, found by bisection."""

    def __init__(self, packed: PackedNames, names: Sequence[str]) -> None:
        self._names = packed
        self._by_name = array("i", sorted(range(len(names)), key=names.__getitem__))

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, name: str) -> int:
        place = bisect_left(self._by_name, name, key=self._names.__getitem__)
        if place == len(self) or self._names[self._by_name[place]] != name:
            raise KeyError(name)
        return self._by_name[place]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)


class WideIntegers(Sequence[int]):
    """Whole numbers that need more than 64 bits, as costs with 17 digits do once they share a scale."""

    def __init__(self, numbers: Iterable[int], greatest: int) -> None:
        self._width = greatest.bit_length() // 8 + 1
        self._bytes = b"".join(number.to_bytes(self._width) for number in numbers)

    def __len__(self) -> int:
        return len(self._bytes) // self._width

    def __getitem__(self, index: Any) -> Any:
        places = range(0, len(self._bytes), self._width)[index]
        return list(map(self._at, places)) if isinstance(places, range) else self._at(places)

    def __iter__(self) -> Iterator[int]:
        return map(self._at, range(0, len(self._bytes), self._width))

    def _at(self, place: int) -> int:
        return int.from_bytes(self._bytes[place : place + self._width])
