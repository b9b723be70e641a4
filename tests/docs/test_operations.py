"""The tables of settings and limits say what the code does."""

import re
from dataclasses import fields
from pathlib import Path
from pkgutil import resolve_name

from service.settings import PREFIX, Settings, variable

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/operations.md").read_text("utf-8")
SOURCES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts): file.read_text("utf-8")
    for package in ("service", "puzzles")
    for file in (ROOT / package).rglob("*.py")
}
UNSEEN_BY_USERS = {"service.kernels.pattern_databases.MAX_COMPILED_CELLS", "service.search.games.table.MAX_ENTRIES"}


def rows(heading):
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")][2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_the_defaults_and_meanings_are_those_of_the_code(monkeypatch):
    table = {name.strip("`"): (default.strip("`"), meaning) for name, default, meaning in rows("Settings")}
    for each in fields(Settings):
        default, meaning = table[variable(each.name)]
        assert meaning == each.metadata["meaning"]
        monkeypatch.setenv(variable(each.name), default)
        assert bool(default) == (each.default != "")
    assert Settings.from_environment() == Settings()


def test_every_variable_is_listed():
    named = {name for source in SOURCES.values() for name in re.findall(r"PATHMARK_[A-Z_]+", source)}
    declared = {variable(each.name) for each in fields(Settings)}
    assert {row[0].strip("`") for row in rows("Settings")} == named | declared


def test_every_limit_is_listed_with_its_value():
    table = {source.split("`")[1]: int(value.replace(",", "")) for _, value, _, source in rows("Limits")}
    for name, value in table.items():
        is_setting = name.startswith(PREFIX)
        assert value == (getattr(Settings(), name.removeprefix(PREFIX).lower()) if is_setting else resolve_name(name))
    fixed = {f"{module}.{name}" for module, text in SOURCES.items() for name in re.findall(r"(?m)^(MAX_\w+) =", text)}
    settings = {variable(each.name) for each in fields(Settings) if re.search("^max_(?!runs)|rate_limit", each.name)}
    assert (fixed | settings) - UNSEEN_BY_USERS - set(table) == set()
