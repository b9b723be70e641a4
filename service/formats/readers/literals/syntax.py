"""The data in a JSON file or a program's text. A program is parsed, never run."""

import ast
import json
import re
import warnings
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from math import inf
from textwrap import dedent
from typing import Any, TypeAlias

from service.formats.readers.reading import Reading, quoted

Variables: TypeAlias = dict[str, Any]

BARE = ""
"""The name of a value that has none."""

_LONGEST_PROGRAM = 4_000_000
_START = re.compile(
    r"""\A\s*+(?:\{|\(\s*\(|\[[^\]]*\[|\[\s*[({]|\[[^\[\]]*\]\s*\Z)
      | ^[ \t]*+[\w. ]{1,80}(?::[^=\n]{1,80})?=\s*+(?:[\w.]{1,40}\(\s*+)*+(?:[\[{]|\(\s*\(|(?<=dict\()|(?<=dict\(\n))
      | \.add_edge\(""",
    re.VERBOSE | re.MULTILINE,
)
_OTHER_LANGUAGES = re.compile(r"^([ \t]*+)(?:export )?(?:const|let|var) |(?:^|(?<=[\s,]))//[^\n'\"]*$", re.MULTILINE)
_SPACED_TREE = re.compile(r"[-\d.?\s()\[\]]+")
_NAMES = dict.fromkeys(("inf", "infinity", "maxsize", "oo"), inf) | {"true": True, "false": False, "null": None}
_UNKNOWN = object()


def looks_like_literal(text: str) -> bool:
    return bool(_START.search(re.sub(r"(?m)^[ \t]*+(?:#|//).*", "", text[:200_000])))


def parse(text: str, reading: Reading) -> Variables:
    reading.budget.check()
    if len(text) > 100_000:
        reading.budget.supervisor.before_heavy_work()
    if _SPACED_TREE.fullmatch(text):
        text = re.sub(
            r"(?<=[\d?)\]])(\s++)(?=[-\d?(\[])|(?<=[)\]])(?=[(\[])", r",\1", text.translate({40: "[", 41: "]"})
        )
    text = re.sub(r"(?<=[\[,\s])\?(?=\s*[\],])", '"?"', text) if '"' not in text and "'" not in text else text
    try:
        return {
            BARE: json.loads(
                text, parse_float=_decimal, parse_int=_integer, parse_constant=str, object_pairs_hook=_object
            )
        }
    except _Doubled as doubled:
        raise reading.refusal(_last_line_of(doubled.args[0], text), _twice(doubled.args[0])) from None
    except RecursionError:
        raise reading.too_large(1, f"lists are nested past the limit of {reading.limits.max_nesting} levels.") from None
    except json.JSONDecodeError as error:
        if len(text) > _LONGEST_PROGRAM:
            raise reading.refusal(error.lineno, f"the JSON is broken at column {error.colno} ({error.msg}).") from None
    return _Program(_OTHER_LANGUAGES.sub(r"\1", text), reading).variables


class _Doubled(Exception):
    """A key that stands twice in one object, where the later value would silently replace the earlier."""


def _object(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    fields: dict[Any, Any] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise _Doubled(key)
        fields[key] = value
    return fields


def _twice(key: Any) -> str:
    return f"{quoted(key)} stands twice in one dictionary, with different values. Keep one, or join them."


def _last_line_of(key: str, text: str) -> int:
    return text.count("\n", 0, max(0, text.rfind(f'"{key}":'))) + 1


def _integer(digits: str) -> int | Decimal:
    return int(digits) if len(digits) < 100 else Decimal(digits)


def _decimal(digits: str) -> Decimal | str:
    try:
        return Decimal(digits)
    except InvalidOperation:  # An exponent past all reason, refused where the number is needed.
        return digits


class _Program:
    """The variables that a program sets to literals, and the edges that it adds one by one."""

    def __init__(self, text: str, reading: Reading) -> None:
        self.reading = reading
        text = dedent(text)
        self.lines = [line.encode() for line in text.split("\n")]
        self.variables: Variables = {}
        self.fault: int | None = None
        tree = self._tree(text)
        statements = (node for node in ast.walk(tree) if isinstance(node, ast.Assign | ast.AnnAssign | ast.Expr))
        for statement in reading.watched(sorted(statements, key=lambda node: node.lineno)):
            self._take(statement)
        if self.fault and not any(
            isinstance(value, dict | list | tuple) and value for value in self.variables.values()
        ):
            raise reading.refusal(self.fault, "this value is computed. Only plain data is read: write it out.")

    def _tree(self, text: str) -> ast.Module:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text)
        except SyntaxError as error:
            raise self.reading.refusal(error.lineno or 1, f"this is neither JSON nor Python ({error.msg}).") from None
        except (RecursionError, MemoryError):
            raise self.reading.too_large(1, "this program is nested too deeply to be read.") from None

    def _take(self, statement: ast.Assign | ast.AnnAssign | ast.Expr) -> None:
        source = statement.value
        if isinstance(source, ast.Call) and _last_name(source.func).lower().replace("_", "") in ("addedge", "connect"):
            edge = [self._value(part) for part in (*source.args, *(keyword.value for keyword in source.keywords))]
            if _UNKNOWN not in edge:
                self._extend_edges([edge])
        elif source and (value := self._value(source)) is not _UNKNOWN:
            self._assign(statement, value)

    def _assign(self, statement: ast.Assign | ast.AnnAssign | ast.Expr, value: Any) -> None:
        if not isinstance(statement, ast.Expr):
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            if isinstance(target, ast.Tuple) and isinstance(value, tuple):
                self.variables |= dict(zip(map(_last_name, target.elts), value, strict=False))
            elif isinstance(target, ast.Subscript):
                table, key = self.variables.get(_last_name(target.value)), self._value(target.slice)
                if isinstance(table, dict) and isinstance(target.slice, ast.Constant) and key is not _UNKNOWN:
                    table[key] = value
            elif not self.variables.get(name := _last_name(target)):
                self.variables[name] = value
        elif isinstance(statement.value, ast.Call):
            if _last_name(statement.value.func).endswith("edges_from") and isinstance(value, list | tuple):
                self._extend_edges(value)
        elif isinstance(value, dict | list | tuple):
            if BARE in self.variables:
                raise self.reading.refusal(
                    statement.lineno, "a second value begins. Put both into one list, or name them."
                )
            self.variables[BARE] = value

    def _extend_edges(self, edges: Iterable[Any]) -> None:
        self.variables.setdefault("added edges", []).extend(edges)

    def _value(self, root: ast.expr) -> Any:
        values: dict[ast.AST, Any] = {}
        # Backwards through a walk by levels, every node comes after its parts.
        for node in self.reading.watched(reversed(list(ast.walk(root)))):
            values[node] = self._evaluate(node, values) if isinstance(node, ast.expr) else _UNKNOWN
        if values[root] is _UNKNOWN and isinstance(root, ast.Dict | ast.List):
            self.fault = self.fault or root.lineno
        return values[root]

    def _evaluate(self, node: ast.expr, values: dict[ast.AST, Any]) -> Any:
        match node:
            case ast.Constant(value=float()):
                return _decimal(self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode())
            case ast.Constant(value=int() as number) if number.bit_length() > 1000:
                raise self.reading.too_large(node.lineno, "a number is past the limit of digits.")
            case ast.Constant(value=str() | int() | None as constant):
                return constant
            case ast.Name(id=name) | ast.Attribute(attr=name):
                known = self.variables.get(
                    name, _NAMES.get(name.lower(), name if isinstance(node, ast.Name) else _UNKNOWN)
                )
                # Sharing lists by name would let a short program stand for an enormous value.
                return _UNKNOWN if isinstance(known, dict | list | tuple) else known
            case ast.UnaryOp(op=ast.USub()) if isinstance(number := values[node.operand], int | float | Decimal):
                return number.copy_negate() if isinstance(number, Decimal) else -number
            case ast.List() | ast.Set() | ast.Tuple():
                items = [values[item] for item in node.elts]
                return _UNKNOWN if _UNKNOWN in items else tuple(items) if isinstance(node, ast.Tuple) else items
            case ast.Dict():
                # A bare key is a name, as in JavaScript, unless the program has given it a value.
                pairs = zip(node.keys, node.values, strict=True)
                return self._dictionary(
                    node, [(values.get(key or node, _UNKNOWN), values[value]) for key, value in pairs]
                )
            case ast.Call():
                return self._call(node, values)
        return _UNKNOWN

    def _dictionary(self, node: ast.expr, pairs: list[tuple[Any, Any]]) -> Any:
        if any(key is _UNKNOWN or value is _UNKNOWN for key, value in pairs):
            return _UNKNOWN
        try:
            return _object(pairs)
        except _Doubled as doubled:
            raise self.reading.refusal(node.lineno, _twice(doubled.args[0])) from None
        except TypeError:
            raise self.reading.refusal(node.lineno, "a list can't be a dictionary's key.") from None

    def _call(self, node: ast.Call, values: dict[ast.AST, Any]) -> Any:
        """`dict(A=2)`, `float('inf')`, `set()`, and wrappers such as `np.array([...])` and `Graph({...})`."""
        name, first = _last_name(node.func), values[node.args[0]] if node.args else []
        if name == "dict" and not node.args:
            return self._dictionary(node, [(keyword.arg, values[keyword.value]) for keyword in node.keywords])
        if name == "float" and isinstance(first, str):
            return inf if first.lower().lstrip("+") in _NAMES else first
        if name == "UndirectedGraph" or (name == "Graph" and isinstance(node.func, ast.Attribute)):
            self.variables.setdefault("directed", False)
        return first if isinstance(first, dict | list | tuple) and (node.args or name in ("set", "list")) else _UNKNOWN


def _last_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else "?"
