"""A written path, walked through the problem; and the question "show any way", which asks for no algorithm."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from puzzles.path_problem import Move, PathProblem, action_name
from service.grading.answer import Answer, Number, agrees
from service.grading.grade import Grade, Part, Policy
from service.search.budget import Budget
from service.search.message import Message
from service.search.method import Method
from service.search.outcome import Outcome
from service.search.paths.solve import PathResult, solve
from service.search.paths.variants import start_search

_MOVES_TRIED = 100_000
_MOVES_SHOWN = 8


@dataclass(frozen=True)
class Walk:
    states: tuple[str, ...]
    """As far as it is legal."""
    cost: Number
    """Along the cheapest of parallel edges."""
    fault: Message | None
    """Why it is no path from the start to a goal."""
    legal: bool = True


def walk(problem: PathProblem[Any], path: Sequence[str]) -> Walk:
    """Each item is the next state or the action that leads there. A path of states begins with the start."""
    state, names, units = problem.start, [problem.name(problem.start)], 0
    has_start = bool(path) and path[0] == names[0]
    for number, item in enumerate(path[has_start:], 1):
        moves = list(islice(problem.successors(state), _MOVES_TRIED))
        meant = [m for m in moves if _acts(problem, names[-1], m, item) or (has_start and problem.name(m[0]) == item)]
        if not meant:
            begins_elsewhere = number == 1 and not has_start and not any(move[2] for move in moves)
            begins_elsewhere |= number == 1 and not has_start and item in (problem.name(move[0]) for move in moves)
            options = [_shown(problem, move) for move in moves[:_MOVES_SHOWN]]
            code = "wrong_start" if begins_elsewhere else "illegal_move" if moves else "no_moves"
            values = {"number": number, "source": names[-1], "given": item, "options": options}
            return Walk(tuple(names), 0, Message(f"grading.{code}", values), legal=False)
        state, cost, _ = min(meant, key=lambda move: move[1])
        names.append(problem.name(state))
        units += cost
    fault = None if problem.is_goal(state) else Message("grading.ends_early", {"state": names[-1]})
    return Walk(tuple(names), Fraction(units, problem.scale), fault)


def _acts(problem: PathProblem[Any], source: str, move: Move[Any], item: str) -> bool:
    """Of "disk 1: 1→3", the part after the colon is enough."""
    action = _folded(action_name(move[2], source, problem.name(move[0])))
    return _folded(item) in (action, action.partition(":")[2] if move[2] and ":" in action else action)


def _folded(action: str) -> str:
    return "".join(action.casefold().replace("->", "→").replace("<-", "←").split())


def _shown(problem: PathProblem[Any], move: Move[Any]) -> str:
    return f"{problem.name(move[0])} [{move[2]}]" if move[2] else problem.name(move[0])


def grade_any_path(problem: PathProblem[Any], answer: Answer, policy: Policy, budget: Budget) -> Grade:
    walked = walk(problem, answer.path) if answer.path else None
    settled = walked and not walked.fault and not policy.require_cheapest
    best = PathResult(Outcome.SOLVED) if settled else _cheapest(problem, budget)
    cheapest = None if best.cost is None else Fraction(best.cost, problem.scale)
    unknown = best.outcome is Outcome.LIMIT_REACHED
    parts = {}
    if answer.path is not None:
        parts["path"] = _path_part(walked, best.outcome, cheapest if policy.require_cheapest else None, policy)
    if answer.cost is not None:
        own = walked.cost if walked and not walked.fault else None
        parts["cost"] = (
            Part.undetermined() if unknown and own is None else _cost_part(answer.cost, own, cheapest, policy)
        )
    if answer.outcome is not None:
        parts["outcome"] = Part.undetermined() if unknown else outcome_part(answer.outcome, best.outcome)
    return Grade(parts)


def _cheapest(problem: PathProblem[Any], budget: Budget) -> PathResult:
    return solve(start_search(problem, Method.of("astar" if problem.consistent else "uniform_cost"), budget))


def _path_part(walked: Walk | None, outcome: Outcome, cheapest: Number | None, policy: Policy) -> Part:
    if walked and walked.fault and not (policy.partial and walked.legal):
        return Part.wrong(walked.fault)
    if walked and (walked.fault or not policy.require_cheapest):
        return Part.right()
    if outcome is Outcome.LIMIT_REACHED:
        return Part.undetermined()
    if walked is None:
        return Part.wrong(Message("grading.has_a_path")) if outcome is Outcome.SOLVED else Part.right()
    if walked.cost != cheapest:
        return Part.wrong(Message("grading.not_cheapest", {"given": walked.cost, "cost": cheapest}))
    return Part.right()


def _cost_part(given: Number, own: Number | None, cheapest: Number | None, policy: Policy) -> Part:
    """The cost of the student's own path; without one, the least."""
    wanted = cheapest if own is None or (policy.require_cheapest and cheapest is not None) else own
    if wanted is None:
        return Part.wrong(Message("grading.no_cost"))
    if agrees(given, wanted):
        return Part.right()
    code = "grading.not_the_least" if wanted != own else "grading.not_the_sum"
    wrong = Part.wrong(Message(code, {"given": given, "cost": wanted}), expected=wanted)
    return Part.follows(wrong) if own is not None and agrees(given, own) else wrong


def outcome_part(given: Outcome, outcome: Outcome) -> Part:
    if given is outcome:
        return Part.right()
    return Part.wrong(Message(f"grading.ends_{outcome}"), expected=outcome)
