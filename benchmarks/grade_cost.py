"""The grade of a 12-row table beside a traced run of the same problem, over HTTP."""

from collections.abc import Iterator
from functools import partial
from statistics import median
from typing import Any

from benchmarks.harness import Bench, Figure, check, duration, in_turns
from benchmarks.harness.server import serving
from benchmarks.students.trials import Trial, trials

_ROWS = 12
_MOST_RUNS = 20
_KINDS = {"right": "right", "slip": "with one slip", "misconception": "with a misconception"}


def measure(bench: Bench) -> Iterator[Figure]:
    tables = _tables(bench.size(15, 1))
    with serving() as server:
        client = server.client()
        for kind, what in _KINDS.items():
            times = []
            for trial in tables[kind]:
                bodies = {"grades": trial.request, "runs": _run_of(trial.request)}
                posts: dict[str, Any] = {name: partial(client.post, f"/{name}", body) for name, body in bodies.items()}
                seconds, replies = in_turns(bench.size(9, 3), posts)
                check(replies["grades"]["correct"] is (kind == "right"), f"a table {what} was graded amiss")
                times.append((seconds["grades"], seconds["runs"]))
            grade, run = map(median, zip(*times, strict=True))
            ratios = [grade / run for grade, run in times]
            basis = f"grade {duration(grade)}, run {duration(run)}; the dearest of {len(ratios)}: {max(ratios):.1f}×"
            yield Figure(f"a 12-row table, {what}: median cost in runs", median(ratios), "×", basis, at_most=_MOST_RUNS)


def _tables(count: int) -> dict[str, list[Trial]]:
    found: dict[str, list[Trial]] = {kind: [] for kind in _KINDS}
    for trial in trials(2):
        if trial.kind in found and trial.request["answer"].get("table", "").count("\n") == _ROWS:
            found[trial.kind].append(trial)
            if min(map(len, found.values())) == count:
                break
    return {kind: each[:count] for kind, each in found.items()}


def _run_of(request: dict[str, Any]) -> dict[str, Any]:
    """Some questions never end under their rules, and a run that long would flatter the grade."""
    return {name: value for name, value in request.items() if name != "answer"} | {"limits": {"max_steps": 60}}
