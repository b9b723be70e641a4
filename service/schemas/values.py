"""Fields for single values. Their readers are plain functions too, for lists that are loaded in bulk."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal
from enum import StrEnum
from math import inf
from typing import Any

from marshmallow import ValidationError, fields, validate

from puzzles.errors import did_you_mean
from puzzles.exact import Exact

MAX_LABEL_LENGTH = 500
MAX_DIGITS = 60
"""On either side of the point. Scaled and weighted, a cost then still lies within a float's range."""

_TOO_BIG = 10**MAX_DIGITS
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_INFINITY = ("inf", "+inf", "infinity", "∞")

NAME_SPEC = {"type": ["string", "number"]}
NUMBER_SPEC = {"type": "number"}
COST_SPEC = {"type": "number", "minimum": 0}
ESTIMATE_SPEC = {"oneOf": [COST_SPEC, {"type": "string", "enum": ["inf"]}]}


def as_it_is(value: Any) -> Any:
    """For what can only be checked later, once more of the request is known."""
    return value


def read_text(value: Any, longest: int = MAX_LABEL_LENGTH) -> str:
    if type(value) is not str:
        raise ValidationError("Must be text, in double quotes.")
    if len(value) > longest:
        raise ValidationError(f"Has {len(value):,} characters; the limit on its length is {longest:,}. Shorten it.")
    if not value.isprintable() and _CONTROL.search(value):
        raise ValidationError("Holds a control character. Remove it.")
    return unicodedata.normalize("NFC", value)


def read_name(value: Any) -> str:
    """`7` and `"7"` are one name, and so are composed and decomposed accents."""
    if type(value) is str and value.isascii() and value.isprintable() and 0 < len(value) <= MAX_LABEL_LENGTH:
        return value
    if type(value) is int or type(value) is Decimal:
        return str(read_number(value))
    if type(value) is not str or not value:
        raise ValidationError('A name must be a number or some text, such as 7 or "A".')
    return read_text(value)


def read_number(value: Any) -> Exact:
    if type(value) is int:
        fits = -_TOO_BIG < value < _TOO_BIG
    elif type(value) is Decimal and value.is_finite():
        fits = value.adjusted() < MAX_DIGITS and value.as_tuple().exponent >= -MAX_DIGITS  # type: ignore[operator]
    else:
        quoted = ", without quotes" if type(value) is str and "inf" not in value else ""
        raise ValidationError(f"Must be a finite number, such as 3 or 2.5{quoted}.")
    if not fits:
        raise ValidationError(f"The limit on a number's digits is {MAX_DIGITS} on either side of the point. Round it.")
    return value


def read_cost(value: Any) -> Exact:
    if type(value) is int and 0 <= value < _TOO_BIG:
        return value
    if (cost := read_number(value)) < 0:
        raise ValidationError(f"Must be 0 or more, not {cost}.")
    return cost


def read_estimate(value: Any) -> Exact | float:
    """A cost, or infinity at a dead end."""
    return inf if type(value) is str and value.casefold() in _INFINITY else read_cost(value)


class Read(fields.Field[Any]):
    """A field that is loaded by a function, and described by a piece of JSON Schema."""

    def __init__(self, reader: Callable[[Any], Any], spec: dict[str, Any], about: str = "", **options: Any) -> None:
        super().__init__(metadata=spec | ({"description": about} if about else {}), **options)
        self.reader = reader

    def _deserialize(self, value: Any, attr: Any, data: Any, **options: Any) -> Any:
        return self.reader(value)


def described(about: str) -> dict[str, Any]:
    return {"description": about} if about else {}


def name(about: str = "", **options: Any) -> Read:
    return Read(read_name, NAME_SPEC, about, **options)


def text(about: str = "", longest: int = MAX_LABEL_LENGTH, **options: Any) -> Read:
    return Read(lambda value: read_text(value, longest), {"type": "string", "maxLength": longest}, about, **options)


def cost(about: str = "", **options: Any) -> Read:
    return Read(read_cost, COST_SPEC, about, **options)


def whole(about: str = "", least: int = 0, most: int = 10**18, strict: bool = True, **options: Any) -> fields.Integer:
    """`strict=False` is for a query string, where numbers come as text."""
    bounds = validate.Range(least, most, error="Must be from {min:,} to {max:,}.")
    errors: dict[str, Any] = {"invalid": "Must be a whole number, such as 3."}
    return fields.Integer(strict=strict, validate=bounds, error_messages=errors, metadata=described(about), **options)


def flag(about: str = "", **options: Any) -> Read:
    def read(value: Any) -> bool:
        if type(value) is not bool:
            raise ValidationError("Must be true or false, without quotes.")
        return value

    return Read(read, {"type": "boolean"}, about, **options)


def choice(among: Iterable[str] | type[StrEnum], about: str = "", **options: Any) -> Read:
    known = {str(each): each for each in among}

    def read(value: Any) -> Any:
        if type(value) is str and value in known:
            return known[value]
        hint = did_you_mean(value, known) if type(value) is str else ""
        raise ValidationError(f"Must be one of: {', '.join(known)}.{hint}")

    return Read(read, {"type": "string", "enum": list(known)}, about, **options)


def table(reader: Callable[[Any], Any], spec: dict[str, Any], about: str = "", **options: Any) -> Read:
    """An object from names to values."""

    def read(value: Any) -> dict[str, Any]:
        if type(value) is not dict:
            raise ValidationError('Must be an object with a name for each key, such as {"A": …}.')
        loaded = {}
        for key, each in value.items():
            try:
                loaded[read_name(key)] = reader(each)
            except ValidationError as error:
                raise ValidationError({key[:MAX_LABEL_LENGTH]: error.messages}) from None
        return loaded

    return Read(read, {"type": "object", "additionalProperties": spec}, about, **options)


def read_each(reader: Callable[[Any], Any], values: Any) -> list[Any]:
    """A list in bulk: far quicker than a field for each entry, and it stops at the first wrong one."""
    if type(values) is not list:
        raise ValidationError("Must be a list, in square brackets.")
    loaded: list[Any] = []
    try:
        loaded.extend(map(reader, values))
    except ValidationError as error:
        raise ValidationError({len(loaded): error.messages}) from None
    return loaded


def listed(reader: Callable[[Any], Any], spec: dict[str, Any], about: str = "", **options: Any) -> Read:
    return Read(lambda values: read_each(reader, values), {"type": "array", "items": spec}, about, **options)
