"""Every sentence in English and Vietnamese.

Each TOML file here is a topic, and each of its tables one text, with `en` and `vi` as `str.format` templates. The
text `[expand]` of `steps.toml` has the code `steps.expand`.
"""

import tomllib
from decimal import Decimal
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

from puzzles.exact import plain
from service.search.message import Message

LANGUAGES = ("en", "vi")


@cache
def topic(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))


def say(code: str, lang: str = "en", /, **values: Any) -> str:
    name, _, key = code.partition(".")
    return topic(name)[key][lang].format_map({field: shown(value, lang) for field, value in values.items()})


def words(message: Message, lang: str = "en") -> str:
    return say(message.code, lang, **message.values)


def shown(value: Any, lang: str = "en") -> str:
    """A value inside a sentence: a list with commas, a number with its digits, a message in words."""
    if isinstance(value, Message):
        return words(value, lang)
    if isinstance(value, list | tuple):
        return ", ".join(shown(each, lang) for each in value)
    if isinstance(value, Fraction):
        return str(value) if isinstance(plain(value), float) else shown(plain(value))
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, float):
        return f"{value:.6g}".replace("inf", "∞") if abs(value) < 1e6 else f"{value:.0f}".replace("inf", "∞")
    return str(value)


def number(value: Any) -> str:
    """A reply's number, which may be "inf" or "-inf", for people."""
    return value.replace("inf", "∞") if isinstance(value, str) else shown(value)
