"""Tables and drawings to hand in."""

from service.api.endpoints import Audience, Endpoint
from service.operations import exports
from service.schemas.exports import TraceQuery

ENDPOINTS = [
    Endpoint(
        "GET",
        "/runs/{id}/trace",
        exports.get_trace,
        "Get a run as a table, as data or as a drawing",
        Audience.SOLVERS,
        query=TraceQuery,
        replies={200: exports.MEDIA_TYPES},
        heavy=True,
    ),
]
