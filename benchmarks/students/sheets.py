"""Random questions, the ways in which a simulated student writes an answer down, and whether a sheet is right."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, islice
from math import inf
from random import Random
from typing import Any

from benchmarks.students.paths import KEYS, SORTED, Line, Question, Student
from service.search.algorithms import ALGORITHMS
from service.search.conventions import rules_for

MOST_LINES = 40
OPTIONAL = ("skip", "prune", "iteration")

_TIE_ORDERS_TRIED = 3_000
_ENTRY_FORMS = ("{}({})", "{}{}", "{}:{}")
_HEADINGS = (
    {"state": "Phát triển TT", "successors": "Trạng thái kề", "frontier": "Danh sách L", "bound": "Cận"},
    {"state": "Node", "successors": "Children", "frontier": "OPEN", "bound": "Bound"},
)


def random_question(dice: Random, algorithm: str, convention: str) -> Question:
    """Small whole numbers, so that ties are common. The heuristic need not be admissible."""
    names = dice.sample("ABCDEFGHIK", dice.randint(6, 10))
    pairs: set[tuple[str, ...]] = {(dice.choice(names[max(0, i - 3) : i]), names[i]) for i in range(1, len(names))}
    pairs |= {tuple(sorted(dice.sample(names, 2), key=names.index)) for _ in range(dice.randint(2, 8))}
    top = dice.choice((3, 9))
    edges = [[a, b, dice.randint(1, top)] for a, b in sorted(pairs)]
    dice.shuffle(edges)
    heuristic = {name: dice.randint(0, top) + (len(names) - i) * top // 4 for i, name in enumerate(names)}
    problem = {"kind": "graph", "edges": edges, "directed": dice.random() < 0.7, "start": names[0], "goal": names[-1]}
    problem["heuristic"] = heuristic | {names[-1]: 0}
    options = {"depth_limited": {"depth_limit": dice.randint(2, 4)}, "beam": {"beam_width": dice.randint(1, 3)}}
    own: dict[str, Any] = {}
    if algorithm == "iterative_deepening" and dice.random() < 0.5:
        options[algorithm], own = {"depth_step": dice.randint(1, 3)}, {"restart": dice.random() < 0.5}
    if dice.random() < 0.1:
        own["successor_order"] = dice.choice(("h", "cost", "-name"))
    rules = vars(rules_for(ALGORITHMS[algorithm], convention, own))
    return Question(problem, algorithm, convention, own, options.get(algorithm, {}), rules)


def worked(student: Student) -> list[Line] | None:
    """None if it does not fit on a sheet."""
    lines = list(islice(student.lines(), MOST_LINES + 1))
    return lines if 3 < len(lines) <= MOST_LINES else None


@dataclass(frozen=True)
class Style:
    form: str
    columns: tuple[str, ...]
    keys: bool
    optional_rows: bool
    closing_row: bool
    only_added: bool

    @classmethod
    def random(cls, dice: Random, question: Question, needs: str | None = None) -> "Style":
        """`needs` is "lists" or "keys" for a slip that an order alone would not show."""
        form = dice.choice(("steps", "table") if needs else ("order", "steps", "table"))
        columns: tuple[str, ...] = dice.choice(
            (("frontier",), ("successors", "frontier"), ("successors", "frontier"), ("successors",))
        )
        if question.algorithm in ("iterative_deepening", "ida_star", "branch_and_bound") and dice.random() < 0.5:
            columns += ("bound",)
        keys = question.algorithm in KEYS and form != "order" and (needs == "keys" or dice.random() < 0.7)
        optional_rows = form != "order" and dice.random() < 0.5
        return cls(
            form, () if form == "order" else columns, keys, optional_rows, dice.random() < 0.7, dice.random() < 0.5
        )

    def shows(self, line: Line) -> bool:
        return line.kind not in OPTIONAL or (
            self.optional_rows and (line.kind != "iteration" or "bound" in self.columns)
        )

    def cells(self, line: Line) -> dict[str, Any]:
        successors = [(state, key) for state, key, added in line.successors if added or not self.only_added]
        lists = {"successors": successors, "frontier": line.frontier}
        cells = {name: [(state, key if self.keys else None) for state, key in each] for name, each in lists.items()}
        every = {**cells, "bound": "inf" if line.bound == inf else line.bound}
        return {"state": line.state} | {column: every[column] for column in self.columns}


def written_lines(lines: list[Line], style: Style) -> list[Line]:
    shown = [line for line in lines if style.shows(line)]
    closes = shown[-1].kind == "goal" and not shown[-1].slipped
    return shown[:-1] if closes and not style.closing_row else shown


def write_down(lines: list[Line], style: Style, question: Question, dice: Random) -> dict[str, Any]:
    """The answer's field."""
    if style.form == "order":
        states = [line.state or "" for line in lines]
        return {"order": dice.choice((states, " → ".join(states), "".join(states).lower(), ", ".join(states)))}
    form, backwards = dice.choice(_ENTRY_FORMS), dice.random() < 0.3 and question.algorithm != "bfs"
    rows = [style.cells(line) for line in lines]
    for row in rows:
        if "frontier" in row and backwards:
            any_order = question.algorithm in SORTED
            row["frontier"] = dice.sample(row["frontier"], len(row["frontier"])) if any_order else row["frontier"][::-1]
        for column in {"successors", "frontier"} & row.keys():
            row[column] = [state if key is None else form.format(state, key) for state, key in row[column]]
    if style.form == "steps":
        return {"steps": rows}
    headings, separator = dice.choice(_HEADINGS), dice.choice(("\t", " | ", ";"))
    table = [[headings[column] for column in ("state", *style.columns)]]
    table += [[_cell(cell) for cell in row.values()] for row in rows]
    return {"table": "\n".join(separator.join(line) for line in table)}


def _cell(cell: Any) -> str:
    return "" if cell is None else ", ".join(cell) or "-" if isinstance(cell, list) else str(cell)


def is_right(lines: list[Line], style: Style, question: Question, unfinished: bool = False) -> bool | None:
    """Whether a flawless student could write this, by trying every order of ties. None if there are too many."""
    picks: list[int] = []
    for _ in range(_TIE_ORDERS_TRIED):
        counts: list[int] = []

        def choose(count: int, counts: list[int] = counts) -> int:
            counts.append(count)
            picks.extend([0] * (len(counts) - len(picks)))
            return picks[len(counts) - 1]

        if _could_write(Student(question, choose), lines, style, unfinished):
            return True
        del picks[len(counts) :]
        while picks and picks[-1] + 1 == counts[len(picks) - 1]:
            picks.pop()
        if not picks:
            return False
        picks[-1] += 1
    return None


def _could_write(student: Student, lines: list[Line], style: Style, unfinished: bool) -> bool:
    """Optional rows may be written or not, so several numbers of lines can have been matched at once."""
    matched, closed_unwritten = {0}, False
    for true in islice(student.lines(), 10 * MOST_LINES):
        onwards = {count + 1 for count in matched if count < len(lines) and _same(lines[count], true, style, student)}
        if true.kind in ("skip", "prune") and "frontier" in style.columns:
            # An entry that has left the written frontier early can have no row of its own.
            onwards = {count for count in onwards if count > 1 and true.state in dict(lines[count - 2].frontier)}
        if true.kind in OPTIONAL:
            matched |= onwards
        else:
            closed_unwritten, matched = true.kind == "goal" and len(lines) in matched, onwards
        if unfinished and len(lines) in matched:
            return True
        if not matched and not closed_unwritten:
            return False
    return len(lines) in matched or closed_unwritten


def _same(line: Line, true: Line, style: Style, student: Student) -> bool:
    given, right = style.cells(line), style.cells(true)
    if given["state"] != right["state"] or given.get("bound") != right.get("bound"):
        return False
    every = {(state, key if style.keys else None): added for state, key, added in true.successors}
    if "successors" in given and not {s for s in every if every[s]} <= set(given["successors"]) <= set(every):
        return False
    if "frontier" not in given or (true.ends and not given["frontier"]):
        return True
    if student.algorithm == "beam" and _is_the_next_beam(given["frontier"], style, student):
        return True
    # Where the row that skips or prunes an entry is left out, the entry may be gone a row early.
    rests = range(true.dead_in_front + 1)
    return any(_same_list(given["frontier"], true.frontier[gone:], style, student) for gone in rests)


def _is_the_next_beam(given: list[Any], style: Style, student: Student) -> bool:
    """At the end of a level, the frontier may be shown already cut down to its best nodes."""
    width, level = student.options["beam_width"], sorted(student.frontier, key=student.key)
    if len(given) != width or len(level) <= width or len({len(node.path) for node in level}) > 1:
        return False
    shown = [((node.state, node.h if style.keys else None), node.h) for node in level]
    kept, edge = Counter(given), level[width - 1].h
    return Counter(entry for entry, h in shown if h < edge) <= kept <= Counter(entry for entry, h in shown if h <= edge)


def _same_list(given: list[Any], true: list[Any], style: Style, student: Student) -> bool:
    def shown(entries: list[Any]) -> list[Any]:
        return [(state, key if style.keys else None) for state, key in entries]

    if student.is_sorted or student.algorithm == "beam":
        return sorted(given) == sorted(shown(true))
    runs = [list(run) for _, run in groupby(true, lambda entry: entry[1] if student.climbs else object())]
    for written in map(iter, (given,) if student.queues else (given, given[::-1])):
        if len(given) == len(true) and all(sorted(islice(written, len(run))) == sorted(shown(run)) for run in runs):
            return True
    return False
