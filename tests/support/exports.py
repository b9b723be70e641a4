"""Runs to export, and ways to read exports back."""

import csv
import io
import shutil
from itertools import pairwise
from xml.etree import ElementTree

import pytest

AWKWARD = [
    "Hà Nội",
    "=1+1",
    "<b>",
    'a|b"c',
    "50%_\\x",
    "[x]--&amp;~^$#{}*",
    "\\N",
    "</svg><script>x()</script>",
    "@đích",
]

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")

GAME = {"kind": "game_tree", "tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}


def chain(names):
    edges = [[*pair, 2] for pair in pairwise(names)]
    return {"kind": "graph", "edges": edges, "start": names[0], "goal": names[-1]}


def awkward_runs(api):
    """A run of each family in which every awkward name appears."""
    tree = {"name": AWKWARD[0], "children": [{"name": name, "value": 1} for name in AWKWARD[1:]]}
    reductions = [{"from": AWKWARD[0], "to": AWKWARD[1:]}]
    return [
        api.run(chain(AWKWARD), "uniform_cost", convention="open_closed"),
        api.run({"kind": "game_tree", "tree": tree}, "alpha_beta"),
        api.run(
            {"kind": "and_or_graph", "reductions": reductions, "start": AWKWARD[0], "goals": AWKWARD[1:]}, "and_or"
        ),
    ]


def example_run(api, name, **changes):
    reply = api.post("/runs", api.get(f"/examples/{name}").json | changes)
    assert reply.status_code == 201, reply.text
    return reply.json


def trace(api, run, **query):
    return api.client.get(run["links"]["trace"], query_string=query)


def exported(api, run, format, **query):
    reply = trace(api, run, format=format, **query)
    assert reply.status_code == 200, reply.text
    return reply.text


def cells(api, run, **query):
    return list(csv.reader(io.StringIO(exported(api, run, "csv", **query).removeprefix("\ufeff"))))


def svg_texts(svg):
    return [each.text.strip() for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]
