"""What can be asked of an export."""

from service.schemas import values
from service.schemas.runs import LanguageQuery

DRAWING_FORMATS = ("dot", "svg")
TRACE_FORMATS = ("text", "markdown", "csv", "latex", "html", "jsonl", "posthoc", *DRAWING_FORMATS)
DRAWINGS = ("tree", "graph", "problem")
VIEWS = ("minimax", "negamax")


class TraceQuery(LanguageQuery):
    format = values.choice(TRACE_FORMATS, "A table, the steps as data, or a drawing.", load_default="text")
    drawing = values.choice(
        DRAWINGS,
        "For dot and svg. `tree`: the search tree, game tree or AND/OR solution. `graph`: the whole graph or state "
        "space, with the answer marked. `problem`: the same without the answer. If left out, the tree if there is one.",
    )
    view = values.choice(VIEWS, "A game's values: in MAX's view, or in the mover's.", load_default="minimax")
    frontier_limit = values.whole(
        "Cuts each frontier and CLOSED list to this length: 1,000 if left out, or 20 in a run of over 200 steps.",
        most=10_000,
        strict=False,
    )


class DrawingQuery(LanguageQuery):
    format = values.choice(DRAWING_FORMATS, load_default="svg")
