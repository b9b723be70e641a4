"""How well simulated answers are graded, and what a grade costs.

    python -m benchmarks.grading accuracy --answers 6000
    python -m benchmarks.grading cost --port 8000

`accuracy` counts, so any machine gives the same figures. `cost` times a server of its own and wants a quiet machine.
Each exits with 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from itertools import islice
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any

import click

from benchmarks.students.trials import Trial, trials
from service.formats.json_text import decode
from service.operations.calls import Context
from service.operations.grades import grade_request
from service.schemas.base import load
from service.schemas.grades import GradeRequestSchema
from service.settings import Settings

TARGETS = {"right": 1, "slip": 0.99, "misconception": 0.99}
MOST_RUNS_PER_GRADE = 20
_ROWS = 12


def graded(request: dict[str, Any]) -> dict[str, Any]:
    loaded = load(GradeRequestSchema, decode(json.dumps(request).encode()))
    return grade_request(Context(Settings()), loaded)[0]


def holds(trial: Trial, grade: dict[str, Any]) -> bool:
    if trial.kind == "right":
        return grade["correct"] is True and grade["score"] == 1 and not grade["diagnoses"]
    if trial.kind == "garbled":
        return grade["correct"] is False
    if trial.kind == "slip":
        return [row["index"] for row in grade["rows"] if row["verdict"] in ("wrong", "missing")] == [trial.row]
    return trial.cause in (each["id"] for each in grade["diagnoses"] if each["match"] == "exact")


@dataclass
class Tally:
    total: Counter[str] = field(default_factory=Counter)
    by_cause: dict[tuple[str, str], list[bool]] = field(default_factory=lambda: defaultdict(list))
    failures: list[tuple[Trial, dict[str, Any]]] = field(default_factory=list)

    def add(self, trial: Trial, grade: dict[str, Any]) -> None:
        held = holds(trial, grade)
        self.by_cause[trial.kind, trial.cause].append(held)
        self.total.update({trial.kind: 1, f"{trial.kind} held": held})
        self.total["wrongly correct"] += trial.kind != "right" and grade["correct"] is not False
        self.total[f"{trial.kind} diagnoses"] += len(grade["diagnoses"])
        self.total[f"{trial.kind} exact"] += sum(each["match"] == "exact" for each in grade["diagnoses"])
        self.total[f"{trial.kind} diagnosed"] += bool(grade["diagnoses"])
        if not held:
            self.failures.append((trial, grade))

    def share(self, kind: str, of: str = "held") -> float:
        return self.total[f"{kind} {of}"] / self.total[kind]

    @property
    def on_target(self) -> bool:
        return not self.total["wrongly correct"] and all(self.share(kind) >= least for kind, least in TARGETS.items())


def tally(seed: int, answers: int) -> Tally:
    counted = Tally()
    for trial in islice(trials(seed), answers):
        counted.add(trial, graded(trial.request))
    return counted


@click.group()
def main() -> None:
    """Measure the grader."""


@main.command()
@click.option("--answers", default=6_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--failures", default=0, help="Print the requests of this many answers that were graded amiss.")
def accuracy(answers: int, seed: int, failures: int) -> None:
    """Grade simulated answers, over all algorithms and conventions."""
    counted = tally(seed, answers)
    for (kind, cause), held in sorted(counted.by_cause.items()):
        click.echo(f"{kind:14} {cause:24} {sum(held):5} of {len(held)}")
    for kind, least in TARGETS.items():
        click.echo(f"{kind}: {counted.share(kind):.2%} of {counted.total[kind]} (target {least:.0%})")
    click.echo(f"wrong answers marked correct: {counted.total['wrongly correct']}")
    every, exact = (counted.share("misconception", of) for of in ("diagnoses", "exact"))
    click.echo(f"diagnoses for an answer with a misconception: {every:.2f}, of them exact: {exact:.2f}")
    click.echo(f"slips that get a diagnosis: {counted.share('slip', 'diagnosed'):.1%}")
    for trial, _ in counted.failures[:failures]:
        click.echo(f"{trial.kind} {trial.cause} {trial.row}: {json.dumps(trial.request, ensure_ascii=False)}")
    sys.exit(not counted.on_target)


@main.command()
@click.option("--port", default=8000, show_default=True)
@click.option("--tables", default=30, show_default=True, help="Of each kind: right, with a slip, with a misconception.")
@click.option("--repeats", default=7, show_default=True)
def cost(port: int, tables: int, repeats: int) -> None:
    """Time the grade of a 12-row table beside a traced run of the same problem, over HTTP."""
    worst = 0.0
    with _server(port) as connection:
        for kind in TARGETS:
            fitting = (each for each in trials(2) if each.kind == kind and _rows_in(each) == _ROWS)
            pairs = [_timed_pair(connection, each.request, repeats) for each in islice(fitting, tables)]
            ratios = [grade / run for grade, run in pairs]
            grade, run = (1000 * median(each) for each in zip(*pairs, strict=True))
            click.echo(
                f"{kind:14} grade {grade:5.1f} ms, run {run:4.1f} ms: median ratio {median(ratios):4.1f}, "
                f"highest {max(ratios):4.1f} (target {MOST_RUNS_PER_GRADE})"
            )
            worst = max(worst, *ratios)
    sys.exit(worst > MOST_RUNS_PER_GRADE)


def _rows_in(trial: Trial) -> int:
    return trial.request["answer"].get("table", "").count("\n")


def _timed_pair(connection: HTTPConnection, request: dict[str, Any], repeats: int) -> tuple[float, float]:
    # Some questions never end under their rules, and a run that long would flatter the grade.
    run = {name: value for name, value in request.items() if name != "answer"} | {"limits": {"max_steps": 60}}
    times = [(_post(connection, "grades", request), _post(connection, "runs", run)) for _ in range(repeats)]
    grade, run_time = map(median, zip(*times, strict=True))
    return grade, run_time


def _post(connection: HTTPConnection, route: str, request: dict[str, Any]) -> float:
    body, started = json.dumps(request), perf_counter()
    connection.request("POST", f"/api/v1/{route}", body)
    reply = connection.getresponse()
    text = reply.read()
    if reply.status != 201:
        raise click.ClickException(f"{route} answered {reply.status}: {text[:300]!r}")
    return perf_counter() - started


@contextmanager
def _server(port: int) -> Iterator[HTTPConnection]:
    with TemporaryDirectory() as folder:
        settings = {"PATHMARK_DATABASE_URL": f"sqlite:///{folder}/pathmark.sqlite3"}
        command = [sys.executable, "-c", "from service.cli import main; main()", "serve", "--port", str(port)]
        with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL) as server:
            try:
                yield _connected(port)
            finally:
                server.terminate()


def _connected(port: int) -> HTTPConnection:
    for _ in range(300):
        try:
            connection = HTTPConnection("127.0.0.1", port)
            connection.connect()
            return connection
        except ConnectionError:
            sleep(0.1)
    raise click.ClickException("The server did not start.")


if __name__ == "__main__":
    main()
