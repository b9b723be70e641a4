"""The manual leaves nothing out, and leads nowhere that does not exist."""

import re
from pathlib import Path

import pytest

from service.api.routes import resources
from service.cli import main

ROOT = Path(__file__).parents[2]
PAGES = {page: page.read_text("utf-8") for page in [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))]}
ROUTE = re.compile(r"`(GET|POST|PATCH|PUT|DELETE) (/[\w/{}.-]+)")


def anchors(text):
    headings = re.findall(r"^#+ (.*)", re.sub(r"```.*?```", "", text, flags=re.DOTALL), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def without_names(path):
    return re.sub(r"{\w+}", "{}", path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_target(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", PAGES[page]):
        file, _, anchor = link.partition("#")
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(PAGES[target]), link


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [page.name for page in PAGES if page.parent.name == "docs" and f"(docs/{page.name})" not in readme] == []


def test_every_route_is_in_the_manual():
    written = {(method, without_names(path)) for text in PAGES.values() for method, path in ROUTE.findall(text)}
    served = {(each.method, without_names(each.path)) for endpoints in resources().values() for each in endpoints}
    assert served - written == set()


def test_every_command_is_in_the_manual():
    assert [name for name in main.list_commands(None) if f"`pathmark {name}`" not in PAGES[ROOT / "docs/api.md"]] == []
