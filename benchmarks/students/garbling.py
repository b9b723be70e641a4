"""Careless changes to a finished sheet, which nothing below them carries on. Some leave it right."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from benchmarks.students.paths import Line

Entries = list[tuple[str, int | None]]


def garbled(lines: list[Line], states: list[str], dice: Random) -> list[Line]:
    """With one change to a row, or to the order of the rows."""
    at = dice.randrange(len(lines))
    line, state = lines[at], dice.choice(states)
    changes: list[Callable[[], list[Line]]] = [
        list,
        lambda: [line, line],
        lambda: [dice.choice(lines), line],
        lambda: [replace(line, state=line.state and state)],
        lambda: [replace(line, frontier=_garbled_list(line.frontier, state, dice))],
        lambda: [replace(line, frontier=_garbled_list(line.frontier, state, dice))],
        lambda: [replace(line, successors=line.successors[1:])],
        lambda: [replace(line, bound=line.bound and line.bound + 1)],
    ]
    if dice.random() < 0.2:
        return [*lines[:at], *lines[at : at + 2][::-1], *lines[at + 2 :]]
    return [*lines[:at], *dice.choice(changes)(), *lines[at + 1 :]]


def _garbled_list(entries: Entries, state: str, dice: Random) -> Entries:
    if not entries:
        return entries
    at = dice.randrange(len(entries))
    own, key = entries[at]
    middles: list[Entries] = [[], [(own, key), (state, key)], [(state, key)], [(own, key and key + 1)]]
    if dice.random() < 0.2:
        return [*entries[:at], *entries[at : at + 2][::-1], *entries[at + 2 :]]
    return [*entries[:at], *dice.choice(middles), *entries[at + 1 :]]
