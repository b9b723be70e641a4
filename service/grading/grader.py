"""Grade any answer: choose the grader that fits the problem, and the convention that fits the answer."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from puzzles.and_or_graph import AndOrGraph
from puzzles.game import Game
from service.grading import state_space
from service.grading.and_or import grade_and_or
from service.grading.answer import Answer
from service.grading.games.grader import GameGrader
from service.grading.grade import Grade, Policy
from service.grading.paths.grader import PathGrader
from service.grading.paths.walk import grade_any_path
from service.search.budget import Budget
from service.search.conventions import rules_in_force
from service.search.method import Method


def grade_answer(
    problem: Any,
    methods: Mapping[str, Method],
    convention: str | None,
    answer: Answer,
    policy: Policy,
    new_budget: Callable[[], Budget],
) -> tuple[str | None, Grade]:
    """The convention that was used, and the grade.

    `methods` holds the method under each convention, the likeliest first, and is empty if any way will do. Without a
    `convention`, the one that fits the answer best is taken.
    """
    if not methods or isinstance(problem, AndOrGraph):
        method = next(iter(methods.values()), None)
        if isinstance(problem, AndOrGraph):
            return convention, grade_and_or(problem, method, answer, policy, new_budget())
        return convention, _with_state_space(
            grade_any_path(problem, answer, policy, new_budget()), problem, answer, new_budget
        )
    kind = GameGrader if isinstance(problem, Game) else PathGrader
    grades: dict[str, Grade] = {}
    for name in [convention] if convention else _distinct(methods):
        grades[name] = kind(problem, methods[name], answer, policy, new_budget()).mark()
        if grades[name].correct:
            break
    used = min(
        grades, key=lambda name: (grades[name].correct is False, grades[name].errors, -(grades[name].score() or 0))
    )
    grade = grades[used]
    if grade.correct is False:
        others = {name: each for name, each in methods.items() if convention and _differ(each, methods[used])}
        grade = replace(
            grade, diagnoses=kind(problem, methods[used], answer, policy, new_budget()).diagnose(grade, others)
        )
    return used, _with_state_space(grade, problem, answer, new_budget)


def _with_state_space(grade: Grade, problem: Any, answer: Answer, new_budget: Callable[[], Budget]) -> Grade:
    if answer.states is None and answer.edges is None:
        return grade
    return replace(grade, parts={**grade.parts, **state_space.state_space_parts(problem, answer, new_budget())})


def _differ(one: Method, other: Method) -> bool:
    return rules_in_force(one.algorithm, one.rules) != rules_in_force(other.algorithm, other.rules)


def _distinct(methods: Mapping[str, Method]) -> list[str]:
    """Of conventions that agree for this algorithm, the first."""
    names: list[str] = []
    for name, method in methods.items():
        if all(_differ(method, methods[earlier]) for earlier in names):
            names.append(name)
    return names
