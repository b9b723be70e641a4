"""Grade any answer: choose the grader that fits the problem, and the convention that fits the answer."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from puzzles.and_or_graph import AndOrGraph
from puzzles.game import Game
from service.grading import state_space
from service.grading.and_or import grade_and_or
from service.grading.answer import Answer
from service.grading.ask import only_asked, with_omissions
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
    answer = only_asked(answer, policy.ask) if policy.ask else answer
    if isinstance(problem, AndOrGraph):
        grade = grade_and_or(problem, next(iter(methods.values()), None), answer, policy, new_budget())
    elif not methods:
        grade = grade_any_path(problem, answer, policy, new_budget())
    else:
        kind = GameGrader if isinstance(problem, Game) else PathGrader
        convention, grade = _grade_search(
            lambda method: kind(problem, method, answer, policy, new_budget()), methods, convention
        )
    grade = _with_state_space(grade, problem, answer, new_budget)
    return convention, with_omissions(grade, policy.ask) if policy.ask else grade


def _grade_search(
    grader: Callable[[Method], GameGrader | PathGrader], methods: Mapping[str, Method], convention: str | None
) -> tuple[str, Grade]:
    grades: dict[str, Grade] = {}
    for name in [convention] if convention else _distinct(methods):
        grades[name] = grader(methods[name]).mark()
        if _misfit(grades[name])[:2] == (0, False):
            break
    used = min(grades, key=lambda name: _misfit(grades[name]))
    if not grades[used].errors:
        return used, grades[used]
    others = {name: each for name, each in methods.items() if convention and _differ(each, methods[used])}
    return used, replace(grades[used], diagnoses=grader(methods[used]).diagnose(grades[used], others))


def _misfit(grade: Grade) -> tuple[int, bool, Fraction]:
    """The lower, the better a convention fits."""
    undecided = any(part.score is None for part in grade.parts.values())
    return grade.errors, undecided, -(grade.score() or Fraction(0))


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
