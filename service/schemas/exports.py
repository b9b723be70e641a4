"""What can be asked of an export."""

from service.schemas import values
from service.schemas.runs import LanguageQuery

TABLE_FORMATS = ("text", "markdown", "csv", "latex", "html")
TRACE_FORMATS = TABLE_FORMATS
VIEWS = ("minimax", "negamax")


class TraceQuery(LanguageQuery):
    format = values.choice(TRACE_FORMATS, "A table, the steps as data, or a drawing.", load_default="text")
    view = values.choice(VIEWS, "A game's values: in MAX's view, or in the mover's.", load_default="minimax")
    frontier_limit = values.whole(
        "Cuts each frontier and CLOSED list to this length: 1,000 if left out, or 20 in a run of over 200 steps.",
        most=10_000,
        strict=False,
    )
