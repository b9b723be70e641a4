"""The examples in the README and the docs are real: each command is run, and its output compared with the page's.

An example is a `sh` block with one `curl` or `pathmark` command, followed by a `json` or `text` block. JSON may leave
fields out, and "…" stands for any value. A page's examples run in order, on one database. A command
may take its input from a here-document, `<<'END'`, and `$ID` is the id of the last reply that had one.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = re.compile(r"```sh\n((?:curl|pathmark) (?:(?!```).)*)```\s*```(json|text)\n(.*?)```", re.DOTALL)
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if EXAMPLE.search(page.read_text("utf-8"))
]


def output_of(command, api):
    command, _, document = command.partition("<<'END'\n")
    stdin = document.removesuffix("END\n")
    program, *words = shlex.split(command.replace("\\\n", " "))
    if program == "pathmark":
        return run_pathmark(words, stdin)
    address = next(word for word in words if "localhost:8000" in word).partition("localhost:8000")[2]
    options = dict(zip(words, words[1:], strict=False))  # noqa: RUF007
    body = options.get("-d", options.get("--data-binary"))
    body = stdin if body == "@-" else body
    return api.client.open(address, method=options.get("-X", "POST" if body else "GET"), data=body).text


def run_pathmark(words, stdin):
    """What a terminal shows: the output, and then the warnings."""
    program = [sys.executable, "-c", "from service.cli import main; main(prog_name='pathmark')"]
    done = subprocess.run([*program, *words], input=stdin, capture_output=True, encoding="utf-8", cwd=ROOT)
    return done.stdout + done.stderr


def cut_to(shown, real):
    """The real reply, with only the fields that the page shows."""
    if shown == "…":
        return shown
    if isinstance(shown, dict) and isinstance(real, dict):
        return {key: cut_to(value, real.get(key)) for key, value in shown.items()}
    if isinstance(shown, list) and isinstance(real, list):
        if shown[-1:] == ["…"]:
            real = [*real[: len(shown) - 1], "…"]
        return [*map(cut_to, shown, real), *real[len(shown) :]]
    return real


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_give_what_the_page_shows(api, page):
    last_id = ""
    for command, form, shown in EXAMPLE.findall(page.read_text("utf-8")):
        real = output_of(re.sub(r"\$ID\b", last_id, command), api)
        if command.startswith("curl") and (made := re.match(r'{"id":"(\w+)"', real)):
            last_id = made[1]
        if form == "json":
            assert cut_to(json.loads(shown), json.loads(real)) == json.loads(shown), command
        else:
            assert [line.rstrip() for line in real.strip().splitlines()] == shown.strip().splitlines(), command
